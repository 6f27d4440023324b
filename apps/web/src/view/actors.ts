import { type Animator, partFrameOf, stepAnimator } from '@portalspace/animation';
import type { ClientEntity, Effect } from '@portalspace/client';
import type { Actor } from '@portalspace/frame';
import {
  add,
  clamp,
  combineRotations,
  isIndoors,
  lerp,
  NO_ROTATION,
  type Position,
  type Quat,
  rotate,
  rotationOfHeading,
  times,
} from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { vehicleKit } from '../vehicles/kit.ts';
import type { Machine } from '../vehicles/machine.ts';
import { figureKeyOf } from './figures.ts';
import type { MotionFinder } from './motions.ts';
import { placeAtSocket } from './sockets.ts';

/** Someone who crosses a threshold changes from the one light to the other over this long. */
const RELIGHT_SECONDS = 0.35;
/** Speed is averaged over about this long. */
const SPEED_SECONDS = 0.12;
/** Anything faster is a teleport. */
const SPEED_MAX = 80;

/** An entity as it is drawn. */
export interface DrawnEntity {
  entity: ClientEntity;
  position: Position;
  rotation: Quat;
  /** Metres a second over the ground. */
  speed: number;
  /** Absent while its model is not there. */
  actor?: Actor;
  animator: Animator;
  /** For a vehicle. */
  machine?: Machine;
}

export interface TrackerInput {
  entities: ClientEntity[];
  figures: Map<string, MeshedModel>;
  /** Those that have come since the last frame. */
  animations: Effect<'animate'>[];
  seconds: number;
}

/** Where something carried is, given how its carrier is drawn. The server's word lags behind a predicted carrier. */
function carry(entity: ClientEntity, carrier: DrawnEntity): Pick<DrawnEntity, 'position' | 'rotation'> {
  const { x, y, z, node, part: numbered } = entity.look!.attachment!;
  const { actor, position } = carrier;
  const part = numbered ?? actor?.model.nodes?.findIndex(({ name }) => name === node) ?? -1;
  const frame = actor && part >= 0 ? partFrameOf(actor.model.rig, actor.playback, part) : undefined;
  const turn = frame ? carrier.rotation : rotationOfHeading(carrier.entity.heading);
  const rotation = combineRotations(turn, frame?.rotation ?? NO_ROTATION);
  const [east, north, up] = add(
    rotate(turn, times(frame?.origin ?? [0, 0, 0], carrier.entity.scale)),
    rotate(rotation, [x, y, z]),
  );
  const rest = combineRotations(rotationOfHeading(-entity.heading), entity.rotation);
  return {
    position: { x: position.x + east, y: position.y + north, z: position.z + up, cell: position.cell },
    rotation: combineRotations(rotation, rest),
  };
}

function speedAfter(before: DrawnEntity | undefined, { x, y, z }: Position, elapsed: number): number {
  if (!before || !(elapsed > 0)) return before?.speed ?? 0;
  const rise = before.entity.gait === 'climb' ? z - before.position.z : 0;
  const speed = Math.hypot(x - before.position.x, y - before.position.y, rise) / elapsed;
  return speed > SPEED_MAX ? before.speed : lerp(before.speed, speed, Math.min(1, elapsed / SPEED_SECONDS));
}

/** At a bone, and scaled to fit the carrier. Its scale is 0, which hides it, if the carrier has no such place. */
function wear(
  entity: ClientEntity,
  { actor, ...carrier }: DrawnEntity,
): Pick<Actor, 'position' | 'rotation' | 'scale'> {
  const { x, y, z, bone } = entity.look!.attachment!;
  const place = actor && placeAtSocket(actor, carrier.entity.model, bone!, [x, y, z]);
  if (!place) return { position: carrier.position, rotation: entity.rotation, scale: 0 };
  const rest = combineRotations(rotationOfHeading(-entity.heading), entity.rotation);
  return {
    position: place.position,
    rotation: combineRotations(place.rotation, rest),
    scale: place.scale * entity.scale,
  };
}

function daylightAfter(before: Actor | undefined, { cell }: Position, elapsed: number): number {
  const outdoors = !isIndoors(cell);
  return clamp((before?.daylight ?? Number(outdoors)) + (outdoors ? elapsed : -elapsed) / RELIGHT_SECONDS, 0, 1);
}

/** Follows each entity's place, animation and light from frame to frame. */
export function createEntityTracker(canPlay: MotionFinder): (input: TrackerInput) => Map<number, DrawnEntity> {
  let last = new Map<number, DrawnEntity>();
  let lastSeconds = Infinity;

  return ({ entities, figures, animations, seconds }) => {
    const waiting = new Map(entities.map((entity) => [entity.id, entity]));
    const requests = new Map(animations.map(({ entityId, animation }) => [entityId, animation]));
    const elapsedSeconds = Math.max(0, seconds - lastSeconds);
    const drawn = new Map<number, DrawnEntity>();

    function place(entity: ClientEntity): void {
      const { id, gait, look, cab, ride } = entity;
      waiting.delete(id);
      const carrierId = look?.attachment?.entityId ?? ride?.vehicleId ?? NaN;
      if (waiting.has(carrierId)) place(waiting.get(carrierId)!);
      const carrier = drawn.get(carrierId);
      const before = last.get(id);
      const worn = carrier && look?.attachment?.bone ? wear(entity, carrier) : undefined;
      // A new outfit takes a moment to come, and the old one shows until then.
      const figure = figures.get(figureKeyOf(entity)) ?? (look?.outfit && before?.actor?.model);
      const model = worn?.scale === 0 ? undefined : figure;
      const plays = (motion: string): boolean => model !== undefined && canPlay(entity.model, model, motion);
      const chassis = ride && carrier?.machine?.chassis;
      const seat = chassis && model && vehicleKit()?.seatRider(entity, chassis, model.rig, plays);
      const placed = worn ?? (carrier && !ride ? carry(entity, carrier) : entity);
      const { rotation } = placed;
      const [position, scale] = [seat?.position ?? placed.position, seat?.scale ?? (worn?.scale || entity.scale)];
      const speed = speedAfter(before, entity.position, elapsedSeconds);
      const animator = before?.animator ?? {};
      stepAnimator(animator, {
        seed: id,
        rig: model?.rig,
        canPlay: plays,
        gait,
        speed: speed / scale,
        lasting: seat?.motion ?? look?.animation,
        requested: ride ? undefined : requests.get(id),
        seconds,
        elapsedSeconds,
      });
      const machine = cab && vehicleKit()?.followMachine(entity, before?.machine, elapsedSeconds);
      const pose = machine && model && vehicleKit()?.poseMachine(machine, entity, model.rig);
      const playback = pose ? { motion: 'idle', seconds: 0, pose } : animator.playback;
      const daylight = daylightAfter(before?.actor, position, elapsedSeconds);
      const actor = model && playback && { model, position, rotation, scale, playback, tint: look?.tint, daylight };
      drawn.set(id, { entity, position, rotation, speed, animator, actor, machine });
    }

    for (const entity of waiting.values()) place(entity);
    lastSeconds = seconds;
    return (last = drawn);
  };
}
