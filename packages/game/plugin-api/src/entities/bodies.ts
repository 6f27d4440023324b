// What is particular to entities that are rigid bodies.
import { BODY_SIZE, SPEED_MAX } from '@portalspace/bodies';
import type { EventBus, Runner } from '@portalspace/plugin-host';
import type { Player, SpawnedEntity } from '@portalspace/sdk';
import type { Change } from '@portalspace/sim';
import type { Engine } from '../engine.ts';
import type { Style } from './style.ts';

/** Refuses a body or a joint that cannot be. A model's own size is known only later. */
export function checkBody({ given, checked: { body, joint, solid, scale = 1 } }: Style, self?: { id: number }): void {
  for (const [side, meters] of Object.entries(body && typeof solid === 'object' ? solid : {})) {
    if (meters * scale >= BODY_SIZE.min && meters * scale <= BODY_SIZE.max) continue;
    const scaled = scale === 1 ? '' : ` at a scale of ${scale}`;
    throw new RangeError(
      `solid.${side}${scaled} must come to between ${BODY_SIZE.min} and ${BODY_SIZE.max} m for a body.`,
    );
  }
  if (!joint) return;
  const { type, at, axis, min, max, motor } = joint;
  const to = given.joint?.to as Player | SpawnedEntity | undefined;
  if (!body) throw new TypeError('A joint needs a body. Give the entity body: { mass }.');
  if (to && (to.kind !== 'spawned' || !to.traits.body || to.id === self?.id))
    throw new TypeError('joint.to must be another entity that has a body. Leave it out to join this one to the world.');
  if (Math.hypot(axis.x, axis.y, axis.z) < 1e-6) throw new RangeError('joint.axis must have a direction.');
  if (Math.hypot(at.x, at.y, at.z) > 2 * BODY_SIZE.max)
    throw new RangeError(
      `joint.at is in the entity's own frame, and must be within ${2 * BODY_SIZE.max} m of its feet.`,
    );
  if (min === 0 && max === 0) throw new RangeError('joint.min and joint.max cannot both be 0.');
  if (motor && motor.speed === undefined && motor.to === undefined)
    throw new TypeError('joint.motor needs a speed, a "to" or both.');
  if (type === 'slider' && Math.abs(motor?.speed ?? 0) > SPEED_MAX)
    throw new RangeError(`joint.motor.speed may be at most ${SPEED_MAX} m/s.`);
}

interface Needs {
  engine: Pick<Engine, 'log'>;
  runner: Runner;
  events: EventBus;
  directory: { get(id: number): unknown };
}

/** Queues the event for what has happened to a body. */
export function followBody(
  { engine, runner, events, directory }: Needs,
  change: Extract<Change, { type: 'contact' | 'fell' | 'oversized' }>,
): void {
  runner.later(() => {
    const entity = directory.get(change.id) as SpawnedEntity | undefined;
    if (!entity) return;
    if (change.type === 'fell') return events.queue('bodyFell', entity);
    if (change.type === 'oversized') {
      const why = `Model ${entity.model} is over ${BODY_SIZE.max} m across, which is too large for a body`;
      return engine.log.warn({}, `${why}, so it stays where it is. Give it a smaller scale.`);
    }
    const { point, speed } = change;
    const [other, thrower] = [change.other, change.thrower].map((id) => (id ? directory.get(id) : undefined));
    events.queue('contact', { entity, other: other as Player | undefined, point, speed, thrower: thrower as Player });
  });
}
