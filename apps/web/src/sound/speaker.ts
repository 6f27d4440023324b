import type { WorldInfo } from '@portalspace/client';
import { LRUCache } from 'lru-cache';
import type { Heard } from './hearing.ts';
import { keyOfSound, loadSamples, type Sound } from './samples.ts';

/** A sound that is loading or playing. */
export interface Voice {
  readonly ended: boolean;
  adjust(heard: Heard): void;
  stop(): void;
}

type Synthesiser = (sampleRate: number) => Float32Array<ArrayBuffer>;

export interface Speaker {
  /** Nothing while the page must be silent: before the player's first press or tap, and while it is hidden. */
  play(sound: Sound, heard: Heard, loop: boolean): Voice | undefined;
  /** As `play`, for a loop of the samples that a function makes. */
  hum(synthesise: Synthesiser, heard: Heard): Voice | undefined;
  /** From 0 to 1. */
  setVolume(volume: number): void;
}

/** The sounds that are kept decoded. */
const SOUNDS_KEPT = 64;
/** A sound that plays once is dropped if it takes longer to load: it would no longer go with what caused it. */
const LATE_MS = 3000;
/** Smooths the steps from one frame's gain to the next. */
const GLIDE_SECONDS = 0.04;

function startVoice(output: AudioNode, samples: Promise<AudioBuffer | undefined>, first: Heard, loop: boolean): Voice {
  const { context } = output;
  const source = new AudioBufferSourceNode(context, { loop });
  const level = new GainNode(context, { gain: first.gain });
  const panner = new StereoPannerNode(context, { pan: first.pan });
  source.connect(level).connect(panner).connect(output);
  const askedMs = performance.now();
  let state: 'loading' | 'playing' | 'ended' = 'loading';

  function end(): void {
    state = 'ended';
    panner.disconnect();
  }

  source.addEventListener('ended', end);
  void samples.then((buffer) => {
    if (!buffer || state === 'ended' || (!loop && performance.now() - askedMs > LATE_MS)) return end();
    state = 'playing';
    source.buffer = buffer;
    source.start();
  });
  return {
    get ended() {
      return state === 'ended';
    },
    adjust({ gain, pan, rate }) {
      if (rate) source.playbackRate.setTargetAtTime(rate, context.currentTime, GLIDE_SECONDS);
      level.gain.setTargetAtTime(gain, context.currentTime, GLIDE_SECONDS);
      panner.pan.setTargetAtTime(pan, context.currentTime, GLIDE_SECONDS);
    },
    stop() {
      if (state !== 'playing') return end();
      level.gain.setTargetAtTime(0, context.currentTime, GLIDE_SECONDS);
      source.stop(context.currentTime + 5 * GLIDE_SECONDS);
    },
  };
}

/** Plays until `signal` aborts. */
export function createSpeaker(world: WorldInfo, signal: AbortSignal): Speaker {
  const decoded = new LRUCache<string, Promise<AudioBuffer | undefined>>({ max: SOUNDS_KEPT });
  let audio: { context: AudioContext; master: GainNode } | undefined;
  const synthesised = new Map<Synthesiser, AudioBuffer>();
  let gain = 1;
  // The welcome screen's button counts as a gesture.
  let allowed = navigator.userActivation?.hasBeenActive ?? false;

  function open(): NonNullable<typeof audio> {
    const context = new AudioContext();
    const master = new GainNode(context, { gain });
    // Many sounds at once would clip.
    master.connect(new DynamicsCompressorNode(context, { threshold: -6, knee: 6 })).connect(context.destination);
    return { context, master };
  }

  function samplesOf(context: AudioContext, sound: Sound): Promise<AudioBuffer | undefined> {
    const key = keyOfSound(sound);
    const samples =
      decoded.get(key) ??
      loadSamples(context, world, sound).catch((error: unknown) => {
        console.warn(`The sound ${key} cannot be played: ${String(error)}`);
        decoded.delete(key);
        return undefined;
      });
    decoded.set(key, samples);
    return samples;
  }

  function wake(): void {
    allowed = true;
    if (audio && audio.context.state !== 'running') void audio.context.resume();
  }

  for (const gesture of ['keydown', 'pointerup', 'gamepadconnected'])
    addEventListener(gesture, wake, { signal, capture: true });
  document.addEventListener('visibilitychange', () => void audio?.context[document.hidden ? 'suspend' : 'resume'](), {
    signal,
  });
  signal.addEventListener('abort', () => void audio?.context.close());

  return {
    play(sound, heard, loop) {
      if (!allowed || document.hidden || signal.aborted) return undefined;
      const { context, master } = (audio ??= open());
      return startVoice(master, samplesOf(context, sound), heard, loop);
    },
    hum(synthesise, heard) {
      if (!allowed || document.hidden || signal.aborted) return undefined;
      const { context, master } = (audio ??= open());
      if (!synthesised.has(synthesise)) {
        const samples = synthesise(context.sampleRate);
        const buffer = context.createBuffer(1, samples.length, context.sampleRate);
        buffer.copyToChannel(samples, 0);
        synthesised.set(synthesise, buffer);
      }
      return startVoice(master, Promise.resolve(synthesised.get(synthesise)), heard, true);
    },
    setVolume(volume) {
      gain = volume * volume; // nearer to how loud it seems
      if (audio) audio.master.gain.value = gain;
    },
  };
}
