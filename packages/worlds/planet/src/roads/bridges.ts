// Bridges: a deck between parapets, on piers. Their faces are both drawn and collided with.
import { type Face, face, sheet } from '@portalspace/kit/mesh/faces';
import { loft } from '@portalspace/kit/mesh/solids';
import { named } from '@portalspace/kit/paint/materials';
import type { Bounds, Vec3 } from '@portalspace/space';
import type { Country } from './country.ts';
import type { Laid } from './laid.ts';
import { bandOf, type Offset, onRib, type Piece, piecesOf } from './stretches.ts';

const FOOTWAY_METERS = 1.2;
const PARAPET = { height: 1, width: 0.45 };
const DECK_METERS = 0.9;
/** There is one for so many stretches. It is this thick along the road, and goes this far into the ground. */
const PIER = { stretches: 3, thickness: 1.6, footing: 3 };
const [STONE, CONCRETE] = [named('stone'), named('concrete')];

/** From the road's right edge, over the parapet, and under to the middle. */
function halfSection(half: number): Offset[] {
  const [inner, outer] = [half + FOOTWAY_METERS, half + FOOTWAY_METERS + PARAPET.width];
  return [
    [half, 0],
    [inner, 0],
    [inner, PARAPET.height],
    [outer, PARAPET.height],
    [outer, -DECK_METERS],
    [0, -DECK_METERS],
  ];
}

function pierOf(country: Country, bounds: Bounds, { ribs: [rib] }: Piece, half: number): Face[] {
  const { point, direction } = rib;
  const ground = Math.min(
    ...[-half, half].map((right) => country.heightAt(point.x + right * direction.y, point.y - right * direction.x)),
  );
  const outline = (up: number, spread: number): Vec3[] =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([right, ahead]) => {
      const [x, y, z] = onRib(bounds, rib, right * (half + spread), up);
      const along = ahead * (PIER.thickness / 2 + spread / 2);
      return [x + along * direction.x, y + along * direction.y, z];
    });
  const drop = point.z - ground;
  return drop > DECK_METERS ? loft(STONE, outline(-drop - PIER.footing, 0.8), outline(0.3 - DECK_METERS, 0)) : [];
}

/** Those of a road's bridges that are within the bounds. `decks` are the carriageway, which is drawn with the road. */
export function bridgesOf(country: Country, laid: Laid, bounds: Bounds): { faces: Face[]; decks: Face[] } {
  const { road, bridged } = laid;
  const [faces, decks]: Face[][] = [[], []];
  const half = road.width / 2;
  const right = halfSection(half);
  const left = right.map(([across, up]): Offset => [-across, up]).toReversed();
  for (const piece of bridged.includes(true) ? piecesOf(laid, bounds, 0, Infinity) : []) {
    if (!bridged[piece.index]) continue;
    decks.push(face(CONCRETE, bandOf(bounds, piece, [-half, 0], [half, 0])));
    for (const section of [right, left]) {
      for (const [at, to] of section.slice(1).entries())
        faces.push(face(section[at][1] === to[1] ? CONCRETE : STONE, bandOf(bounds, piece, section[at], to)));
      for (const [end, rib] of piece.ribs.entries()) {
        if (bridged[piece.index + 2 * end - 1]) continue;
        faces.push(
          ...sheet(
            STONE,
            section.slice(1, 5).map((offset) => onRib(bounds, rib, ...offset)),
          ),
        );
      }
    }
    if (piece.index % PIER.stretches === 0) faces.push(...pierOf(country, bounds, piece, half));
  }
  return { faces, decks };
}
