import { formatId } from '@portalspace/dat';
import { isIndoors, landblockOfCell, originOf, type Position } from './coordinates.ts';
import { headingOfRotation, normalizeRotation } from './math/vectors.ts';

/** Somewhere to be, as loosely as people write it. Without `z` it is on the ground; `cell` is given only indoors. */
export interface Place {
  x: number;
  y: number;
  z?: number;
  cell?: number;
  heading?: number;
}

export const PLACE_EXAMPLES = '"0xA9B40019 [84 7.1 94]", "42.1N, 33.6E" or "x,y[,z]" in metres';

const MAP_UNIT_METERS = 240;
const MAP_OFFSET = 101.95;

const UNSIGNED = String.raw`(?:\d+(?:\.\d*)?|\.\d+)`;
const NUMBER = String.raw`([-+]?${UNSIGNED}(?:e[-+]?\d+)?)`;
const GAP = String.raw`[\s,]+`;
const CELL_FORM = new RegExp(
  String.raw`(?:0x([0-9a-f]{5,8})|\b([0-9a-f]{8}))\s*\[\s*${NUMBER}${GAP}${NUMBER}(?:${GAP}${NUMBER})?\s*\]` +
    String.raw`(?:\s*${NUMBER}${GAP}${NUMBER}${GAP}${NUMBER}${GAP}${NUMBER})?`,
  'i',
);
const MAP_FORM = new RegExp(
  String.raw`(?<![\w.-]|\d,)(${UNSIGNED})\s*([ns])[\s,/]*(${UNSIGNED})\s*([ew])(?![a-z])`,
  'i',
);
const METRES_FORM = new RegExp(String.raw`^\s*${NUMBER}\s*,\s*${NUMBER}(?:\s*,\s*${NUMBER})?\s*$`, 'i');

function parseCellForm(text: string): Place | undefined {
  const match = CELL_FORM.exec(text);
  if (!match) return undefined;
  const cell = Number.parseInt(match[1] ?? match[2], 16);
  const origin = originOf(landblockOfCell(cell));
  const place: Place = { x: origin.x + Number(match[3]), y: origin.y + Number(match[4]) };
  if (match[5] !== undefined) place.z = Number(match[5]);
  if (isIndoors(cell) && (cell & 0xffff) < 0xfffe) place.cell = cell;
  if (match[6] !== undefined) {
    const [w, x, y, z] = match.slice(6).map(Number);
    place.heading = headingOfRotation(normalizeRotation({ w, x, y, z }));
  }
  return place;
}

function parseMapForm(text: string): Place | undefined {
  const match = MAP_FORM.exec(text);
  if (!match) return undefined;
  const metres = (value: string, side: string): number =>
    MAP_UNIT_METERS * (MAP_OFFSET + (/[sw]/i.test(side) ? -1 : 1) * Number(value));
  return { x: metres(match[3], match[4]), y: metres(match[1], match[2]) };
}

function parseMetresForm(text: string): Place | undefined {
  const match = METRES_FORM.exec(text);
  if (!match) return undefined;
  return { x: Number(match[1]), y: Number(match[2]), ...(match[3] === undefined ? {} : { z: Number(match[3]) }) };
}

const foldName = (name: string): string => name.trim().normalize('NFKC').toLowerCase();

/** Reads a named place, in any case, or one of `PLACE_EXAMPLES`. */
export function parsePlace(text: string, named: ReadonlyMap<string, Place> = new Map()): Place | undefined {
  for (const [name, place] of named) if (foldName(name) === foldName(text)) return place;
  const place = parseCellForm(text) ?? parseMapForm(text) ?? parseMetresForm(text);
  return place && Number.isFinite(place.x + place.y + (place.z ?? 0)) ? place : undefined;
}

/** As `0xA9B40019 [84.00 7.10 94.00]`, which `parsePlace` reads back. */
export function formatPosition({ x, y, z, cell }: Position): string {
  const origin = originOf(landblockOfCell(cell));
  return `${formatId(cell)} [${[x - origin.x, y - origin.y, z].map((value) => value.toFixed(2)).join(' ')}]`;
}
