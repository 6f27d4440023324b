import { between, check, color, type Instance, label, name, point } from '@portalspace/plugin-host';
import type { Look } from '@portalspace/protocol';
import type { EntityTraits, PlayerTraits } from '@portalspace/sdk';
import type { Appearance } from '@portalspace/sim';
import {
  combineRotations,
  MODEL_NAME_LENGTH_MAX,
  NAMED_MOTIONS,
  NO_ROTATION,
  normalizeRotation,
  resolveModelName,
  rotationOfHeading,
  variantModelName,
} from '@portalspace/space';
import { z } from 'zod';
import type { Core } from '../core.ts';
import { particlesSchema, readSound, type WireSound } from '../ui/senses.ts';

const MODEL = /^(?:0x0[12][\da-f]{6}(?: .+)?|bundled:.+|plugin:[^/]+\/.+)$/i;
const PLUGIN_MODEL_LENGTH_MAX = 4000;
const REACH_METERS = 3;
const side = between(0.01, 256);

const shared = {
  model: z
    .string()
    .max(MODEL_NAME_LENGTH_MAX)
    .regex(MODEL, 'expected 0x02000001, bundled:NAME or plugin:NAME/FILE.glb')
    .refine(
      (model) => !/^0x/i.test(model) || resolveModelName(model, new Map()),
      'after the id, expected changes such as wear=0x10000001,4,0.5',
    ),
  scale: between(0.001, 1000),
  facing: between(-360, 360),
  nodes: z.record(name, z.boolean()),
  motions: z.partialRecord(z.enum(NAMED_MOTIONS), name.optional(), {
    error: (issue) => (issue.code === 'invalid_type' ? undefined : `the motions are ${NAMED_MOTIONS.join(', ')}`),
  }),
  tint: color,
  plate: z.union(
    [
      z.literal(false).transform(() => ({ hidden: true })),
      z.strictObject({
        text: label.optional(),
        color: color.optional(),
        bar: z
          .number()
          .transform((bar) => Math.min(1, Math.max(0, bar)))
          .optional(),
      }),
    ],
    'expected false, or any of text, color and bar',
  ),
  animation: name,
  glow: z.strictObject({ color, radius: between(0, 100).default(1.5) }),
  particles: particlesSchema,
  sound: z.custom<WireSound>(),
  prompt: label,
  reach: between(0, 100),
  hidden: z.boolean(),
  tags: z.array(name).max(64),
};

const SCHEMAS = {
  player: { ...shared, speed: between(0, 10), frozen: z.boolean(), flying: z.boolean() },
  spawned: {
    ...shared,
    name: label,
    rotation: z.object({ w: z.number(), x: z.number(), y: z.number(), z: z.number() }).transform(normalizeRotation),
    solid: z.union(
      [z.boolean(), z.strictObject({ width: side, depth: side, height: side })],
      'expected true, false, or a width, depth and height',
    ),
    attachment: z
      .strictObject({
        to: z.object({ id: z.number(), kind: z.enum(['player', 'spawned']) }),
        offset: point.default({ x: 0, y: 0, z: 0 }),
        part: z.union([z.int().min(0).max(0xffff), name], "expected a part's number or a node's name").optional(),
      })
      .transform(({ to, offset, part }) => ({
        entityId: to.id,
        ...offset,
        ...(typeof part === 'string' ? { node: part } : { part }),
      })),
  },
};

type Schemas = (typeof SCHEMAS)['player'] & (typeof SCHEMAS)['spawned'];

/** Traits as a plugin gave them, and as they were checked and converted. */
export interface Style {
  given: EntityTraits & PlayerTraits;
  checked: { [Name in keyof Schemas]?: z.output<Schemas[Name]> };
}

export const NO_STYLE: Style = { given: {}, checked: {} };

function checkBundled({ engine }: Core, model: string): void {
  const known = engine.world.bundledModels;
  if (!known || !/^bundled:/i.test(model) || known.has(model.replace(/^bundled:/, ''))) return;
  throw new Error(`There is no model ${model}. The bundled ones are ${[...known.keys()].join(', ')}.`);
}

/** A plugin's model is sent under one name with its variant and its revision. */
function checkNameLength({ model = '', nodes, motions }: Style['checked']): void {
  if (/^plugin:/i.test(model) && variantModelName(model, { nodes, motions }).length > PLUGIN_MODEL_LENGTH_MAX)
    throw new RangeError(
      `model, nodes and motions may come to ${PLUGIN_MODEL_LENGTH_MAX} characters of JSON. Hide a parent in place of its children.`,
    );
}

/** `style` with these traits changed. A sound file is looked for in the folder of `plugin`. */
export function restyle(core: Core, plugin: Instance, kind: keyof typeof SCHEMAS, style: Style, traits: object): Style {
  const schemas: Record<string, z.ZodType> = SCHEMAS[kind];
  const given: Record<string, unknown> = { ...style.given };
  const checked: Record<string, unknown> = { ...style.checked };
  for (const [key, value] of Object.entries(traits)) {
    if (!Object.hasOwn(schemas, key))
      throw new TypeError(`There is no trait "${key}". The traits are ${Object.keys(schemas).join(', ')}.`);
    if (value === undefined) {
      delete given[key];
      delete checked[key];
      continue;
    }
    given[key] = value;
    checked[key] = key === 'sound' ? readSound(value, core.sounds, plugin) : check(schemas[key], value, key);
    if (key !== 'model') continue;
    checkBundled(core, value as string);
    core.models.prepare(value as string);
  }
  if ('model' in traits || 'nodes' in traits || 'motions' in traits) checkNameLength(checked);
  return { given: Object.freeze(given), checked };
}

export function appearanceOf({ checked }: Style, fallback: { name: string; model: string }): Appearance {
  const { name = fallback.name, model = fallback.model, scale = 1, rotation: given = NO_ROTATION, facing } = checked;
  const rotation = facing ? combineRotations(given, rotationOfHeading(-facing)) : given;
  const { tint, plate, animation, glow, particles, sound, attachment, prompt, reach = REACH_METERS, solid } = checked;
  const look: Look = { tint, plate, animation, glow, particles, sound, attachment };
  if (prompt !== undefined) look.prompt = { text: prompt, reach };
  if (solid) look.solid = solid === true ? {} : { box: solid };
  return { name, model, scale, rotation, ...(Object.values(look).some((part) => part !== undefined) ? { look } : {}) };
}

/** Logs each clip and node that the traits name, and that the model or its carrier's lacks. */
export function warnOfUnknownNames({ models }: Core, model: string, { given, checked }: Style): void {
  const { animation, motions = {}, nodes = {}, attachment } = checked;
  if (animation !== undefined) models.warnIfLacking(model, 'motion', animation);
  for (const clip of Object.values(motions)) if (clip !== undefined) models.warnIfLacking(model, 'clip', clip);
  for (const node of Object.keys(nodes)) models.warnIfLacking(model, 'node', node);
  if (attachment && 'node' in attachment) models.warnIfLacking(given.attachment!.to.model, 'node', attachment.node);
}

export const reachOf = ({ checked }: Style): number => checked.reach ?? REACH_METERS;
