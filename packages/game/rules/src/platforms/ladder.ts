import type { PluginContext } from 'portalspace';

const MODEL = 'bundled:ladder';
const SECTION_METERS = 2;
const RUNG_METERS = 0.25;

export function addLadder(ctx: PluginContext): void {
  ctx.archetypes.add('ladder', {
    fallback: true,
    props: {
      height: {
        type: 'number',
        min: SECTION_METERS,
        max: 60,
        default: 4,
        help: 'In metres, up to the ledge that it serves',
      },
    },
    traits: ({ height }) => ({ model: MODEL, plate: false, ladder: true, solid: { width: 0.8, depth: 0.12, height } }),
    setup(ladder, scope) {
      if (ladder.model !== MODEL) return;
      const { scale = 1, tint } = ladder.traits;
      const last = Math.round((ladder.props.height - SECTION_METERS) / RUNG_METERS) * RUNG_METERS;
      for (let below = 0; below < last; below += SECTION_METERS) {
        const offset = { x: 0, y: 0, z: Math.min(last, below + SECTION_METERS) * scale };
        scope.entities.spawn({ model: MODEL, at: ladder.position, scale, tint, attachment: { to: ladder, offset } });
      }
    },
  });
}
