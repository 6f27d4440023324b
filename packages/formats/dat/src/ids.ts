/** Which file a record lives in. Ids are unique only within one: 0x01000100 is both a model and a room. */
export type DatKind = 'portal' | 'cell';

export const REGION_ID = 0x13000000;
/** The one game table that we read: what a new character may look like and wear. */
export const CHAR_GEN_ID = 0x0e000002;
/** Every dat has this record, which lists its patch numbers. */
export const ITERATION_ID = 0xffff0001;
