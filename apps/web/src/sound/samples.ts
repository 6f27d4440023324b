// Turns a sound's file or notes into samples.
import type { Effect, WorldInfo } from '@portalspace/client';
import { formatId } from '@portalspace/common';
import { runJob } from '@portalspace/stage';

type PluginSound = Omit<Effect<'sound'>, 'type' | 'at'>;
/** A plugin's, or one of the world's own. */
export type Sound = PluginSound | { soundId: number };

const SAMPLE_RATE = 32_000;
/** A longer tune is cut off. This one takes 8 MB. */
const TUNE_SECONDS_MAX = 60;
/** Without these ramps a note starts and ends with a click. */
const ATTACK_SECONDS = 0.008;
const RELEASE_SECONDS = 0.06;
/** Evens out how loud the waves seem. */
const LEVELS = { sine: 0.5, triangle: 0.5, square: 0.16, sawtooth: 0.2, noise: 0.9 };

/** Noise is filtered, so that it too has a pitch: low for a thud, and high for a hiss. */
function createVoice(context: BaseAudioContext, wave: keyof typeof LEVELS): OscillatorNode | BiquadFilterNode {
  if (wave !== 'noise') {
    const oscillator = new OscillatorNode(context, { type: wave });
    oscillator.start();
    return oscillator;
  }
  const buffer = context.createBuffer(1, SAMPLE_RATE, SAMPLE_RATE);
  buffer.getChannelData(0).set(Float32Array.from({ length: SAMPLE_RATE }, () => 2 * Math.random() - 1));
  const source = new AudioBufferSourceNode(context, { buffer, loop: true });
  source.start();
  const filter = new BiquadFilterNode(context, { type: 'lowpass', Q: 6 });
  source.connect(filter);
  return filter;
}

function synthesize({ notes = [], wave: asked }: PluginSound): Promise<AudioBuffer> {
  const wave = Object.hasOwn(LEVELS, asked) ? (asked as keyof typeof LEVELS) : 'triangle';
  const whole = Math.min(
    TUNE_SECONDS_MAX,
    notes.reduce((sum, { seconds }) => sum + seconds, 0),
  );
  const context = new OfflineAudioContext(1, Math.max(1, Math.ceil(whole * SAMPLE_RATE)), SAMPLE_RATE);
  const voice = createVoice(context, wave);
  const envelope = new GainNode(context, { gain: 0 });
  voice.connect(envelope).connect(context.destination);
  let start = 0;
  for (const { hertz, seconds } of notes) {
    const end = start + seconds;
    if (hertz > 0) {
      voice.frequency.setValueAtTime(Math.min(SAMPLE_RATE / 2, wave === 'noise' ? 4 * hertz : hertz), start);
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(LEVELS[wave], start + Math.min(ATTACK_SECONDS, seconds / 4))
        .linearRampToValueAtTime(0.6 * LEVELS[wave], end - Math.min(RELEASE_SECONDS, seconds / 2))
        .linearRampToValueAtTime(0, end);
    }
    start = end;
  }
  return context.startRendering();
}

/** The same for any two sounds that have the same samples. */
export const keyOfSound = (sound: Sound): string =>
  'soundId' in sound ? formatId(sound.soundId) : (sound.url ?? JSON.stringify([sound.wave, sound.notes]));

export async function loadSamples(context: AudioContext, world: WorldInfo, sound: Sound): Promise<AudioBuffer> {
  if ('soundId' in sound) {
    const file = await runJob('sound', world, sound.soundId);
    // The worker has reported a missing one. Silence is remembered, where a failure would be tried at every step.
    return file ? context.decodeAudioData(await file.arrayBuffer()) : context.createBuffer(1, 1, SAMPLE_RATE);
  }
  if (sound.url === undefined) return synthesize(sound);
  const response = await fetch(sound.url, { headers: world.libraries.world.headers });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return context.decodeAudioData(await response.arrayBuffer());
}
