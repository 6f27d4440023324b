// What retargets clips, makes faces and swings hair. It is fetched when the first figure needs it.
import { hasLife, type Life, stepLife } from '@portalspace/animation/humanoid';
import type { Point } from '@portalspace/space';
import type { DrawnEntity } from './actors.ts';

export { withRepertoire } from '@portalspace/animation/humanoid';

/** Only the nearest figures blink and have swinging hair. */
const NEAR = { meters: 25, count: 12 };

/** An entity keeps its animator for as long as it is in sight. */
const lives = new WeakMap<DrawnEntity['animator'], Life & { seconds?: number }>();

/** Changes the actors of those that have morph targets, springs or constraints. Call it each frame. */
export function enliven(entities: Iterable<DrawnEntity>, eye: Point, seconds: number): void {
  const living: { drawn: DrawnEntity; meters: number }[] = [];
  for (const drawn of entities) {
    const { actor, position: at } = drawn;
    if (actor && hasLife(actor.model.rig))
      living.push({ drawn, meters: Math.hypot(at.x - eye.x, at.y - eye.y, at.z - eye.z) / actor.scale });
  }
  living.sort((a, b) => a.meters - b.meters);
  living.forEach(({ drawn: { entity, animator, actor }, meters }, rank) => {
    const { model, playback, position, rotation, scale } = actor!;
    const life = lives.get(animator) ?? {};
    lives.set(animator, life);
    const shown = stepLife(life, {
      seed: entity.id,
      rig: model.rig,
      playback,
      expressions: entity.look?.expressions,
      place: { origin: [position.x, position.y, position.z], rotation, scale },
      isNear: rank < NEAR.count && meters < NEAR.meters,
      isDead: entity.look?.animation === 'dead',
      seconds,
      elapsedSeconds: seconds - (life.seconds ?? seconds),
    });
    life.seconds = seconds;
    Object.assign(actor!, shown);
  });
}
