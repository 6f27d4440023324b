// What each weenie becomes: an archetype, with its props and traits.
import { bundledModelName, clamp } from '@portalspace/world';
import { type Closet, lookOf } from './looks.ts';
import { placeOf } from './spot.ts';
import { type Weenie, WeenieType } from './weenies.ts';

/** Each with the bundled model that stands in for one that the dats lack. */
const PLACEHOLDERS = {
  door: 'door',
  portal: 'portal',
  chest: 'chest',
  switch: 'lever',
  npc: 'villager',
  creature: 'slime',
  prop: 'signpost',
} as const;

export type Archetype = keyof typeof PLACEHOLDERS;

export interface Thing {
  archetype: Archetype;
  props: Record<string, unknown>;
  traits: { model: string; name: string; scale?: number; prompt?: string };
}

/** What the data names, and the dats or the data lack. */
export interface Gaps {
  /** By model id: the name of one thing that has it. */
  models: Map<number, string>;
  weenies: Set<number>;
}

const Physics = { passable: 0x4, notDrawn: 0x20 } as const;
const UNUSABLE = 1;
const LIVING = new Set<number>([WeenieType.creature, WeenieType.vendor, WeenieType.cow]);
const NEEDED = new Set<number>(Object.values(WeenieType));
const TEXT_LENGTH_MAX = 2000;

/** With no model, only what a player needs gets a placeholder. */
export const isHidden = ({ type, serverOnly, physics = 0, setup }: Weenie): boolean =>
  Boolean(serverOnly) || (physics & Physics.notDrawn) !== 0 || (!setup && !NEEDED.has(type));

/** One that is destroyed keeps its destination, and goes there no more. */
export const isWorkingPortal = ({ type, usable }: Weenie): boolean => type === WeenieType.portal && usable !== UNUSABLE;

function archetypeOf(weenie: Weenie): Archetype {
  const { type, looksLikeObject, attackable, targeting } = weenie;
  if (isWorkingPortal(weenie)) return 'portal';
  if (type === WeenieType.door) return 'door';
  if (type === WeenieType.chest) return 'chest';
  if (!LIVING.has(type) || looksLikeObject) return 'prop';
  return type === WeenieType.creature && (attackable ?? targeting) ? 'creature' : 'npc';
}

function textOf({ speech, description, summary, name = '' }: Weenie, speaks: boolean): string | undefined {
  const text = speech || (speaks ? undefined : description || summary);
  const filled = text?.replace(/%(?:n|mn)\b/g, () => name).replace(/%(?:s|tn)\b/g, 'traveller');
  return filled?.slice(0, TEXT_LENGTH_MAX).toWellFormed() || undefined;
}

function propsOf(archetype: Archetype, weenie: Weenie, hasShape: boolean): Thing['props'] {
  const { resetSeconds = 0, destination, passable, physics = 0 } = weenie;
  if (archetype === 'door') return resetSeconds > 0 ? { closeSeconds: resetSeconds } : {};
  if (archetype === 'portal') return { to: destination && placeOf(destination) };
  if (archetype === 'npc') return { text: textOf(weenie, true) };
  if (archetype !== 'prop') return {};
  return { solid: hasShape && !(passable ?? physics & Physics.passable), text: textOf(weenie, false) };
}

/** Returns a function that gives what a weenie becomes, or nothing if it is not to be seen. */
export function createThings(closet: Closet, gaps: Gaps): (weenie: Weenie) => Promise<Thing | undefined> {
  const things = new Map<number, Thing>();

  async function make(weenie: Weenie): Promise<Thing> {
    const { name = '', scale = 1, setup = 0 } = weenie;
    const archetype = archetypeOf(weenie);
    const look = await lookOf(weenie, closet);
    if (!look && setup !== 0 && !gaps.models.has(setup)) gaps.models.set(setup, name);
    const props = propsOf(archetype, weenie, look?.hasShape ?? false);
    const standIn =
      weenie.type === WeenieType.portal ? 'portal' : weenie.type === WeenieType.switch ? 'switch' : archetype;
    const traits: Thing['traits'] = { model: look?.model ?? bundledModelName(PLACEHOLDERS[standIn]), name };
    if (scale > 0 && scale !== 1) traits.scale = clamp(scale, 0.001, 1000);
    if (archetype === 'prop' && props.text) traits.prompt = `Look at ${name}`;
    return { archetype, props, traits };
  }

  return async (weenie) => {
    if (isHidden(weenie)) return undefined;
    if (!things.has(weenie.id)) things.set(weenie.id, await make(weenie));
    return things.get(weenie.id);
  };
}
