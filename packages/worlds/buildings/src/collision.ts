import { boxAround, type Face, moved, pointsOf } from '@portalspace/kit/mesh/faces';
import { solidOfRoom } from '@portalspace/kit/rooms/room-shape';
import { type CollisionGeometry, type ModelLibrary, type Round } from '@portalspace/space';
import { type Design, modelOfProp } from './compile/design.ts';
import { partOf } from './designs.ts';

/** On a pacer, enough for a pause. Making one part takes a millisecond or two. */
const PART_WORK = 500;

export function trianglesOf(faces: Face[]): Float32Array {
  const fans = faces
    .map(pointsOf)
    .flatMap(([first, ...rest]) => rest.slice(1).flatMap((last, i) => [first, rest[i], last]));
  return Float32Array.from(fans.flat());
}

/** Its furniture is part of it. */
function collisionOfRoom(design: Design, index: number): CollisionGeometry {
  const room = design.furnish(index);
  const furniture = room.objects.flatMap(({ prop, at, heading }) => moved(modelOfProp(prop).solid ?? [], at, heading));
  const rounds = room.objects.flatMap(({ prop, at }): Round[] => {
    const { column } = modelOfProp(prop);
    return column ? [{ base: at, ...column, rounding: 0 }] : [];
  });
  return { triangles: trianglesOf([...solidOfRoom(room), ...furniture]), rounds };
}

/** The shells and rooms of every plan that has been placed. */
export const BUILDING_MODELS: ModelLibrary = {
  async loadCollision(model, pace) {
    const part = partOf(model);
    if (!part) return undefined;
    await pace(PART_WORK);
    const { design, room } = part;
    return room < 0 ? { triangles: trianglesOf(design.buildShell().solid), rounds: [] } : collisionOfRoom(design, room);
  },
  loadBounds(model) {
    const part = partOf(model);
    if (!part) return Promise.resolve(undefined);
    const { min, max } =
      part.design.rooms[part.room]?.volume ?? boxAround(part.design.buildShell().faces.flatMap(pointsOf));
    return Promise.resolve([min, max]);
  },
};
