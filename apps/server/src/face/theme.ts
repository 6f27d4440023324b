// From the few colours that a game names, all those that the page's styles use.
import { Refusal } from '@portalspace/common';
import type { Colors } from '../settings/face.ts';

const [DARK, LIGHT] = ['#14171f', '#f4f6fb'];
const USUAL = { background: '#151b29', accent: '#5cb8ff' };
/** Contrast ratios as WCAG defines them. The first is its advice for text, and under the second none can be read. */
const CONTRAST = { good: 4.5, least: 1.5 };

const channelsOf = (color: string): number[] => [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));

/** `share` of the way from one to the other. */
function mix(from: string, to: string, share: number): string {
  const ends = channelsOf(to);
  const mixed = channelsOf(from).map((start, index) => Math.round(start + share * (ends[index] - start)));
  return `#${mixed.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

function luminanceOf(color: string): number {
  const [red, green, blue] = channelsOf(color)
    .map((channel) => channel / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(a: string, b: string): number {
  const ratio = (luminanceOf(a) + 0.05) / (luminanceOf(b) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

export const textOn = (ground: string): string => (contrast(ground, LIGHT) >= contrast(ground, DARK) ? LIGHT : DARK);

/** The colour, made only as much lighter or darker as it takes to read it there. */
function readableOn(ground: string, color: string): string {
  const steps = Array.from({ length: 11 }, (_, step) => mix(color, textOn(ground), step / 10));
  return steps.find((step) => contrast(step, ground) >= CONTRAST.good) ?? textOn(ground);
}

/** Those that are not given are chosen to go with those that are. */
export function completeColors(given: Colors): Required<Colors> {
  const groundFor = (text: string | undefined, usual: string): string =>
    text === undefined || contrast(text, usual) >= CONTRAST.good ? usual : textOn(text);
  const { accent = USUAL.accent, background = groundFor(given.text, USUAL.background) } = given;
  const { text = textOn(background), panel = groundFor(given['panel-text'], mix(background, text, 0.08)) } = given;
  const colors = { accent, background, text, panel, 'panel-text': given['panel-text'] ?? textOn(panel) };
  for (const [ink, ground] of [
    ['text', 'background'],
    ['panel-text', 'panel'],
  ] as const) {
    if (contrast(colors[ink], colors[ground]) < CONTRAST.least)
      throw new Refusal(
        `In colors, ${ink} ${colors[ink]} cannot be read on ${ground} ${colors[ground]}. Change one, or leave ${ink} out to have it chosen.`,
      );
  }
  return colors;
}

/** The variables of apps/web/src/styles/base.css, without their dashes. */
export function variablesOf({
  accent,
  background,
  text,
  panel,
  'panel-text': ink,
}: Required<Colors>): Record<string, string> {
  const isDark = (ground: string): boolean => textOn(ground) === LIGHT;
  return {
    night: background,
    shade: mix(background, isDark(background) ? '#000000' : '#ffffff', 0.5),
    glass: `${background}d1`,
    cream: text,
    told: readableOn(background, mix(text, accent, 0.3)),
    gold: readableOn(background, accent),
    meter: mix(accent, background, 0.25),
    parchment: panel,
    paper: mix(panel, '#ffffff', 0.03),
    control: mix(panel, '#ffffff', isDark(panel) ? 0.08 : 0.6),
    field: isDark(panel) ? mix(panel, '#000000', 0.3) : mix(panel, '#ffffff', 0.8),
    rule: mix(panel, ink, 0.26),
    ink,
    'faded-ink': mix(ink, panel, 0.25),
    ember: readableOn(panel, accent),
    warning: readableOn(panel, '#e5482f'),
    primary: accent,
    'primary-edge': mix(accent, '#000000', 0.3),
    'primary-text': textOn(accent),
  };
}
