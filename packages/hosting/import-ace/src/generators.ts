// What a generator makes when ACE has just loaded its landblock. Where ACE would roll dice each time, the choice is made once.
import { combineRotations, rotate } from '@portalspace/space';
import { Category } from './emotes.ts';
import type { Events } from './events.ts';
import type { Spot } from './spot.ts';
import { type Profile, type Weenie, WeenieType } from './weenies.ts';

/** A generator's first profile is the pattern for its linked children. With this weenie, it makes nothing itself. */
const LINK_PLACEHOLDER = 3666;
const ALWAYS = -1;
const NO_LIMIT = -1;
const Where = { scattered: 0x2, specific: 0x4, inside: 0x8 | 0x20, treasure: 0x40 } as const;
const Schedule = { dates: 1, event: 3, night: 4 } as const;
const TURNS_ITS_BROOD = 1;
/** ACE gives up after as many. */
const ROLLS_MAX = 1000;

export const isScattered = ({ where }: Profile): boolean => !(where & Where.specific) && (where & Where.scattered) > 0;

/** The others put things into a container or a shop, or name a table of treasure in place of a weenie. */
export const isInTheOpen = ({ weenie, where }: Profile): boolean =>
  weenie !== LINK_PLACEHOLDER &&
  !(where & Where.treasure) &&
  ((where & (Where.specific | Where.scattered)) > 0 || !(where & Where.inside));

/** It is taken to be day. */
function isHeldBack(generator: Weenie, events: Events): boolean {
  const { schedule, event, startTime = 0, endTime = 0, generatorDisabled } = generator;
  if (schedule === Schedule.dates) return !events.lasts(startTime, endTime);
  if (schedule === Schedule.event && event) return events.holdsBack(event);
  return schedule === Schedule.night || Boolean(generatorDisabled);
}

/** It fills up to its first count, rolls once, or waits for an event, a date, the night, a lever or a script. */
export type Start = 'fills' | 'rolls' | 'waits';

export function startOf(generator: Weenie, isGenerated: boolean, events: Events): Start {
  const { type, event, regenerationSeconds = 0, firstDelaySeconds = 0, emotes = [] } = generator;
  if (isHeldBack(generator, events)) return 'waits';
  const isContainer = type === WeenieType.chest || type === WeenieType.container;
  if (regenerationSeconds > 0 || firstDelaySeconds > 0 || event || isContainer) return 'fills';
  const script = emotes.filter(({ category }) => category === Category.generated).flatMap(({ actions }) => actions);
  return isGenerated && script.some(({ kind }) => kind === 'generate') ? 'rolls' : 'waits';
}

/** With how many of each. `linked` are the profiles of its linked children. */
export function chooseProfiles(
  generator: Weenie,
  linked: Profile[],
  start: Start,
  random: () => number,
): Map<Profile, number> {
  const { profiles: own = [], generatedAtFirst = 0, generatedMax = 0 } = generator;
  const profiles = [...own, ...linked];
  let [atFirst, most] = [generatedAtFirst, Math.max(generatedAtFirst, generatedMax)];
  for (const { probability, count, countMax } of linked)
    if (probability === ALWAYS) [atFirst, most] = [atFirst + count, most + countMax];

  const chosen = new Map<Profile, number>();
  let made = 0;
  const roomOf = (profile: Profile): number =>
    profile.countMax === NO_LIMIT ? Infinity : profile.countMax - (chosen.get(profile) ?? 0);
  // One that wants none at first still gets the roll of its first regeneration.
  const fills = start === 'fills' && atFirst > 0;
  const isDone = (): boolean => made >= (fills ? Math.min(atFirst, most) : most);

  /** Makes all that are always made, up to the first whose share holds the roll. A full profile gives up its share. */
  function roll(): void {
    let [total, before] = [0, 0];
    const open = profiles.flatMap((profile) => {
      const { probability } = profile;
      const hasRoom = roomOf(profile) > 0;
      if (probability === ALWAYS) return hasRoom ? [{ profile, upTo: Infinity }] : [];
      if (hasRoom) total += before > probability ? probability : probability - before;
      before = probability;
      return hasRoom ? [{ profile, upTo: total }] : [];
    });
    const rolled = random() * (open.some(({ upTo }) => upTo === Infinity) ? 1 : total);
    for (const { profile, upTo } of open) {
      if (profile.weenie === LINK_PLACEHOLDER || rolled >= upTo) continue;
      const batch = profile.count === NO_LIMIT || profile.countMax === NO_LIMIT ? 1 : profile.count;
      const count = Math.min(batch, most - made, roomOf(profile));
      if (count > 0) chosen.set(profile, (chosen.get(profile) ?? 0) + count);
      made += Math.max(0, count);
      if (upTo !== Infinity || isDone()) return;
    }
  }

  const hasRoom = (): boolean => profiles.some((it) => it.weenie !== LINK_PLACEHOLDER && roomOf(it) > 0);
  for (let rolls = fills ? ROLLS_MAX : 1; rolls > 0 && !isDone() && hasRoom(); rolls--) roll();
  return chosen;
}

/** Where a profile puts what it makes, or the middle of where it scatters it. */
export function spotOf(profile: Profile, generator: Weenie, at: Spot): Spot {
  const { where, spot } = profile;
  const moved = ([east, north, up]: readonly number[]): Spot => ({
    ...at,
    x: at.x + east,
    y: at.y + north,
    z: at.z + up,
  });
  if (isScattered(profile)) return spot.cell === 0 ? moved([spot.x, spot.y, spot.z]) : at;
  if (!(where & Where.specific)) return at;
  if (spot.cell !== 0) return spot;
  const turns = generator.generatorType === TURNS_ITS_BROOD;
  const rotation = turns ? combineRotations(spot.rotation, at.rotation) : spot.rotation;
  return { ...moved(rotate(at.rotation, [spot.x, spot.y, spot.z])), rotation };
}

/** A profile rests for its delay, and is then filled at the generator's next regeneration. */
export function respawnSecondsOf(profile: Profile, { profiles = [], regenerationSeconds = 0 }: Weenie): number {
  return Math.max(profile.delaySeconds ?? profiles[0].delaySeconds ?? 0, regenerationSeconds);
}
