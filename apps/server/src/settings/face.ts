import { nearest } from '@portalspace/common';
import { isMap, isScalar } from 'yaml';
import { z } from 'zod';
import { text } from './values.ts';

export const COLOR_NAMES = ['accent', 'background', 'text', 'panel', 'panel-text'] as const;
/** Each as `#rrggbb`. */
export type Colors = Partial<Record<(typeof COLOR_NAMES)[number], string>>;

/** The fonts that every browser has, so that they need no file. */
export const FONT_NAMES = ['serif', 'sans-serif', 'monospace'];

const upTo = (lengthMax: number): z.ZodString => text.max(lengthMax, `must be at most ${lengthMax} characters`);

/** The file has a map, and a flag or a variable has `accent=#f80,background=#012`. */
function pairsOf(given: unknown): unknown[][] {
  if (isMap(given)) return given.items.map(({ key, value }) => [String(key), isScalar(value) && value.source]);
  return (typeof given === 'string' ? given : '').split(',').map((pair) => pair.split('=').map((part) => part.trim()));
}

const colors = z.unknown().transform((given, { addIssue }): Colors => {
  const read: Colors = {};
  for (const [key, value] of pairsOf(given)) {
    const typed = String(key).toLowerCase().replaceAll('_', '-');
    const name = COLOR_NAMES.find((known) => known === typed);
    const [, digits] = /^#?((?:[\da-f]{3}){1,2})$/i.exec(typeof value === 'string' ? value.trim() : '') ?? [];
    if (name && digits) read[name] = `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`.toLowerCase();
    else if (name) addIssue(`must give ${name} as a colour in quotes, such as '#ff8800' (a bare # starts a comment)`);
    else {
      const guess = nearest(typed, COLOR_NAMES);
      addIssue(`must hold any of ${COLOR_NAMES.join(', ')}${guess ? ` (did you mean ${guess}?)` : ''}`);
    }
  }
  return read;
});

/** The rows of the settings that give a game its own look. */
export const faceSettings = {
  title: { value: 'text', help: "the game's name, on its page and in link previews", schema: upTo(100).optional() },
  welcome: { value: 'text', help: 'what the welcome screen and link previews say', schema: upTo(2000).optional() },
  logo: { value: 'file', help: 'a picture for the welcome screen, the tab and link previews', schema: text.optional() },
  backdrop: { value: 'file', help: 'a picture behind the welcome screen', schema: text.optional() },
  font: {
    value: 'file',
    names: FONT_NAMES,
    help: `the page's font: a file, or ${FONT_NAMES.join(', ')}`,
    schema: text.optional(),
  },
  colors: { value: 'list', help: "the page's colours, such as accent=#f80,background=#012", schema: colors.optional() },
};
