import {
  BRUSH_METERS_MAX,
  type BuildOrder,
  type BuiltPlacement,
  GROUP_SIZE_MAX,
  type PrefabPiece,
  SCALE_RANGE,
  SCRIPT_LANGUAGES,
  SCRIPT_LENGTH_MAX,
} from '@portalspace/protocol';
import { CELLS_PER_SIDE, CHUNK_KEY_MAX, MODEL_NAME_LENGTH_MAX, WORLD_REACH_METERS } from '@portalspace/space';
import { z } from 'zod';
import { WORK_KINDS } from './kinds.ts';

/** Of the saved rows and of the exported file. A later release must go on reading every earlier one. */
export const EDITS_VERSION = 3;
/** What has no work is written as this, and what has no script either as the next, so that earlier releases read them. */
export const WORKLESS_VERSION = 2;
export const SCRIPTLESS_VERSION = 1;
export const EDITS_FORMAT = 'portalspace-edits';
/** Room for a long speech. */
const BLUEPRINT_BYTES_MAX = 8192;

const meters = z.number().min(-100_000).max(100_000);
/** An x or a y in the world. */
const coordinate = z.number().min(-WORLD_REACH_METERS).max(WORLD_REACH_METERS);
const key = z.string().min(1).max(128);
const heading = z.number().min(-360).max(360).optional();
const bits = (count: number): z.ZodInt =>
  z
    .int()
    .min(0)
    .max(2 ** count - 1);

const prefabName = z
  .string()
  .trim()
  .min(1)
  .max(64)
  .refine((name) => name.isWellFormed() && !/\p{Cc}/u.test(name), 'a name must be one line of text');

export const workKey = z
  .string()
  .regex(/^[\w:.,-]{1,64}$/, 'a key is up to 64 letters, digits and the marks _ : . , -');
export const workKind = z.enum(Object.keys(WORK_KINDS));

const scriptText = {
  language: z.enum(SCRIPT_LANGUAGES),
  code: z
    .string()
    .max(SCRIPT_LENGTH_MAX, `a script may have ${SCRIPT_LENGTH_MAX} characters`)
    .refine((code) => code.isWellFormed(), 'a script must be text'),
};
export const scriptSchema = z.strictObject({ ...scriptText, author: key.optional(), savedAt: key.optional() });

export const holderSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('world') }),
  z.object({ kind: z.literal('prefab'), name: prefabName }),
  z.object({ kind: z.literal('thing'), key, chunk: z.int().min(0).max(CHUNK_KEY_MAX) }),
]);

const blueprint = {
  script: scriptSchema.optional(),
  archetype: key,
  props: z.record(z.string(), z.unknown()).optional(),
  traits: z
    .looseObject({
      model: z.string().max(MODEL_NAME_LENGTH_MAX).optional(),
      name: z.string().max(256).optional(),
      scale: z.number().min(SCALE_RANGE.min).max(SCALE_RANGE.max).optional(),
      rotation: z.strictObject({ w: z.number(), x: z.number(), y: z.number(), z: z.number() }).optional(),
    })
    .optional(),
};

function isSmall(value: object): boolean {
  try {
    return Buffer.byteLength(JSON.stringify({ ...value, script: undefined })) <= BLUEPRINT_BYTES_MAX;
  } catch {
    return false; // nested too deeply, or, from YAML, in itself
  }
}
const TOO_LARGE = `a placement may have ${BLUEPRINT_BYTES_MAX} bytes with all its properties`;

const placementSchema: z.ZodType<BuiltPlacement> = z
  .strictObject({
    key,
    ...blueprint,
    part: z.strictObject({ prefab: prefabName, copy: key, piece: z.int().min(0).max(GROUP_SIZE_MAX) }).optional(),
    position: z.strictObject({ x: coordinate, y: coordinate, z: meters.optional(), cell: bits(32), heading }),
  })
  .refine(isSmall, TOO_LARGE);

const pieceSchema: z.ZodType<PrefabPiece> = z
  .strictObject({ ...blueprint, offset: z.strictObject({ x: meters, y: meters, z: meters.optional(), heading }) })
  .refine(isSmall, TOO_LARGE);

const pieces = z.array(pieceSchema).min(1).max(GROUP_SIZE_MAX);

/** It is only compared with what is there, which an import may have made larger than a builder could. */
const seenPlacement = z.looseObject({ key, position: z.looseObject({ x: coordinate, y: coordinate, cell: bits(32) }) });

export const orderSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('place'),
    changes: z
      .array(z.object({ before: seenPlacement.optional(), after: placementSchema.optional() }))
      .min(1)
      .max(GROUP_SIZE_MAX),
  }),
  z.object({
    type: z.literal('dab'),
    stroke: key,
    x: coordinate,
    y: coordinate,
    radius: z.number().min(0).max(BRUSH_METERS_MAX),
    brush: z.discriminatedUnion('tool', [
      z.object({ tool: z.enum(['raise', 'flatten']), meters }),
      z.object({ tool: z.enum(['smooth', 'restore']) }),
      z.object({ tool: z.literal('paint'), type: bits(5), scenery: bits(5).optional() }),
      z.object({ tool: z.literal('road'), laid: z.boolean() }),
    ]),
  }),
  z.object({ type: z.literal('prefab'), name: prefabName, pieces: pieces.optional() }),
  z.object({
    type: z.literal('script'),
    holder: holderSchema,
    before: z.object(scriptText).optional(),
    after: z.object(scriptText).optional(),
  }),
  z.object({
    type: z.literal('work'),
    kind: workKind,
    key: workKey,
    before: z.looseObject({}).optional(),
    after: z.looseObject({}).optional(),
  }),
  z.object({ type: z.enum(['undo', 'redo']) }),
]) as z.ZodType<BuildOrder>;

const vertexAxis = z
  .int()
  .min(0)
  .max(CELLS_PER_SIDE - 1);

/** One chunk's edits. A vertex on its north or east border belongs to the neighbour, so seams cannot open. */
export const sheetSchema = z.strictObject({
  landblock: z.int().min(0).max(CHUNK_KEY_MAX),
  ground: z
    .array(
      z.strictObject({
        vertex: z.tuple([vertexAxis, vertexAxis]),
        height: bits(8).optional(),
        type: bits(5).optional(),
        road: bits(2).optional(),
        scenery: bits(5).optional(),
      }),
    )
    .nullish(),
  placements: z.array(placementSchema).nullish(),
  removed: z.array(key).nullish(),
});
export type Sheet = z.infer<typeof sheetSchema>;

export const prefabSchema = z.strictObject({ name: prefabName, pieces, script: scriptSchema.optional() });
export type Prefab = z.infer<typeof prefabSchema>;
