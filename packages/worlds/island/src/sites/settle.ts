import { type Building, type Stab, writeRecord } from '@portalspace/dat';
import { infoRecordId, landblockOfCell } from '@portalspace/dats';
import {
  applyTransform,
  type ChunkKey,
  formatPosition,
  type Transform,
  originOf,
  outdoorCellAt,
  type Position,
  rotationOfHeading,
  subtract,
} from '@portalspace/space';
import { spotOf } from '../land/grid.ts';
import { heightNear, type Island } from '../land/island.ts';
import type { Site } from '../land/layout.ts';
import type { Library } from '../library.ts';
import { cairn, jetty, lighthouse, standingStones } from '../props/landmarks.ts';
import { addBuilding, addKit, type Kit, stabOf, type Structure } from '../rooms/cells.ts';
import type { Placed, Stand } from '@portalspace/kit/rooms/room';
import type { SitePlan } from './site-plan.ts';

/** What stands in one landblock. */
interface Contents {
  objects: Stab[];
  buildings: Building[];
  cells: Map<number, Uint8Array>;
}

/** The island as it is built on. */
export interface Works {
  library: Library;
  island: Island;
  kits: Map<() => Structure, Kit>;
  contents: Map<ChunkKey, Contents>;
  /** For `world.json`. */
  places: Record<string, string>;
}

function contentsOf({ contents }: Works, landblock: ChunkKey): Contents {
  const found = contents.get(landblock) ?? { objects: [], buildings: [], cells: new Map() };
  contents.set(landblock, found);
  return found;
}

function formatPlace(position: Position, heading: number): string {
  const { w, z } = rotationOfHeading(heading);
  return `${formatPosition(position)} ${w.toFixed(4)} 0 0 ${z.toFixed(4)}`;
}

const outdoorPlace = ({ island }: Works, x: number, y: number, heading: number): string =>
  formatPlace({ x, y, z: heightNear(island.grid, x, y), cell: outdoorCellAt(x, y) }, heading);

export function buildSite(works: Works, { plan, landblock, x, y }: Site<SitePlan>): void {
  const { library, island, kits, places } = works;
  const { objects, buildings, cells } = contentsOf(works, landblock);
  const corner = originOf(landblock);
  const frameOf = ([east, north, heading = 0]: Stand): Transform => ({
    origin: [x - corner.x + east, y - corner.y + north, heightNear(island.grid, x, y)],
    rotation: rotationOfHeading(heading),
  });
  for (const [name, [east, north, heading = 0]] of Object.entries(plan.places)) {
    places[name] = outdoorPlace(works, x + east, y + north, heading);
  }
  objects.push(...plan.objects.map((placed) => stabOf(library, frameOf([0, 0]), placed)));
  for (const { build, stand, name } of plan.structures) {
    const structure = kits.get(build) ?? addKit(library, build());
    kits.set(build, structure);
    const frame = frameOf(stand);
    const { building, cellIds } = addBuilding({ library, landblock, records: cells }, structure, frame);
    buildings.push(building);
    objects.push(...structure.objects.map((placed) => stabOf(library, frame, placed)));
    structure.rooms.forEach((room, i) => {
      for (const place of room.places) {
        const [east, north, z] = applyTransform(frame, place.at);
        places[[name, place.name].filter(Boolean).join('-')] = formatPlace(
          { x: corner.x + east, y: corner.y + north, z, cell: cellIds[i] },
          place.heading + (stand[2] ?? 0),
        );
      }
    });
  }
}

/** Placed as if the landmark's view lay to the north. */
const LANDMARK_PROPS: Record<string, Placed> = {
  peak: { prop: cairn, at: [1.6, 0, -0.6] },
  lake: { prop: jetty, at: [0, 2, 0] },
  forest: { prop: standingStones, at: [0, 0, 0] },
  beach: { prop: lighthouse, at: [9, 3, 0] },
};

/** Names the peak, the lake, the beach and the forest, and gives each something to walk up to. */
export function markLandmarks(works: Works): void {
  const { grid, landmarks } = works.island;
  for (const [name, { vertex, heading }] of landmarks) {
    const { x, y } = spotOf(grid, vertex);
    works.places[name] = outdoorPlace(works, x, y, heading);
    const { modelId, frame } = stabOf(
      works.library,
      { origin: [x, y, heightNear(grid, x, y)], rotation: rotationOfHeading(heading) },
      LANDMARK_PROPS[name],
    );
    const landblock = landblockOfCell(outdoorCellAt(frame.origin[0], frame.origin[1]));
    const corner = originOf(landblock);
    contentsOf(works, landblock).objects.push({
      modelId,
      frame: { ...frame, origin: subtract(frame.origin, [corner.x, corner.y, 0]) },
    });
  }
}

/** The info records and the cells of every landblock that was built on. */
export function recordsOf({ contents }: Works): Map<number, Uint8Array> {
  const records = [...contents].flatMap(([landblock, { objects, buildings, cells }]): [number, Uint8Array][] => {
    const id = infoRecordId(landblock);
    return [[id, writeRecord('LandBlockInfo', { id, numCells: cells.size, objects, flags: 0, buildings })], ...cells];
  });
  return new Map(records);
}
