import { Refusal } from '@portalspace/common';
import { VIEW_CHUNKS_MAX } from '@portalspace/frame';
import { parseViewpoint, type Viewpoint } from './viewpoint.ts';

export const QUALITIES = ['auto', 'low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];

export const RENDERERS = ['auto', 'gl', 'cpu'] as const;
export type RendererChoice = (typeof RENDERERS)[number];

/** What the page's URL asks for. */
export interface PageOptions {
  name?: string;
  invite?: string;
  viewpoint?: Viewpoint;
  /** The id of the world that a spectator sees. */
  world?: string;
  flat: boolean;
  hud: boolean;
  quality?: Quality;
  renderer?: RendererChoice;
  /** The side of the rasteriser's pixels, in the screen's. Without it they grow and shrink with the machine's speed. */
  pixel?: number;
  /** How far to see, in landblocks. */
  distance?: number;
  /** A fraction of the day, 0 at midnight, at which this page's clock stands still. */
  timeOfDay?: number;
}

function parseChoice<T extends string>(query: URLSearchParams, name: string, choices: readonly T[]): T | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  const choice = choices.find((known) => known === text.toLowerCase());
  if (choice) return choice;
  throw new Refusal(`${name} can be ${choices.join(' or ')}, or be left out, but not "${text}".`);
}

function parseTime(text: string | null): number | undefined {
  if (text === null) return undefined;
  const match = /^([01]?\d|2[0-3]):([0-5]\d)$/.exec(text);
  if (!match) throw new Refusal(`time must be from 00:00 to 23:59, not "${text}".`);
  return (Number(match[1]) + Number(match[2]) / 60) / 24;
}

const PIXEL_MAX = 16;

function parseCount(query: URLSearchParams, name: string, unit: string, most: number): number | undefined {
  const text = query.get(name);
  if (text === null) return undefined;
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= most) return Number(text);
  throw new Refusal(`${name} must be a whole number of ${unit} from 1 to ${most}, not "${text}".`);
}

/** Parameters that we do not know are left alone: mail and chat programs add their own to a link. */
export function parsePageOptions(search: string): PageOptions {
  const query = new URLSearchParams(search);
  return {
    name: query.get('name')?.trim() || undefined,
    invite: query.get('invite')?.trim() || undefined,
    viewpoint: parseViewpoint(query),
    world: query.get('world')?.trim() || undefined,
    flat: parseChoice(query, 'shading', ['flat']) !== undefined,
    hud: parseChoice(query, 'hud', ['off']) === undefined,
    quality: parseChoice(query, 'quality', QUALITIES),
    renderer: parseChoice(query, 'renderer', RENDERERS),
    pixel: parseCount(query, 'pixel', "the screen's pixels", PIXEL_MAX),
    distance: parseCount(query, 'distance', 'landblocks', VIEW_CHUNKS_MAX),
    timeOfDay: parseTime(query.get('time')),
  };
}

/** Takes options that the player has overruled out of the page's address, or a reload would bring them back. */
export function dropFromAddress(names: string[]): void {
  const url = new URL(location.href);
  if (!names.some((name) => url.searchParams.has(name))) return;
  for (const name of names) url.searchParams.delete(name);
  history.replaceState(null, '', url);
}
