// Works out what a generator makes. Where ACE would roll dice each time, the choice is made once.
import { combineRotations, rotate } from '@portalspace/world';
import type { Spot } from './spot.ts';
import type { Profile, Weenie } from './weenies.ts';

/** So many of one weenie, at a spot or within a radius of it. */
export interface Brood {
  weenie: Weenie;
  spot: Spot;
  count: number;
  radius: number;
  respawnSeconds: number | undefined;
}

export interface Generation {
  findWeenie(id: number): Weenie | undefined;
  random(): number;
}

/** It stands for a generator's linked children, which have rows of their own. */
const LINK_PLACEHOLDER = 3666;
/** The others put things into containers, or name a table of treasure in place of a weenie. */
const Where = { anywhere: 0, onTop: 1, scattered: 2, specific: 4 } as const;
const PLACED = new Set<number>(Object.values(Where));
/** Of the schedules, only "by day" is left on. */
const UNSCHEDULED = new Set([undefined, 0, 5]);
/** Generators make generators, some in a ring. */
const DEPTH_MAX = 4;
const BROODS_MAX = 32;
const COUNT_MAX = 32;
const RADIUS_METERS_MAX = 96;

/** It belongs to a festival, an event or the night. */
export const isSeasonal = ({ schedule, event }: Weenie): boolean => !UNSCHEDULED.has(schedule) || Boolean(event);

/** How long a generator takes to replace one of its linked children. */
export const linkDelayOf = (generator: Weenie | undefined): number | undefined =>
  generator?.profiles?.find(({ weenie }) => weenie === LINK_PLACEHOLDER)?.delaySeconds;

/** With how many of each. */
function chooseProfiles(
  { profiles = [], generatedAtFirst, generatedMax }: Weenie,
  random: () => number,
): Map<Profile, number> {
  const usable = profiles.filter(({ weenie, where }) => weenie !== LINK_PLACEHOLDER && PLACED.has(where));
  const chosen = new Map(usable.filter(({ probability }) => probability < 0).map((it) => [it, it.count]));
  const chances = usable.filter(({ probability }) => probability >= 0);
  const highest = Math.max(0, ...chances.map(({ probability }) => probability));
  const wanted = Math.min(COUNT_MAX, generatedAtFirst || generatedMax || 1);
  for (let made = [...chosen.values()].reduce((a, b) => a + b, 0); made < wanted && highest > 0;) {
    const roll = highest * random();
    const profile = chances.find(({ probability }) => roll < probability)!;
    chosen.set(profile, (chosen.get(profile) ?? 0) + profile.count);
    made += profile.count;
  }
  return chosen;
}

function spotOf({ where, spot }: Profile, generator: Spot): Spot {
  if (where !== Where.specific) return generator;
  if (spot.cell !== 0) return spot;
  const [east, north, up] = rotate(generator.rotation, [spot.x, spot.y, spot.z]);
  const rotation = combineRotations(generator.rotation, spot.rotation);
  return { cell: generator.cell, x: generator.x + east, y: generator.y + north, z: generator.z + up, rotation };
}

/** Everything that a weenie at this spot generates, and whatever those generate in turn. */
export function broodsOf(generator: Weenie, at: Spot, { findWeenie, random }: Generation): Brood[] {
  const broods: Brood[] = [];
  function generate(parent: Weenie, from: Spot, depth: number): void {
    if (isSeasonal(parent) || depth === DEPTH_MAX) return;
    for (const [profile, count] of chooseProfiles(parent, random)) {
      const weenie = findWeenie(profile.weenie);
      if (!weenie || broods.length === BROODS_MAX) continue;
      const spot = spotOf(profile, from);
      const radius = profile.where === Where.scattered ? Math.max(0, parent.generatorRadius ?? 0) : 0;
      broods.push({
        weenie,
        spot,
        count: Math.min(COUNT_MAX, count),
        radius: Math.min(RADIUS_METERS_MAX, radius),
        respawnSeconds: profile.delaySeconds ?? parent.regenerationSeconds,
      });
      // What a creature generates is its help in a fight.
      if (!weenie.attackable || weenie.serverOnly) generate(weenie, spot, depth + 1);
    }
  }
  generate(generator, at, 0);
  return broods;
}
