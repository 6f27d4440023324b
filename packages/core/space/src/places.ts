import { formatId } from '@portalspace/common';
import { CELL_METERS, chunkAt, isIndoors, originOf, type Point, type Position } from './coordinates.ts';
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
  String.raw`(?:0x([0-9a-f]{5,8})(?![0-9a-f])|\b([0-9a-f]{8})(?=\s*[[(]))` +
    String.raw`[\s,:]*[[(]?\s*${NUMBER}${GAP}${NUMBER}(?:${GAP}${NUMBER})?\s*[\])]?` +
    String.raw`(?:[\s,]*${NUMBER}${GAP}${NUMBER}${GAP}${NUMBER}${GAP}${NUMBER})?`,
  'i',
);
const bearing = (sides: string): string => String.raw`(${UNSIGNED})\s*°?\s*(${sides})(?![a-z])`;
const [NORTHING, EASTING] = [bearing('north|south|n|s'), bearing('east|west|e|w')];
const MAP_FORMS = [
  [NORTHING, EASTING],
  [EASTING, NORTHING],
].map((parts) => new RegExp(String.raw`(?<![\w.-]|\d,)` + parts.join(String.raw`[\s,;/]*`), 'i'));
/** Among other words, the numbers must be all that there are, and have commas between them. */
const METRES_FORMS = [
  String.raw`^\s*${NUMBER}${GAP}${NUMBER}(?:${GAP}${NUMBER})?\s*$`,
  String.raw`^\D*?(?<![\w.-])${NUMBER}\s*,\s*${NUMBER}(?:\s*,\s*${NUMBER})?(?!\w)\D*$`,
].map((form) => new RegExp(form, 'i'));
/** Both numbers of map coordinates, or every number in brackets, written as much of Europe writes them. */
const DECIMAL_COMMAS = /\d,\d+\s*[ns][\s,;/]*\d+,\d+\s*[ew]|\[\s*(?:-?\d+,\d+\s+){1,2}-?\d+,\d+\s*\][-\d,\s]*/gi;

/** Undoes what chat programs, phones and locales do to numbers. */
const tidy = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/[−–]/g, '-')
    .replace(DECIMAL_COMMAS, (numbers) => numbers.replace(/(?<=\d),(?=\d)/g, '.'));

/** Written places measure from the chunk that has this cell in the first 256 columns and rows, wherever they are. */
const originOfCell = (cell: number): Point => originOf(cell >>> 16);

function parseCellForm(text: string): Place | undefined {
  const match = CELL_FORM.exec(text);
  if (!match) return undefined;
  const cell = Number.parseInt(match[1] ?? match[2], 16);
  const origin = originOfCell(cell);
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
  const [usual, reversed] = MAP_FORMS.map((form) => form.exec(text));
  const match = usual ?? reversed;
  if (!match) return undefined;
  const [first, second] = [1, 3].map(
    (at) => MAP_UNIT_METERS * (MAP_OFFSET + (/^[sw]/i.test(match[at + 1]) ? -1 : 1) * Number(match[at])),
  );
  return usual ? { x: second, y: first } : { x: first, y: second };
}

function parseMetresForm(text: string): Place | undefined {
  const match = METRES_FORMS.map((form) => form.exec(text)).find(Boolean);
  if (!match) return undefined;
  return { x: Number(match[1]), y: Number(match[2]), ...(match[3] === undefined ? {} : { z: Number(match[3]) }) };
}

const foldName = (name: string): string => name.trim().normalize('NFKC').toLowerCase();
const squeezeName = (name: string): string => foldName(name).replace(/[\s_'’-]/g, '');

/** `millbrook-farm` is printed as Millbrook Farm. A name that has capitals is left alone. */
export function titleOfPlace(name: string): string {
  if (name !== name.toLowerCase()) return name;
  return name.replace(/[-_]+/g, ' ').replace(/(?<=^| )\p{L}/gu, (letter) => letter.toUpperCase());
}

/** Reads a named place, as it is listed or as it is printed, or finds one of `PLACE_EXAMPLES` among other words. */
export function parsePlace(text: string, named: ReadonlyMap<string, Place> = new Map()): Place | undefined {
  const wanted = foldName(text);
  for (const [name, place] of named) if (foldName(name) === wanted) return place;
  const tidied = tidy(text);
  const place = parseCellForm(tidied) ?? parseMapForm(tidied) ?? parseMetresForm(tidied);
  if (place) return Number.isFinite(place.x + place.y + (place.z ?? 0)) ? place : undefined;
  const squeezed = squeezeName(text);
  return [...named].find(([name]) => squeezeName(name) === squeezed)?.[1];
}

/**
 * As `0xA9B40019 [84.00 7.10 94.00]`, which `parsePlace` reads back. Outdoors beyond the first 256 columns and rows,
 * where the cell would only mislead, it is `-84.00, 7.10, 94.00`.
 */
export function formatPosition({ x, y, z, cell }: Position): string {
  if (!isIndoors(cell) && chunkAt(x, y) > 0xffff) return [x, y, z].map((value) => value.toFixed(2)).join(', ');
  const origin = originOfCell(cell);
  return `${formatId(cell)} [${[x - origin.x, y - origin.y, z].map((value) => value.toFixed(2)).join(' ')}]`;
}

/** The shortest text from which `parsePlace` gets the place back, to a centimetre and without its heading. */
export function formatPlace({ x, y, z, cell }: Place): string {
  const corner = cell !== undefined && isIndoors(cell) ? originOfCell(cell) : undefined;
  const numbers = [x - (corner?.x ?? 0), y - (corner?.y ?? 0), z ?? []].flat().map((value) => +value.toFixed(2));
  return corner ? `${formatId(cell!)} [${numbers.join(' ')}]` : numbers.join(',');
}

/** As `42.1N, 33.6E`, which names a 24 m cell. */
export function formatMapCoordinates({ x, y }: Pick<Place, 'x' | 'y'>): string {
  const part = (meters: number, sides: string): string => {
    const tenths = Math.floor(meters / CELL_METERS) - Math.floor(10 * MAP_OFFSET);
    return `${(Math.abs(tenths) / 10).toFixed(1)}${sides[Number(tenths < 0)]}`;
  };
  return `${part(y, 'NS')}, ${part(x, 'EW')}`;
}

/** How a world's players write where they are. `parsePlace` reads every notation. */
export interface Notation {
  formatPosition(position: Position): string;
  formatMapCoordinates(point: Pick<Place, 'x' | 'y'>): string;
}

/** For a world that is laid out as Asheron's Call's is. */
export const CELL_NOTATION: Notation = { formatPosition, formatMapCoordinates };

export const METRE_NOTATION: Notation = {
  formatPosition: formatPlace,
  formatMapCoordinates: ({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`,
};
