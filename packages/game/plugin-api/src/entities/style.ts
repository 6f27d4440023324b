// An entity's traits together. What each one is stands in its row, in the SDK's traits.ts.
import { check, type Instance } from '@portalspace/plugin-host';
import type { EntityTraits, PlayerTraits } from '@portalspace/sdk';
import {
  type CheckedOrDefault,
  type CheckedTraits,
  EXPRESSIONS_MAX,
  type Look,
  PLAYER_TRAITS,
  SHARED_TRAITS,
  SPAWNED_TRAITS,
  type TraitName,
  type TraitRows,
  TRAITS,
} from '@portalspace/sdk/traits';
import type { Appearance } from '@portalspace/sim';
import {
  type Attire,
  combineRotations,
  isModelFile,
  NO_ROTATION,
  rotationOfHeading,
  variantModelName,
} from '@portalspace/space';
import type { z } from 'zod';
import type { Models } from '../assets/models.ts';
import type { Sounds } from '../assets/sounds.ts';
import type { Engine } from '../engine.ts';
import { readSound } from '../ui/senses.ts';
import { schemaOf } from '../value-schemas.ts';

const PLUGIN_MODEL_LENGTH_MAX = 4000;

const schemasOf = (rows: TraitRows): ReadonlyMap<string, z.ZodType> =>
  new Map(Object.entries(rows).map(([name, { value }]) => [name, schemaOf(value)]));

const SCHEMAS = {
  player: schemasOf({ ...SHARED_TRAITS, ...PLAYER_TRAITS }),
  spawned: schemasOf({ ...SHARED_TRAITS, ...SPAWNED_TRAITS }),
};
const ROWS = Object.entries(TRAITS as TraitRows);
const LOOK_ROWS = ROWS.filter(([, { wire }]) => wire);
const DEFAULTS = Object.fromEntries(
  ROWS.map(([name, { value }]) => [name, value.default === undefined ? undefined : schemaOf(value).parse(undefined)]),
);

/** Traits as a plugin gave them, and as they were checked and converted. */
export interface Style {
  given: EntityTraits & PlayerTraits;
  checked: CheckedTraits;
}

export const NO_STYLE: Style = { given: {}, checked: {} };

/** What an entity is called, and looks like, when no trait says otherwise. */
export interface Defaults {
  name: string;
  model: string;
}

/** Traits name files, which must exist. */
export interface StyleNeeds {
  engine: Pick<Engine, 'world'>;
  models: Pick<Models, 'prepare'>;
  sounds: Sounds;
  wardrobe: { check(outfit: Attire, plugin: Instance): void };
}

/** Its checked value, or else its row's default. */
export function traitOf<Name extends TraitName>({ checked }: Style, name: Name): CheckedOrDefault<Name> {
  return (checked[name] ?? DEFAULTS[name]) as CheckedOrDefault<Name>;
}

export function prepareModel({ engine, models }: Pick<StyleNeeds, 'engine' | 'models'>, model: string): void {
  const known = engine.world.bundledModels;
  if (known && /^bundled:/i.test(model) && !known.has(model.replace(/^bundled:/, '')))
    throw new Error(`There is no model ${model}. The bundled ones are ${[...known.keys()].join(', ')}.`);
  models.prepare(model);
}

function prepareClips({ models }: StyleNeeds, files: string[]): void {
  for (const file of files) {
    if (!isModelFile(file)) throw new TypeError(`clips names files, such as plugin:art/walk.glb, and ${file} is none.`);
    models.prepare(file);
  }
}

/** A plugin's model is sent under one name with its variant and its revision. */
function checkNameLength({ model = '', nodes, motions }: CheckedTraits): void {
  if (isModelFile(model) && variantModelName(model, { nodes, motions }).length > PLUGIN_MODEL_LENGTH_MAX)
    throw new RangeError(
      `model, nodes and motions may come to ${PLUGIN_MODEL_LENGTH_MAX} characters of JSON. Hide a parent in place of its children.`,
    );
}

/** `style` with these traits changed. A sound file is looked for in the folder of `plugin`. */
export function restyle(
  needs: StyleNeeds,
  plugin: Instance,
  kind: keyof typeof SCHEMAS,
  style: Style,
  traits: object,
): Style {
  const given: Record<string, unknown> = { ...style.given };
  const checked: Record<string, unknown> = { ...style.checked };
  for (const [key, value] of Object.entries(traits)) {
    const schema = SCHEMAS[kind].get(key);
    if (!schema)
      throw new TypeError(`There is no trait "${key}". The traits are ${[...SCHEMAS[kind].keys()].join(', ')}.`);
    if (value === undefined) {
      delete given[key];
      delete checked[key];
      continue;
    }
    given[key] = value;
    checked[key] = key === 'sound' ? readSound(value, needs.sounds, plugin) : check(schema, value, key);
    if (key === 'model') prepareModel(needs, value as string);
    if (key === 'outfit') needs.wardrobe.check(checked.outfit as Attire, plugin);
    if (key === 'clips') prepareClips(needs, checked.clips as string[]);
  }
  if (kind === 'spawned' && checked.outfit) checked.model ??= 'bundled:villager';
  if (Object.keys(checked.expressions ?? {}).length > EXPRESSIONS_MAX)
    throw new RangeError(`expressions may have ${EXPRESSIONS_MAX} names at once.`);
  if ('model' in traits || 'nodes' in traits || 'motions' in traits) checkNameLength(checked);
  return { given: Object.freeze(given), checked };
}

/** A player's style, from those that each context has given them, oldest first. */
export function combineStyles(styles: Style[]): Style {
  const combined: Record<string, unknown> = {};
  for (const [name, row] of ROWS) {
    if (!row.combine) continue;
    const values = styles.map(({ checked }) => checked[name as TraitName]).filter((value) => value !== undefined);
    if (values.length > 0) combined[name] = row.combine(values as never[]);
  }
  return {
    given: Object.freeze(Object.assign({}, ...styles.map(({ given }) => given), combined)),
    checked: Object.assign({}, ...styles.map(({ checked }) => checked), combined),
  };
}

function lookOf(style: Style): Look | undefined {
  const otherTrait = (name: string): unknown => traitOf(style, name as TraitName);
  let look: Record<string, unknown> | undefined;
  for (const [name, row] of LOOK_ROWS) {
    const value = otherTrait(name);
    const sent = value !== undefined && row.toWire ? row.toWire(value as never, otherTrait) : value;
    if (sent !== undefined) (look ??= {})[name] = sent;
  }
  return look;
}

export function appearanceOf(style: Style, defaults: Defaults): Appearance {
  const { name = defaults.name, model = defaults.model, rotation: given = NO_ROTATION, facing } = style.checked;
  const rotation = facing ? combineRotations(given, rotationOfHeading(-facing)) : given;
  const { body, joint } = style.checked;
  const held = joint && { ...joint, to: joint.to?.id };
  return { name, model, scale: traitOf(style, 'scale'), rotation, look: lookOf(style), body, joint: held };
}
