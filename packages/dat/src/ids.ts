/** Which file a record lives in. Ids are unique only within one: 0x01000100 is both a model and a room. */
export type DatKind = 'portal' | 'cell';

export const REGION_ID = 0x13000000;
/** The one game table that we read: what a new character may look like and wear. */
export const CHAR_GEN_ID = 0x0e000002;
/** Every dat has this record, which lists its patch numbers. */
export const ITERATION_ID = 0xffff0001;

/** As `0xA9B4FFFF`. */
export function formatId(id: number): string {
  return `0x${id.toString(16).toUpperCase().padStart(8, '0')}`;
}

/** Reads up to eight hex digits, with or without `0x`, in any case. */
export function parseId(text: string): number | undefined {
  const digits = /^(?:0x)?([0-9a-f]{1,8})$/i.exec(text.trim())?.[1];
  return digits === undefined ? undefined : Number.parseInt(digits, 16);
}
