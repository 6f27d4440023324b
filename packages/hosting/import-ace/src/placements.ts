// Turns a landblock's inhabitants into placements.
import type { StoredPlacement } from '@portalspace/runtime';
import { combineRotations, type Quat, rotationOfHeading } from '@portalspace/space';
import { type Links, readLinks } from './links.ts';
import { GENERATED_MAX, type Inhabitant } from './population.ts';
import { isUsable, roleOf } from './roles.ts';
import { headingOf, placeOf, rounded, type Spot } from './spot.ts';
import type { Thing } from './things.ts';
import { type Weenie, WeenieType } from './weenies.ts';

export interface Furnisher {
  thingOf(weenie: Weenie): Promise<Thing>;
  /** By the guid of a house's portal. */
  houseDestinations: ReadonlyMap<number, Spot>;
}

/** A respawn sooner than this would make a creature seem not to die. */
const RESPAWN_SECONDS_MIN = 10;
const SPAWN_METERS_MAX = 1000;
/** ACE's default, which a door with a channel has to be told. */
const DOOR_RESET_SECONDS = 30;

/** What is left of a rotation once its heading is taken out. Nothing, for a thing that stands upright. */
function tiltOf(spot: Spot): Quat | undefined {
  const tilt = combineRotations(rotationOfHeading(-headingOf(spot)), spot.rotation);
  const [w, x, y, z] = [tilt.w, tilt.x, tilt.y, tilt.z].map((part) => rounded(part, 4));
  return x === 0 && y === 0 && z === 0 ? undefined : { w, x, y, z };
}

function placeSpawner({ key, spot, brood }: Inhabitant, { archetype, props, traits }: Thing): StoredPlacement {
  const count = Math.min(GENERATED_MAX, brood?.count ?? 1);
  const radius = Math.min(SPAWN_METERS_MAX, brood?.radius ?? 0);
  const respawnSeconds = brood?.respawnSeconds ? Math.max(RESPAWN_SECONDS_MIN, brood.respawnSeconds) : undefined;
  const all = { archetype, count, radius, respawnSeconds, ...props, ...traits };
  return { key, archetype: 'spawner', position: placeOf(spot), props: all };
}

function ownDestinationOf({
  weenie: { destination, relativeDestination: offset },
  spot,
}: Inhabitant): Spot | undefined {
  return destination ?? (offset && { ...spot, x: spot.x + offset.x, y: spot.y + offset.y, z: spot.z + offset.z });
}

/** A portal that leads nowhere only stands there. */
function aim(thing: Thing, destination: Spot | undefined): Thing | undefined {
  const isSeen = thing.archetype === 'portal';
  if (!destination) return isSeen ? { ...thing, archetype: 'prop', props: { solid: false } } : undefined;
  return { ...thing, props: { to: placeOf(destination), ...(!isSeen && { radius: thing.radius }) } };
}

/** There are no keys or quests, so a door is locked only if something that is imported opens it. */
function wire(thing: Thing, one: Inhabitant, channel: string, { worked }: Links): Thing {
  const { weenie } = one;
  if (weenie.type === WeenieType.switch)
    return {
      ...thing,
      archetype: 'switch',
      props: { channel },
      traits: { ...thing.traits, prompt: `Use ${thing.traits.name}` },
    };
  if (weenie.type === WeenieType.pressurePlate) {
    const traits = { ...thing.traits, prompt: undefined, hidden: roleOf(weenie) === 'unseen' };
    return { ...thing, archetype: 'trigger', props: { channel, latches: true, radius: thing.radius }, traits };
  }
  const locked = worked.has(one) && Boolean(!isUsable(weenie) || weenie.locked || weenie.startsLocked);
  return { ...thing, props: { closeSeconds: DOOR_RESET_SECONDS, ...thing.props, channel, locked } };
}

export async function placementsOf(inhabitants: Inhabitant[], furnisher: Furnisher): Promise<StoredPlacement[]> {
  const links = readLinks(inhabitants);
  const placements: StoredPlacement[] = [];
  for (const one of inhabitants) {
    const { key, weenie, spot, row } = one;
    const [role, channel] = [roleOf(weenie), links.channels.get(one)];
    if (role === 'unseen' && !channel) continue;
    let thing: Thing | undefined = await furnisher.thingOf(weenie);
    if (role === 'monster') {
      placements.push(placeSpawner(one, thing));
      continue;
    }
    if (channel) thing = wire(thing, one, channel, links);
    else if (role === 'portal' || role === 'unseenPortal') {
      const linked = links.destinations.get(one) ?? (row && furnisher.houseDestinations.get(row.guid));
      thing = aim(thing, linked ?? ownDestinationOf(one));
    }
    if (!thing) continue;
    const { archetype, props, traits } = thing;
    placements.push({ key, archetype, position: placeOf(spot), props, traits: { ...traits, rotation: tiltOf(spot) } });
  }
  return placements;
}
