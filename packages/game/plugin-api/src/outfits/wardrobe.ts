// One world's catalogue of what can be worn.
import { nearestNames } from '@portalspace/common';
import { check, type Instance, type Owner, Registry } from '@portalspace/plugin-host';
import type { OutfitItem } from '@portalspace/sdk';
import { model as modelValue } from '@portalspace/sdk/values';
import { type Attire, BUNDLED_WARDROBE, OUTFIT_SLOTS, SPECIAL_ITEMS, type WardrobeItem } from '@portalspace/space';
import { z } from 'zod';
import type { Models } from '../assets/models.ts';
import { NO_STYLE, restyle, type Style, type StyleNeeds } from '../entities/style.ts';
import { label, name as nameSchema } from '../schemas.ts';
import { schemaOf } from '../value-schemas.ts';

/** All are sent to a player who opens the character screen, and each one's file is kept compiled. */
export const ITEMS_MAX = 256;
/** The server acts on these by themselves, and a body changes only how someone looks. */
const NOT_FOR_BODIES = ['model', 'outfit', 'animationTree', 'hidden', 'tags', 'prompt', 'reach'];

/** Its `model` is as the plugin named it. */
export interface StockedItem extends WardrobeItem {
  locked?: boolean;
  /** Its model, with a body's traits. */
  style: Style;
}

const labelOf = (name: string): string => name[0].toUpperCase() + name.slice(1).replace(/[-_]/g, ' ');

const BUNDLED: ReadonlyMap<string, StockedItem> = new Map(
  OUTFIT_SLOTS.flatMap((slot) =>
    BUNDLED_WARDROBE[slot].map((name) => [name, { name, slot, label: labelOf(name), style: NO_STYLE }] as const),
  ),
);

const itemName = z
  .string()
  .regex(/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_-]{0,63}$/u, 'expected up to 64 letters, digits, - or _')
  .refine((name) => !Object.hasOwn(SPECIAL_ITEMS, name), 'none, usual and upload have meanings of their own');

const itemSchema = z
  .strictObject({
    slot: z.enum(OUTFIT_SLOTS),
    label: label.optional(),
    model: schemaOf(modelValue).optional(),
    nodes: z.array(nameSchema).min(1).max(16).optional(),
    bodies: z.array(itemName).min(1).max(64).optional(),
    traits: z.record(z.string(), z.unknown()).optional(),
    locked: z.boolean().optional(),
  })
  .refine(({ model, nodes }) => (model === undefined) !== (nodes === undefined), 'give either a model or nodes')
  .refine(({ nodes, bodies }) => !nodes || bodies, 'nodes need the bodies that have them')
  .refine(({ slot, bodies }) => slot !== 'body' || !bodies, 'a body is a model, and has neither nodes nor bodies')
  .refine(({ slot, traits }) => slot === 'body' || !traits, 'only a body has traits')
  .refine(
    ({ traits = {} }) => !NOT_FOR_BODIES.some((trait) => trait in traits),
    `a body's traits cannot include ${NOT_FOR_BODIES.join(', ')}`,
  );

export class Wardrobe {
  readonly #needs: Omit<StyleNeeds, 'wardrobe'> & { models: Models };
  readonly #registry = new Registry<StockedItem>((name) => `The outfit item ${name}`);

  constructor(needs: Omit<StyleNeeds, 'wardrobe'> & { models: Models }) {
    this.#needs = needs;
  }

  add(owner: Owner, name: string, given: OutfitItem): () => void {
    check(itemName, name, "An item's name");
    const { traits, ...item } = check(itemSchema, given, name);
    if (this.#registry.size >= ITEMS_MAX && !this.#registry.get(name))
      throw new RangeError(`A world's plugins may add ${ITEMS_MAX} outfit items, and this one's have.`);
    const needs = { ...this.#needs, wardrobe: this };
    const style = restyle(needs, owner.plugin, 'spawned', NO_STYLE, { ...traits, model: item.model });
    return this.#registry.add(owner, name, { ...item, name, label: item.label ?? labelOf(name), style });
  }

  /** A plugin that is starting finds its own too. */
  find(name: string, asker?: Instance): StockedItem | undefined {
    return this.#registry.get(name, asker)?.item ?? BUNDLED.get(name);
  }

  /** The bundled ones first. */
  list(): StockedItem[] {
    return [...[...BUNDLED.values()].filter(({ name }) => !this.#registry.get(name)), ...this.#added()];
  }

  /** A body's traits, with the nodes that items stand for hidden unless they are `shown`. */
  traitsOf({ name, style }: StockedItem, shown: readonly string[]): Style['checked'] {
    const optional = this.#added().flatMap(({ bodies, nodes = [] }) => (bodies?.includes(name) ? nodes : []));
    if (optional.length === 0) return style.checked;
    const nodes = Object.fromEntries(optional.map((node) => [node, shown.includes(node)]));
    return { ...style.checked, nodes: { ...style.checked.nodes, ...nodes } };
  }

  /** As a page is told of it: its model has the name that it is served under. */
  describe(item: StockedItem): WardrobeItem {
    const { name, slot, label: text, model, nodes, bodies, style } = item;
    const served = model && this.#needs.models.currentName(model, this.traitsOf(item, []));
    const { scale, facing } = style.checked;
    return { name, slot, label: text, model: served, nodes, bodies, scale, facing };
  }

  /** Keeps the items' files open, though nobody may be wearing them. What it returns changes with any item or file. */
  review(): string {
    const { models } = this.#needs;
    const added = this.#added();
    const files = added.flatMap(({ style: { checked } }) => [checked.model ?? [], checked.clips ?? []].flat());
    for (const { nodes = [], bodies = [] } of added) {
      for (const body of bodies.flatMap((name) => this.find(name)?.model ?? []))
        for (const node of nodes) models.warnIfLacking(body, 'node', node);
    }
    return JSON.stringify(added.length > 0 ? [added, files.map((file) => models.lend(file))] : []);
  }

  /** Throws for an outfit that a plugin cannot give. */
  check(attire: Attire, plugin: Instance): void {
    const fault = this.faultIn(attire, (name) => this.find(name, plugin));
    if (fault) throw new Error(fault);
  }

  /** Why an outfit cannot be worn, if it names what is not there. */
  faultIn(attire: Attire, find: (name: string) => WardrobeItem | undefined): string | undefined {
    for (const slot of OUTFIT_SLOTS) {
      const name = attire[slot];
      const empty = slot === 'body' ? SPECIAL_ITEMS.usual : SPECIAL_ITEMS.none;
      if (name === undefined || name === empty || find(name)?.slot === slot) continue;
      const known = [empty, ...this.list().flatMap((item) => (item.slot === slot && find(item.name) ? item.name : []))];
      const nearest = nearestNames(name, known);
      const advice = nearest.length > 0 ? `Did you mean ${nearest.join(' or ')}?` : `There are ${known.join(', ')}.`;
      return `There is no ${JSON.stringify(name)} for the ${slot}. ${advice}`;
    }
    return undefined;
  }

  #added(): StockedItem[] {
    return this.#registry.size > 0 ? this.#registry.list().map(({ item }) => item) : [];
  }
}
