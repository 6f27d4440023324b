// The world's own sounds: those that models make as they move, and those of the land.
import type { WorldInfo } from '@portalspace/client';
import { chooseSound } from '@portalspace/frame';
import { clamp, lerp, type Point } from '@portalspace/space';
import type { AmbientSound } from '@portalspace/space/scene';
import { type Audible, runJob } from '@portalspace/stage';
import { metersBetween } from '../cameras/camera.ts';
import { hear, type Listener } from './hearing.ts';
import type { Speaker, Voice } from './speaker.ts';

const RANGE_METERS = 40;
/** Past this many at once, further ones are not played. A crowd's footsteps would drown all else. */
const ONCE_MAX = 12;
const REPEATED_MAX = 6;
/** The ground nearby is looked at again after this many metres. */
const STEP_METERS = 8;
const WAIT_SECONDS_MIN = 1;
/** A call of a bird or a beast comes from somewhere to one side. */
const PAN_MAX = 0.7;

/** Call the result each frame. */
export function createWorldSounds(
  world: WorldInfo,
  speaker: Speaker,
): (audible: Audible, listener: Listener, seconds: number) => void {
  let ambient: AmbientSound[] = [];
  let surveyed: Point | undefined;
  let once: Voice[] = [];
  let repeated = new Map<number, Voice>();
  let due = new Map<string, number>();

  function playOnce(soundId: number, gain: number, pan: number): void {
    const voice =
      gain > 0 && once.length < ONCE_MAX && speaker.play({ soundId }, { gain: Math.min(1, gain), pan }, false);
    if (voice) once.push(voice);
  }

  function survey({ x, y, z }: Point): void {
    const from = { x, y, z };
    if (surveyed && metersBetween(surveyed, from) < STEP_METERS) return;
    surveyed = from;
    runJob('ambience', world, x, y).then(
      (found) => surveyed === from && (ambient = found),
      () => {}, // the link failed, and the next step asks again
    );
  }

  /** Where two kinds of ground have the same sound, it plays once. */
  function keepRepeating(level: number): void {
    const gains = new Map<number, number>();
    for (const {
      chance,
      choices: [{ soundId, volume: own }],
      volume,
      share,
    } of ambient)
      if (chance === 0 && soundId) gains.set(soundId, (gains.get(soundId) ?? 0) + level * share * volume * own);
    const before = repeated;
    repeated = new Map();
    for (const [soundId, gain] of [...gains]
      .filter((it) => it[1] > 0)
      .toSorted((a, b) => b[1] - a[1])
      .slice(0, REPEATED_MAX)) {
      const voice = before.get(soundId) ?? speaker.play({ soundId }, { gain: 0, pan: 0 }, true);
      voice?.adjust({ gain: Math.min(1, gain), pan: 0 });
      if (voice) repeated.set(soundId, voice);
    }
    for (const [soundId, voice] of before) if (!repeated.has(soundId)) voice.stop();
  }

  function playOccasional(level: number, now: number): void {
    const before = due;
    due = new Map();
    for (const { key, choices, volume, chance, seconds, share } of ambient.filter((it) => it.chance > 0)) {
      const wait = Math.max(WAIT_SECONDS_MIN, lerp(seconds[0], seconds[1], Math.random()) || 0);
      const at = before.get(key) ?? now + wait * Math.random();
      due.set(key, now < at ? at : now + wait);
      const sound = now >= at && Math.random() < chance * share && chooseSound(choices, Math.random);
      if (sound) playOnce(sound.soundId, level * volume * sound.volume, PAN_MAX * (2 * Math.random() - 1));
    }
  }

  return ({ cues, figureSounds = [], ambience }, listener, seconds) => {
    once = once.filter(({ ended }) => !ended);
    for (const { soundId, volume, position } of cues) {
      const { gain, pan } = hear(listener, { volume: clamp(volume, 0, 1), range: RANGE_METERS }, position);
      playOnce(soundId, gain, pan);
    }
    for (const { sound, position } of figureSounds) {
      const heard = hear(listener, sound, position);
      const voice = heard.gain > 0 && once.length < ONCE_MAX && speaker.play(sound, heard, false);
      if (voice) once.push(voice);
    }
    if (ambience > 0) survey(listener.position);
    keepRepeating(ambience);
    playOccasional(ambience, seconds);
  };
}
