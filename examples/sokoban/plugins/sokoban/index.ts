import { definePlugin, type PluginContext, type Scope } from 'portalspace';
import { type Level, LEVELS } from './levels.ts';
import { buildWarehouse, restsOn, type Warehouse } from './warehouse.ts';

const BREAK_SECONDS = 5;

interface Best {
  seconds: number;
  crew: string;
}

const clock = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, '0')}`;

/** Seats everyone in a forklift of their own. When the bays run out, the rest help on foot. */
function handOutForklifts(shift: PluginContext, { bays }: Warehouse): void {
  const free = [...bays];
  shift.players.each((player, visit) => {
    const at = free.shift();
    if (!at) return player.teleport(bays[0]);
    visit.onDispose(() => free.unshift(at));
    return player.enter(visit.entities.spawn({ archetype: 'forklift', at, props: { returnSeconds: 0 } }));
  });
}

/** Plays one level, until `shift` ends. */
function play(shift: PluginContext, level: Level, onSolved: (seconds: number) => void): void {
  const warehouse = buildWarehouse(shift, level);
  const { crates, pads } = warehouse;
  const began = shift.time.seconds;
  handOutForklifts(shift, warehouse);

  const stop = shift.time.every(0.2, () => {
    let filled = 0;
    for (const { entity: pad, color } of pads) {
      const isFilled = crates.some((crate) => crate.color === color && restsOn(crate.entity, pad));
      if (isFilled && !pad.traits.glow) shift.ui.play('everyone', { type: 'floater', at: pad, text: '✓', color });
      pad.set({ glow: isFilled ? { color, radius: 2.5 } : undefined });
      if (isFilled) filled++;
    }
    const seconds = shift.time.seconds - began;
    shift.ui.show('everyone', 'progress', {
      type: 'column',
      corner: 'top',
      title: `${LEVELS.indexOf(level) + 1}. ${level.name}`,
      items: [
        {
          type: 'bar',
          label: `${filled} of ${pads.length} on their pads · ${clock(seconds)}`,
          value: filled,
          max: pads.length,
        },
      ],
    });
    if (filled < pads.length) return;
    stop();
    onSolved(seconds);
  });
}

export default definePlugin({
  name: 'sokoban',
  apiVersion: 1,
  dependencies: ['bodies', 'vehicles'],
  setup(ctx) {
    const bestOf = ({ name }: Level): Best | undefined => ctx.storage.get<Best>(`best/${name}`);
    const current = (): number => (ctx.storage.get<number>('level') ?? 0) % LEVELS.length;
    let shift: Scope | undefined;

    function showBest(): void {
      const rows = LEVELS.map((level, index) => {
        const best = bestOf(level);
        return {
          cells: [level.name, best ? clock(best.seconds) : '–', best?.crew ?? ''],
          highlight: index === current(),
        };
      });
      ctx.ui.show('everyone', 'best', { type: 'table', corner: 'top-right', title: 'Best times', rows });
    }

    function start(index: number): void {
      ctx.storage.set('level', index);
      const level = LEVELS[current()];
      shift?.dispose();
      const scope = (shift = ctx.scope());
      showBest();
      play(scope, level, (seconds) => {
        const crew = ctx.players
          .all()
          .map(({ name }) => name)
          .join(', ');
        const isBest = seconds < (bestOf(level)?.seconds ?? Infinity);
        if (isBest) ctx.storage.set(`best/${level.name}`, { seconds, crew });
        showBest();
        const text = `Done in ${clock(seconds)}${isBest ? ', a record!' : '.'}`;
        scope.ui.show('everyone', 'done', { type: 'text', corner: 'center', size: 'large', text });
        scope.time.after(BREAK_SECONDS, () => start(current() + 1));
      });
    }

    ctx.ui.setView('everyone', { fly: false, map: false, minimap: false });
    ctx.actions.add('restart', {
      key: 'KeyT',
      label: 'Start again',
      run({ player }) {
        ctx.players.tell(`${player.name} starts the level again.`);
        start(current());
      },
    });
    ctx.commands.add('level', {
      help: 'Play another level',
      args: { number: { type: 'number', integer: true, min: 1, max: LEVELS.length } },
      run: ({ args }) => start(args.number - 1),
    });
    start(current());
  },
});
