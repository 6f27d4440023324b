// What each weenie becomes: an archetype, with its props and traits.
import { bundledModelName, clamp } from '@portalspace/space';
import type { Events } from './events.ts';
import { type Closet, type Look, lookOf } from './looks.ts';
import { isLiving, isPassable, isUsable, type Role, roleOf, temperOf } from './roles.ts';
import { speechOf } from './speech.ts';
import { rounded } from './spot.ts';
import { type Weenie, WeenieType } from './weenies.ts';

export interface Thing {
  archetype: 'creature' | 'npc' | 'door' | 'portal' | 'chest' | 'switch' | 'trigger' | 'prop';
  props: Record<string, unknown>;
  traits: { model?: string; name: string; scale?: number; prompt?: string; plate?: object; hidden?: boolean };
  /** How near a player has to come to touch it, if its model tells. */
  radius: number | undefined;
}

/** What the data names, and the dats or the data lack. */
export interface Gaps {
  /** By model id: the name of one thing that has it. */
  models: Map<number, string>;
  weenies: Set<number>;
  /** The keys of the generators that would make more than the limit. */
  overflowing: Set<string>;
}

const ARCHETYPES = {
  monster: 'creature',
  person: 'npc',
  door: 'door',
  portal: 'portal',
  unseenPortal: 'trigger',
  chest: 'chest',
  scenery: 'prop',
  unseen: 'trigger',
} as const satisfies Record<Role, Thing['archetype']>;

/** The bundled models that stand in for those that the dats lack. */
const PLACEHOLDERS: Partial<Record<number, string>> = {
  [WeenieType.door]: 'door',
  [WeenieType.portal]: 'portal',
  [WeenieType.housePortal]: 'portal',
  [WeenieType.chest]: 'chest',
  [WeenieType.storage]: 'chest',
  [WeenieType.switch]: 'lever',
};
const BODY_RADIUS_METERS = 0.5;
const TOUCH_METERS_MAX = 200;

function placeholderOf(weenie: Weenie, role: Role): string {
  const figure = isLiving(weenie) && !weenie.looksLikeObject ? 'villager' : 'signpost';
  return bundledModelName(role === 'monster' ? 'slime' : (PLACEHOLDERS[weenie.type] ?? figure));
}

/** What it says when it is used, or what is written in it, or else its description. */
function textOf(weenie: Weenie, events: Events): string | undefined {
  const { unselectable, pages = [], description, summary } = weenie;
  if (unselectable) return undefined;
  const written = pages.toSorted(([a], [b]) => a - b).map(([, text]) => text.trim());
  const speech = isUsable(weenie) && speechOf(weenie, events);
  return speech || written.filter(Boolean).join('\n\n') || description || summary || undefined;
}

function propsOf(weenie: Weenie, role: Role, look: Look | undefined, events: Events): Thing['props'] {
  const { resetSeconds = 0, startsOpen } = weenie;
  if (role === 'monster') return { temper: temperOf(weenie) };
  if (role === 'person') return { text: speechOf(weenie, events) || undefined };
  if (role === 'door')
    return { ...(resetSeconds > 0 && { closeSeconds: resetSeconds }), ...(startsOpen && { startsOpen: true }) };
  if (role !== 'scenery') return {};
  return { solid: Boolean(look?.hasShape) && !isPassable(weenie), text: textOf(weenie, events) };
}

/** Returns a function that gives what a weenie becomes. One that is not to be seen becomes a trigger that does nothing. */
export function createThings(closet: Closet, events: Events, gaps: Gaps): (weenie: Weenie) => Promise<Thing> {
  const things = new WeakMap<Weenie, Thing>();

  async function make(weenie: Weenie): Promise<Thing> {
    const { name = '', scale: given = 1, setup = 0 } = weenie;
    const role = roleOf(weenie);
    const archetype = ARCHETYPES[role];
    const look = await lookOf(weenie, closet);
    const scale = given > 0 ? clamp(given, 0.001, 1000) : 1;
    const radius = look?.radius && rounded(Math.min(TOUCH_METERS_MAX, scale * look.radius + BODY_RADIUS_METERS), 2);
    const props = propsOf(weenie, role, look, events);
    if (archetype === 'trigger') return { archetype, props, traits: { name }, radius };

    if (!look && setup !== 0 && !gaps.models.has(setup)) gaps.models.set(setup, name);
    const traits: Thing['traits'] = { model: look?.model ?? placeholderOf(weenie, role), name };
    if (scale !== 1) traits.scale = scale;
    if (role === 'scenery' && props.text) traits.prompt = `${weenie.pages ? 'Read' : 'Look at'} ${name}`;
    if (role === 'scenery' && isLiving(weenie) && !weenie.looksLikeObject) traits.plate = {};
    return { archetype, props, traits, radius };
  }

  return async (weenie) => {
    if (!things.has(weenie)) things.set(weenie, await make(weenie));
    return things.get(weenie)!;
  };
}
