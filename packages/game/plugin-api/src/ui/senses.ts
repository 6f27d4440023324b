import { between, check, color, type Instance } from '@portalspace/plugin-host';
import { z } from 'zod';
import type { Sounds } from '../assets/sounds.ts';

const NOTE = /^(?:([a-g])([#b]?)([0-8])|-)(?::(\d*\.?\d+))?$/i;
const SEMITONES_FROM_A = { c: -9, d: -7, e: -5, f: -4, g: -2, a: 0, b: 2 };
const NOTES_MAX = 256;
const SECONDS_MAX = 3600;

export const particlesSchema = z.strictObject({
  color: color.prefault('#fff'),
  count: z.int().min(1).max(1000).default(20),
  speed: between(0, 100).default(2),
  rise: between(-100, 100).default(0),
  gravity: between(-100, 100).default(0),
  spread: between(0, 100).default(0.2),
  size: between(0, 100).default(0.15),
  seconds: between(0, SECONDS_MAX).default(1),
});

const soundSchema = z
  .strictObject({
    file: z.string().optional(),
    notes: z.string().optional(),
    noteSeconds: between(0, 60).default(0.15),
    wave: z.enum(['sine', 'triangle', 'square', 'sawtooth', 'noise']).default('triangle'),
    volume: between(0, 1).default(1),
    range: between(0, 1000).default(40),
  })
  .refine(({ file, notes }) => (file === undefined) !== (notes === undefined), 'give either a file or notes');

interface Note {
  hertz: number;
  seconds: number;
}

export type WireSound = { url?: string; notes?: Note[]; wave: string; volume: number; range: number };

function parseNote(word: string, noteSeconds: number): Note {
  const match = NOTE.exec(word);
  if (!match) throw new TypeError(`"${word}" is not a note. Write them as in "C5 F#4 Bb4:2 -".`);
  const [, letter, accidental, octave, length = '1'] = match;
  const seconds = Math.min(SECONDS_MAX, Number(length) * noteSeconds);
  if (!letter) return { hertz: 0, seconds };
  const shift = accidental === '#' ? 1 : accidental ? -1 : 0;
  const semitones = SEMITONES_FROM_A[letter.toLowerCase() as 'a'] + shift + 12 * (Number(octave) - 4);
  return { hertz: Math.round(44_000 * 2 ** (semitones / 12)) / 100, seconds };
}

export function readSound(given: unknown, sounds: Sounds, plugin: Instance): WireSound {
  const { file, notes = '', noteSeconds, ...rest } = check(soundSchema, given, 'sound');
  if (file !== undefined) return { url: sounds.urlOf(plugin, file), ...rest };
  const words = notes.trim().split(/\s+/);
  if (words.length > NOTES_MAX) throw new RangeError(`A sound may have ${NOTES_MAX} notes.`);
  return { notes: words.map((word) => parseNote(word, noteSeconds)), ...rest };
}
