import { type Animator, partFrameOf } from '@portalspace/animation';
import type { ClientEntity, Effect } from '@portalspace/client';
import type { Actor } from '@portalspace/frame';
import {
  add,
  clamp,
  combineRotations,
  isIndoors,
  NO_ROTATION,
  type Point,
  type Position,
  rotate,
  rotationOfHeading,
  times,
} from '@portalspace/space';
import type { MeshedModel } from '@portalspace/space/scene';
import { vehicleKit } from './vehicles/kit.ts';
import type { Machine } from './vehicles/machine.ts';
import { Animating, type FigureSound, type Scenery, type Standing } from './animating.ts';
import { figureKeyOf } from './figures.ts';
import type { MotionFinder } from './motions.ts';
import { placeAtSocket } from './sockets.ts';

/** Someone who crosses a threshold changes from the one light to the other over this long. */
const RELIGHT_SECONDS = 0.35;

/** An entity as it is drawn. */
export interface DrawnEntity extends Standing {
  /** Absent while its model is not there. */
  actor?: Actor;
  animating: Animating;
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
  /** Figures that are far from it are posed less often. */
  eye?: Point;
  /** The sounds of this frame's animation events are added to it. */
  sounds?: FigureSound[];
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

  return ({ entities, figures, animations, seconds, eye, sounds = [] }) => {
    const waiting = new Map(entities.map((entity) => [entity.id, entity]));
    const requests = new Map(animations.map((effect) => [effect.entityId, effect]));
    const elapsedSeconds = Math.max(0, seconds - lastSeconds);
    const drawn = new Map<number, DrawnEntity>();
    const scenery: Scenery = { seconds, elapsedSeconds, eye, sounds, standingOf: (id) => last.get(id) };

    function place(entity: ClientEntity): void {
      const { id, look, cab, ride } = entity;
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
      const animating = before?.animating ?? new Animating(id, canPlay);
      const { animator } = animating;
      const own: DrawnEntity = {
        entity,
        model,
        position,
        rotation,
        scale,
        animating,
        animator,
        actor: undefined,
        machine: undefined,
      };
      if (requests.has(id) && !ride) animating.request(requests.get(id)!, seconds);
      animating.follow(own, seat?.motion ?? look?.animation, scenery);
      const machine = cab && vehicleKit()?.followMachine(entity, before?.machine, elapsedSeconds);
      const pose = machine && model && vehicleKit()?.poseMachine(machine, entity, model.rig);
      const playback = pose ? { motion: 'idle', seconds: 0, pose } : animator.playback;
      const daylight = daylightAfter(before?.actor, position, elapsedSeconds);
      const actor = model && playback && { model, position, rotation, scale, playback, tint: look?.tint, daylight };
      own.actor = actor;
      own.machine = machine;
      drawn.set(id, own);
    }

    for (const entity of waiting.values()) place(entity);
    lastSeconds = seconds;
    return (last = drawn);
  };
}
