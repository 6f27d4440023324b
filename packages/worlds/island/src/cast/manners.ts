import { times } from '@portalspace/space';
import { stretched } from '@portalspace/kit/mesh/faces';
import { CHORES } from './chores.ts';
import { perform, type Puppet, type Repertoire } from './puppet.ts';
import { type Arm, framesOf } from './skeleton.ts';
import { STANCES, STROLL } from './stances.ts';

export const EMPTY_HANDED: Repertoire = perform(STANCES, framesOf);

/** The left hand holds a staff or a tray upright, however the body leans. */
const UPRIGHT: Repertoire = perform({ ...STANCES, walk: STROLL }, (stance, motion) => {
  const bearing: Arm = { forward: 8 + stance.lean, out: 2, elbow: 82, turn: 32 };
  return framesOf(motion === 'dead' ? stance : { ...stance, arms: [bearing, stance.arms[1]] });
});

export const BEARING: Repertoire = { ...UPRIGHT, ...CHORES };

/** The same figure at another size. A larger one moves more slowly, and takes longer strides. */
export function resized({ parts, repertoire, column }: Required<Omit<Puppet, 'fields'>>, scale: number): Puppet {
  const pace = 1 / Math.sqrt(scale);
  const grown = perform(repertoire, (frames) =>
    frames.map(({ origin, rotation }) => ({ origin: times(origin, scale), rotation })),
  );
  for (const take of Object.values(grown)) {
    take.fps *= pace;
    take.metersPerSecond &&= take.metersPerSecond * scale * pace;
  }
  const meshes = new Map(parts.map((part) => [part, { ...part, faces: stretched(part.faces, [scale, scale, scale]) }]));
  return {
    parts: parts.map((part) => meshes.get(part)!),
    repertoire: grown,
    column: { radius: column.radius * scale, height: column.height * scale },
  };
}
