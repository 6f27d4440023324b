import type { WholeScene } from '@portalspace/gltf/scene';
import { add, times, type Vec3 } from '@portalspace/space';
import { type Layout, type Piece, pieceFile, solidFile } from '../../layout.ts';
import { type Run, RunFlag, VERTEX_WORDS } from '../../mesh-file.ts';
import { cutIntoPieces } from './cut.ts';
import { detailsOf, simplifySolid } from './details.ts';
import { countTriangles, encodeRuns, runsOf } from './runs.ts';
import { extentOf, Flag, type Soup, trianglesWith } from './soup.ts';

/** Up to this many triangles, a level is quick to fetch exactly as it is. */
const SMALL_TRIANGLES = 50_000;
const UNITS_PER_METER = { small: 8192, large: 1024 };
/** Collision that has more triangles than one of these is simplified by so many metres. */
const SOLID_ERRORS = [
  { triangles: SMALL_TRIANGLES, meters: 0.005 },
  { triangles: 200_000, meters: 0.02 },
];

type Files = Map<string, Uint8Array>;

/** Its extent is grown to whole centimetres, which holds its rounded vertices too. */
function placePiece(soup: Soup, triangles: Uint32Array): Piece {
  const { least, greatest } = extentOf(soup, triangles);
  return {
    origin: times(add(least, greatest), 0.5).map((meters) => Math.round(meters) + 0) as Vec3,
    least: least.map((meters) => Math.floor(100 * meters - 0.1) / 100) as Vec3,
    greatest: greatest.map((meters) => Math.ceil(100 * meters + 0.1) / 100) as Vec3,
  };
}

function packDrawn(soup: Soup, paints: WholeScene['paints'], unitsPerMeter: number, files: Files): Layout['pieces'] {
  const drawn = trianglesWith(soup, Flag.drawn);
  const normals = new Int32Array(soup.normals.buffer);
  function kindOf(triangle: number): Pick<Run, 'paint' | 'flags'> {
    const paint = soup.paints[triangle];
    const { isTwoSided, alpha } = paints[paint];
    // The inside of a body shows only where the body is not opaque.
    const hasBack = isTwoSided && (alpha !== 'ignore' || soup.flags[triangle] & Flag.sheet);
    const isFlat = normals[soup.corners[3 * triangle]] === 0;
    return { paint, flags: (hasBack ? RunFlag.haveBacks : 0) | (isFlat ? RunFlag.areFlat : 0) };
  }
  return cutIntoPieces(soup, drawn).map((triangles, index) => {
    const piece = placePiece(soup, triangles);
    const storage = { origin: piece.origin, unitsPerMeter, words: VERTEX_WORDS.drawn };
    const whole = runsOf(soup, triangles, storage, kindOf);
    const details = drawn.length > SMALL_TRIANGLES ? detailsOf(whole, storage) : [{ runs: whole, errorMeters: 0 }];
    details.forEach(({ runs }, detail) => files.set(pieceFile(index, detail), encodeRuns(runs, storage.words)));
    return { ...piece, errorsMeters: details.map(({ errorMeters }) => errorMeters) };
  });
}

function packSolids(soup: Soup, unitsPerMeter: number, files: Files): Layout['solids'] {
  const origins = new Set<string>();
  const solids = cutIntoPieces(soup, trianglesWith(soup, Flag.collides)).map((triangles) => {
    const piece = placePiece(soup, triangles);
    // The mover tells solids apart by where they stand.
    while (origins.has(piece.origin.join())) piece.origin[2]++;
    origins.add(piece.origin.join());
    const storage = { origin: piece.origin, unitsPerMeter, words: VERTEX_WORDS.solid };
    const runs = runsOf(soup, triangles, storage, (triangle) => ({
      paint: 0,
      flags: soup.flags[triangle] & Flag.sheet ? RunFlag.haveBacks : 0,
    }));
    return { piece, storage, runs };
  });
  for (const { triangles, meters } of SOLID_ERRORS) {
    if (countTriangles(solids.flatMap(({ runs }) => runs)) <= triangles) break;
    for (const solid of solids) solid.runs = simplifySolid(solid.runs, solid.storage, meters);
  }
  solids.forEach(({ runs, storage }, index) => files.set(solidFile(index), encodeRuns(runs, storage.words)));
  return solids.map(({ piece }) => piece);
}

/** Adds the file of each piece to `files`. */
export function packPieces(
  soup: Soup,
  paints: WholeScene['paints'],
  files: Files,
): Pick<Layout, 'unitsPerMeter' | 'pieces' | 'solids'> {
  const unitsPerMeter = soup.flags.length > SMALL_TRIANGLES ? UNITS_PER_METER.large : UNITS_PER_METER.small;
  return {
    unitsPerMeter,
    pieces: packDrawn(soup, paints, unitsPerMeter, files),
    solids: packSolids(soup, unitsPerMeter, files),
  };
}
