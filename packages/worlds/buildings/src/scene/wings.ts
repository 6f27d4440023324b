import type { Face } from '@portalspace/kit/mesh/faces';
import { OPENING } from '@portalspace/kit/paint/materials';
import { chandelier } from '@portalspace/kit/props/lamps';
import type { Placed, Room } from '@portalspace/kit/rooms/room';
import { shapeOfRoom } from '@portalspace/kit/rooms/room-shape';
import type { PlanGrid } from '@portalspace/plans';
import { applyTransform, rgbOf, rotate, rotationOfHeading, type Transform } from '@portalspace/space';
import {
  CELLS_PER_WING,
  createMeshBuilder,
  type Lamp,
  lamplightAt,
  type Mesh,
  type MeshedRoom,
  type SceneHost,
  type Section,
  type Wing,
} from '@portalspace/space/scene';
import { facesOfPlaced, modelOfProp } from '../compile/design.ts';
import { lampOf } from '../compile/fit-out.ts';
import type { PlannedRoom } from '../compile/rooms.ts';
import type { Standing } from '../placing.ts';
import { createFaceAdder } from './meshing.ts';

const REACH_PER_FALLOFF = 1.3;
/** The floor that a chandelier of ordinary strength lights. */
const CELLS_PER_LAMP = 6;

export function lampsOf(objects: Placed[]): Lamp[] {
  return objects.flatMap(({ prop, at, heading = 0 }) => {
    const { light } = modelOfProp(prop);
    if (!light) return [];
    const position = applyTransform({ origin: at, rotation: rotationOfHeading(heading) }, light.at);
    return [
      {
        position,
        color: rgbOf(light.color),
        intensity: light.intensity,
        reachMeters: REACH_PER_FALLOFF * light.falloff,
      },
    ];
  });
}

/** A larger room has a stronger lamp, so that its walls are as bright. */
function mainLampOf(grid: PlanGrid, room: PlannedRoom): Lamp {
  const [lamp] = lampsOf([lampOf(grid, room)]);
  const times = Math.max(1, (room.area.columns * room.area.rows) / CELLS_PER_LAMP);
  return { ...lamp, intensity: lamp.intensity * times, reachMeters: lamp.reachMeters * Math.sqrt(times) };
}

export const placeLamps = (frame: Transform, lamps: Lamp[]): Lamp[] =>
  lamps.map((lamp) => ({ ...lamp, position: applyTransform(frame, lamp.position) }));

/** A building's rooms from the `first` on. Each is lit by its own lamps, and by those of the rooms that it opens on. */
export function meshWing(host: SceneHost, standing: Standing, first: number): Wing {
  const { design, firstCell, origin, rotation } = standing;
  const bare = design.rooms.slice(first, first + CELLS_PER_WING);
  const rooms = bare.map((_, at) => design.furnish(first + at));
  const lamps = rooms.map((room, at) => {
    const lit = design.rooms.filter((other) => other === bare[at] || room.gaps.some(({ to }) => to === other));
    const others = room.objects.filter(({ prop }) => prop !== chandelier);
    return [...lit.map((other) => mainLampOf(design.grid, other)), ...lampsOf(others)];
  });
  const addFaces = createFaceAdder(host);

  function bake(facesOf: (room: Room) => Face[]): { mesh: Mesh; sections: Section[] } {
    const builder = createMeshBuilder();
    rooms.forEach((room, at) => {
      addFaces(builder, facesOf(room), {
        turn: (vector) => rotate(rotation, vector),
        lightAt: (position, normal) => lamplightAt(lamps[at], position, normal),
      });
      builder.endSection();
    });
    return builder.finish();
  }

  const walls = bake((room) => shapeOfRoom(room).faces.filter(({ material }) => material !== OPENING.material));
  const furniture = bake(({ objects }) => objects.flatMap(facesOfPlaced));
  const meshed = rooms.map((_, at): [number, MeshedRoom] => {
    const sections = { walls: walls.sections[at], furniture: furniture.sections[at] };
    return [firstCell + first + at, { ...sections, movers: [], overhangs: [], lamps: placeLamps(standing, lamps[at]) }];
  });
  return { origin, walls: walls.mesh, furniture: furniture.mesh, rooms: new Map(meshed) };
}
