// What may follow a dat model's id in its name, as in `0x02000001 palette=0x0400007E wear=0x10000001,4,0.5`.
import { formatId } from '@portalspace/common';

/** Later changes go over earlier ones. */
export type ModelChange =
  | [kind: 'motions', motionTableId: number]
  | [kind: 'sounds', soundTableId: number]
  /** Only parts that are painted for this palette are recoloured. */
  | [kind: 'palette', paletteId: number]
  | [kind: 'part', part: number, gfxObjId: number]
  | [kind: 'texture', part: number, oldId: number, newId: number]
  | [kind: 'colors', paletteId: number, start: number, count: number]
  /** Without a template, it is not dyed. */
  | [kind: 'wear', clothingTableId: number, template?: number, shade?: number];

/** Room for a figure with every part, texture and colour listed. */
export const MODEL_NAME_LENGTH_MAX = 4096;

const [ID, COUNT, SHADE] = [String.raw`0x[\da-f]{8}`, String.raw`\d{1,10}`, String.raw`-?\d*\.?\d+`];
const CHANGE = new RegExp(
  `^(?:(?:motions|sounds|palette)=${ID}|part=${COUNT},${ID}|texture=${COUNT},${ID},${ID}|` +
    `colors=${ID},${COUNT},${COUNT}|wear=${ID}(?:,${COUNT}(?:,${SHADE})?)?)$`,
  'i',
);
/** Which of each kind's numbers are ids. */
const ID_PLACES: Partial<Record<ModelChange[0], number[]>> = { part: [1], texture: [1, 2] };

/** Nothing, if any word is not a change. */
export function parseModelChanges(words: string[]): ModelChange[] | undefined {
  if (!words.every((word) => CHANGE.test(word))) return undefined;
  return words.map((word) => {
    const [kind, numbers] = word.toLowerCase().split('=');
    return [kind, ...numbers.split(',').map(Number)] as ModelChange;
  });
}

function formatChange([kind, ...numbers]: ModelChange): string {
  const idPlaces = ID_PLACES[kind] ?? [0];
  const words = numbers.flatMap((value, i) =>
    value === undefined ? [] : idPlaces.includes(i) ? formatId(value) : Number(value.toFixed(6)),
  );
  return `${kind}=${words.join()}`;
}

/** A change that cannot be written, or that would make the name too long, is left out. */
export function datModelName(id: number, changes: readonly ModelChange[] = []): string {
  let name = formatId(id);
  for (const word of changes.map(formatChange))
    if (CHANGE.test(word) && name.length + word.length < MODEL_NAME_LENGTH_MAX) name += ` ${word}`;
  return name;
}

/** The last id that is given for this, if any. */
export function changedId(kind: 'motions' | 'sounds' | 'palette', changes: readonly ModelChange[] = []): number {
  return changes.findLast((change) => change[0] === kind)?.[1] ?? 0;
}
