import { type Instance, messageOf, type Runner } from '@portalspace/plugin-host';
import { type Blueprint, type BuildField, type PlacementLook, startingProps } from '@portalspace/protocol';
import type { Field, Fields } from '@portalspace/sdk';
import type { Models } from '../assets/models.ts';
import { expandField } from '../fields/fields.ts';
import type { Choices } from './choices.ts';
import type { Spawner } from './spawner.ts';
import { optionsOf, PLAIN_ARCHETYPE, type StoredPlacements } from './stored.ts';

const PLAIN_FIELDS: Fields = { solid: { type: 'boolean', default: true, help: 'Blocks the way' } };
const NOWHERE = { x: 0, y: 0, z: 0, cell: 0 };

function describeField(given: Field): BuildField {
  const field = expandField(given);
  if (field.type === 'list') return { ...field, of: describeField(field.of) };
  return field.type === 'group' ? { ...field, of: describeFields(field.of) } : field;
}

const describeFields = (fields: Fields): Record<string, BuildField> =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, describeField(field)]));

interface Needs {
  runner: Runner;
  models: Models;
  spawner: Spawner;
  stored: StoredPlacements;
  choices: Choices;
}

/** What builders can place, and what would become of it. Call between ticks. */
export class Catalogue {
  readonly choices: Choices;
  readonly #needs: Needs;
  readonly #spawner: Spawner;
  readonly #stored: StoredPlacements;
  readonly #running: () => Instance[];

  constructor(needs: Needs, running: () => Instance[]) {
    this.#needs = needs;
    this.#spawner = needs.spawner;
    this.#stored = needs.stored;
    this.#running = running;
    this.choices = needs.choices;
  }

  /** By name. The plain one is always among them. */
  get archetypes(): { name: string; fields: Record<string, BuildField>; look: PlacementLook }[] {
    const known = new Map(this.#spawner.archetypes.list().map(({ name, item }) => [name, item.definition]));
    if (!known.has(PLAIN_ARCHETYPE)) known.set(PLAIN_ARCHETYPE, { props: PLAIN_FIELDS });
    return [...known].map(([name, { props = {} }]) => {
      const fields = describeFields(props);
      return { name, fields, look: this.lookOf({ archetype: name, props: startingProps(fields, '0,0') }) };
    });
  }

  /** The model files in the folders of the plugins that run. */
  listPluginModels(): Promise<string[]> {
    return this.#needs.models.list(this.#running());
  }

  /** The name under which a client can fetch a model that perhaps no entity has. Nothing if it leads nowhere. */
  nameToFetch(model: string): string | undefined {
    try {
      return this.#needs.models.lend(model);
    } catch {
      return undefined;
    }
  }

  /** Why a builder cannot have it. It may go on naming what the `earlier` one named, whose plugin may only be away. */
  faultIn(blueprint: Blueprint, earlier?: Blueprint): string | undefined {
    const { problem, unknowns } = this.lookOf(blueprint);
    if (problem !== undefined || !unknowns) return problem;
    const kept = (earlier && this.lookOf(earlier).unknowns) ?? [];
    const fresh = unknowns.find(({ fault }) => !kept.some((other) => other.fault === fault));
    return fresh && `${fresh.path}: ${fresh.fault}`;
  }

  /** Runs the checks that bringing it to life would, and changes nothing. */
  lookOf(blueprint: Blueprint): PlacementLook {
    const known = this.#spawner.archetypes.get(blueprint.archetype);
    const { name, model, scale = 1 } = blueprint.traits ?? {};
    if (!known && model === undefined) return { name, scale, problem: `no plugin provides a ${blueprint.archetype}` };
    const owner = known?.owner ?? this.#stored.world;
    let look: PlacementLook = { name, scale, problem: 'its plugin did not answer' };
    const code = (): void => {
      try {
        const options = optionsOf({ ...blueprint, key: '', position: NOWHERE }, !known);
        const { props, style } = this.#spawner.dress(owner.plugin, options);
        const { checked } = style;
        const shown = checked.hidden ? undefined : this.nameToFetch(checked.model!);
        look = { name: checked.name, scale: checked.scale ?? 1, model: shown };
        const unknowns = this.choices.unknownsIn(known?.item.definition.props ?? {}, props);
        if (unknowns.length > 0) look.unknowns = unknowns;
      } catch (error) {
        look.problem = messageOf(error).replace(`${blueprint.archetype}'s props.`, '');
      }
    };
    this.#needs.runner.invoke({ owner, what: `the traits of a ${blueprint.archetype}`, code });
    return look;
  }
}
