// Decides what is heard: the sounds that plugins play, and those that entities repeat.
import type { Effect, Session } from '@portalspace/client';
import { lazily } from '@portalspace/stage';
import type { createEngineSounds } from '../vehicles/engines.ts';
import { hear, type Heard, type Listener } from './hearing.ts';
import { keyOfSound } from './samples.ts';
import type { Speaker, Voice } from './speaker.ts';

/** It is fetched when the first vehicle comes into sight. */
const engines = lazily(() => import('../vehicles/engines.ts'));

/** Past this many at once, the oldest stops. */
const ONCE_MAX = 24;
/** Only the loudest entities are heard. */
const REPEATED_MAX = 8;

/** Call the result each frame, to keep the sounds in their places. */
export function createSoundscape(session: Session, speaker: Speaker, listener: () => Listener): () => void {
  let once: { effect: Effect<'sound'>; voice: Voice }[] = [];
  let repeated = new Map<string, Voice>();
  let soundEngines: ReturnType<typeof createEngineSounds> | undefined;

  function heardOf(effect: Effect<'sound'>): Heard {
    const { at } = effect;
    return hear(listener(), effect, session.entities.get(at?.entityId ?? NaN)?.position ?? at);
  }

  // At once, not at the next frame, which may be a while.
  session.on('effect', (effect) => {
    if (effect.type !== 'sound') return;
    const heard = heardOf(effect);
    const voice = heard.gain > 0 && speaker.play(effect, heard, false);
    if (voice && once.push({ effect, voice }) > ONCE_MAX) once.shift()!.voice.stop();
  });

  return () => {
    once = once.filter(({ voice }) => !voice.ended);
    for (const { effect, voice } of once) if (effect.at) voice.adjust(heardOf(effect));

    const vehicles = [...session.entities.values()].filter(({ cab }) => cab);
    if (vehicles.length > 0) soundEngines ??= engines.peek()?.createEngineSounds(speaker);
    soundEngines?.(vehicles, listener(), performance.now() / 1000);

    const audible = [...session.entities.values()].flatMap(({ id, position, look }) => {
      const heard = look?.sound && hear(listener(), look.sound, position);
      return look?.sound && heard?.gain ? { id, sound: look.sound, heard } : [];
    });
    const before = repeated;
    repeated = new Map();
    for (const { id, sound, heard } of audible.toSorted((a, b) => b.heard.gain - a.heard.gain).slice(0, REPEATED_MAX)) {
      const key = `${id} ${keyOfSound(sound)}`;
      const voice = before.get(key) ?? speaker.play(sound, heard, true);
      voice?.adjust(heard);
      if (voice) repeated.set(key, voice);
    }
    for (const [key, voice] of before) if (!repeated.has(key)) voice.stop();
  };
}
