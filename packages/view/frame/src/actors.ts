import {
  add,
  distanceFromPlane,
  isIndoors,
  magnitude,
  MATRIX_FLOATS,
  normalize,
  OUTDOORS,
  subtract,
  times,
  type Vec3,
  writeMatrix,
} from '@portalspace/space';
import { type Lamp, type RoomOpening, type SceneRoom, strengthAt, wingOf } from '@portalspace/space/scene';
import { type Batcher, IN_DAYLIGHT, type Look, type Sight, tinted } from './batches.ts';
import { isBeside } from './portal-walk.ts';
import type { Batch } from './visible.ts';
import { type Actor, roomOf, type Scene } from './scene.ts';

/** An actor with every cell that it reaches into. `OUTDOORS` stands for all outdoor ones. */
export interface PlacedActor {
  actor: Actor;
  cells: number[];
  look: Look;
}

/** Limbs swing beyond a model's resting bounds. */
const REACH_MARGIN = 1.2;
const NO_OFFSET: Vec3 = [0, 0, 0];

/** A moving thing is lit as its middle is, from the one direction that most of the light comes from. */
export function lookUnderLamps(lamps: Lamp[], middle: Vec3, daylight: number): Look {
  let light: Vec3 = [0, 0, 0];
  let direction: Vec3 = [0, 0, 0];
  for (const lamp of lamps) {
    const towards = subtract(lamp.position, middle);
    const share = Math.min(1, strengthAt(lamp, magnitude(towards)));
    light = add(light, times(lamp.color, share * (1 - daylight)));
    direction = add(direction, times(normalize(towards), share));
  }
  return [...light, daylight, ...normalize(direction), 0];
}

function reaches({ plane, center, radius }: RoomOpening, middle: Vec3, meters: number): boolean {
  const x = center[0] - middle[0];
  const y = center[1] - middle[1];
  const z = center[2] - middle[2];
  if (x * x + y * y + z * z >= (radius + meters) ** 2) return false;
  return Math.abs(distanceFromPlane(plane, middle[0], middle[1], middle[2])) < meters;
}

/** `entrances` are the rooms that someone outdoors may be stepping into. */
export function placeActor(scene: Scene, entrances: SceneRoom[], actor: Actor): PlacedActor {
  const { position, model, scale, daylight } = actor;
  const middle: Vec3 = [position.x, position.y, position.z + model.center[2] * scale];
  const meters = model.radius * scale * REACH_MARGIN;
  const cells = [isIndoors(position.cell) ? position.cell : OUTDOORS];
  for (const cell of cells) {
    if (cell === OUTDOORS) {
      for (const room of entrances) {
        if (!isBeside(room, middle, meters)) continue;
        const { id, openings } = room;
        const enters = openings.some((opening) => opening.to === OUTDOORS && reaches(opening, middle, meters));
        if (enters && !cells.includes(id)) cells.push(id);
      }
    }
    for (const opening of roomOf(scene, cell, middle)?.openings ?? []) {
      if (!cells.includes(opening.to) && reaches(opening, middle, meters)) cells.push(opening.to);
    }
  }
  if (daylight === 1) return { actor, cells, look: tinted(IN_DAYLIGHT, actor.tint) };
  const lit = cells.find((cell) => cell !== OUTDOORS) ?? OUTDOORS;
  const lamps = scene.wings.get(wingOf(lit))?.rooms.get(lit)?.lamps ?? [];
  return { actor, cells, look: tinted(lookUnderLamps(lamps, middle, daylight), actor.tint) };
}

const matrices = new Float32Array(MATRIX_FLOATS);

/** The draw set of the actors that reach into any of these cells. */
export function gatherActors(batcher: Batcher, sight: Sight, actors: PlacedActor[], shown: Set<number>): Batch[] {
  const { eye } = sight;
  for (let i = 0; i < actors.length; i++) {
    const { actor, cells, look } = actors[i];
    let cell = 0;
    while (cell < cells.length && !shown.has(cells[cell])) cell++;
    if (cell === cells.length) continue;
    const { position, rotation, scale, playback, morphs } = actor;
    writeMatrix(matrices, 0, rotation, scale, position.x - eye[0], position.y - eye[1], position.z - eye[2]);
    batcher.add(sight, actor.model, { matrices, offset: NO_OFFSET, look, playback, morphs });
  }
  return batcher.flush();
}
