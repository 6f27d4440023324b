// What links mean between things that are not generators: levers and plates work doors, and markers aim portals.
import { type Inhabitant, keyOf } from './population.ts';
import { isLinkSpot, isUsable, roleOf } from './roles.ts';
import type { Spot } from './spot.ts';
import { WeenieType } from './weenies.ts';

export interface Links {
  /** The channel of each door, lever and plate that works with another. */
  channels: Map<Inhabitant, string>;
  /** The doors that something else opens. */
  worked: Set<Inhabitant>;
  /** Where each portal leads that has a link spot. */
  destinations: Map<Inhabitant, Spot>;
}

/** These are set off by their linked children, and pass that on. */
const RELAYS = new Set<number>([WeenieType.door, WeenieType.switch, WeenieType.pressurePlate]);

const isRelay = ({ weenie }: Inhabitant): boolean => RELAYS.has(weenie.type) && weenie.active !== 0;
const isDoor = ({ weenie }: Inhabitant): boolean => roleOf(weenie) === 'door';
const isInReach = ({ weenie }: Inhabitant): boolean =>
  weenie.type === WeenieType.pressurePlate || (isUsable(weenie) && roleOf(weenie) !== 'unseen');

export function readLinks(inhabitants: Inhabitant[]): Links {
  const byGuid = new Map(inhabitants.flatMap((one) => (one.row ? [[one.row.guid, one]] : [])));
  const parentsOf = ({ row }: Inhabitant): Inhabitant[] => row?.parents.flatMap((guid) => byGuid.get(guid) ?? []) ?? [];
  const targetOf = (one: Inhabitant): Inhabitant | undefined =>
    parentsOf(one).findLast(({ weenie }) => RELAYS.has(weenie.type) && !weenie.profiles) ??
    byGuid.get(one.weenie.activates ?? 0);

  /** All that it sets off, in turn. */
  function chainOf(first: Inhabitant): Inhabitant[] {
    const chain = [first];
    for (let next = targetOf(first); next && isRelay(next) && !chain.includes(next); next = targetOf(next))
      chain.push(next);
    return chain.slice(1);
  }

  const links: Links = { channels: new Map(), worked: new Set(), destinations: new Map() };
  for (const one of inhabitants) {
    if (isLinkSpot(one.weenie))
      for (const parent of parentsOf(one))
        if (parent.weenie.type === WeenieType.portal) links.destinations.set(parent, one.spot);
    const doors = isRelay(one) && isInReach(one) ? chainOf(one).filter(isDoor) : [];
    for (const member of doors.length > 0 ? [one, ...doors] : [])
      links.channels.set(member, keyOf(doors.at(-1)!.row!.guid));
    for (const door of doors) links.worked.add(door);
  }
  return links;
}
