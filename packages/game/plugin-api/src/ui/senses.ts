import { check, type Instance } from '@portalspace/plugin-host';
import { PARTICLES, SOUND, type WIRE_SOUND } from '@portalspace/sdk/traits';
import { type CheckedFields, object } from '@portalspace/sdk/values';
import type { Sounds } from '../assets/sounds.ts';
import { schemaOf } from '../value-schemas.ts';

const NOTE = /^(?:([a-g])([#b]?)([0-8])|-)(?::(\d*\.?\d+))?$/i;
const SEMITONES_FROM_A = { c: -9, d: -7, e: -5, f: -4, g: -2, a: 0, b: 2 };
const NOTES_MAX = 256;
const SECONDS_MAX = 3600;

export const particlesSchema = schemaOf(object(PARTICLES));

const soundSchema = schemaOf(object(SOUND)).refine(
  ({ file, notes }) => (file === undefined) !== (notes === undefined),
  'give either a file or notes',
);

type WireSound = CheckedFields<typeof WIRE_SOUND>;
type Note = NonNullable<WireSound['notes']>[number];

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
