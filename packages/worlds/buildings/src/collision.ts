import { boxAround, type Face, moved, pointsOf } from '@portalspace/kit/mesh/faces';
import { drum } from '@portalspace/kit/mesh/solids';
import { flat } from '@portalspace/kit/paint/swatches';
import type { Placed, Room } from '@portalspace/kit/rooms/room';
import { solidOfRoom } from '@portalspace/kit/rooms/room-shape';
import type { ModelLibrary } from '@portalspace/space';
import { modelOfProp } from './compile/design.ts';
import { partOf } from './designs.ts';

/** On a pacer, enough for a pause. Making one part takes a millisecond or two. */
const PART_WORK = 500;

export function trianglesOf(faces: Face[]): Float32Array {
  const triangles = new Float32Array(9 * faces.reduce((sum, { corners }) => sum + corners.length - 2, 0));
  let at = 0;
  for (const { corners } of faces) {
    for (let last = 2; last < corners.length; last++, at += 9) {
      triangles.set(corners[0].position, at);
      triangles.set(corners[last - 1].position, at + 3);
      triangles.set(corners[last].position, at + 6);
    }
  }
  return triangles;
}

/** A shape cannot have both triangles and rounds, so a column is given sides. */
function solidOfPlaced({ prop, at, heading }: Placed): Face[] {
  const { solid = [], column } = modelOfProp(prop);
  return column ? drum(flat.oak, at, column.radius, column.height) : moved(solid, at, heading);
}

/** A room's furniture is part of it. */
const solidOfFurnished = (room: Room): Face[] => [...solidOfRoom(room), ...room.objects.flatMap(solidOfPlaced)];

/** The shells and rooms of every plan that has been placed. */
export const BUILDING_MODELS: ModelLibrary = {
  async loadCollision(model, pace) {
    const part = partOf(model);
    if (!part) return undefined;
    await pace(PART_WORK);
    const { design, room } = part;
    const faces = room < 0 ? design.buildShell().solid : solidOfFurnished(design.furnish(room, 'solid'));
    return { triangles: trianglesOf(faces), rounds: [] };
  },
  loadBounds(model) {
    const part = partOf(model);
    if (!part) return Promise.resolve(undefined);
    const { min, max } =
      part.design.rooms[part.room]?.volume ?? boxAround(part.design.buildShell().faces.flatMap(pointsOf));
    return Promise.resolve([min, max]);
  },
};
