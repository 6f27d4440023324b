// What the player has chosen on the settings screen. It is kept in this browser.
import { VIEW_CHUNKS_MAX } from '@portalspace/frame';
import { clamp } from '@portalspace/space';
import { browserMemory } from './memory.ts';
import { QUALITIES, type Quality, type RendererChoice, RENDERERS } from './page-options.ts';

export interface Settings {
  /** 0 to 1. */
  volume: number;
  quality: Quality;
  /** With `auto` the game decides, or else the device. */
  renderer: RendererChoice;
  /** How far to see, in landblocks. With 0, the quality decides. */
  distance: number;
  /** Multiplies how far the mouse, a finger or a stick turns the camera. */
  lookSpeed: number;
  invertLook: boolean;
  shake: boolean;
  minimap: boolean;
  /** The keys that replace the usual ones, by control. */
  keys: Record<string, string>;
}

export const LOOK_SPEED = { min: 0.2, max: 3 };

function readSaved(): Partial<Record<keyof Settings, unknown>> {
  try {
    return { ...JSON.parse(browserMemory.get('settings') ?? '{}') };
  } catch {
    return {};
  }
}

const numberOr = (value: unknown, usual: number): number => (typeof value === 'number' ? value : usual);

/** Whatever is missing or damaged has its usual value. */
export function recallSettings(): Settings {
  const { volume, quality, renderer, distance, lookSpeed, invertLook, shake, minimap, keys } = readSaved();
  return {
    volume: clamp(numberOr(volume, 0.7), 0, 1),
    quality: QUALITIES.find((known) => known === quality) ?? 'auto',
    renderer: RENDERERS.find((known) => known === renderer) ?? 'auto',
    distance: clamp(Math.round(numberOr(distance, 0)), 0, VIEW_CHUNKS_MAX),
    lookSpeed: clamp(numberOr(lookSpeed, 1), LOOK_SPEED.min, LOOK_SPEED.max),
    invertLook: invertLook === true,
    shake: typeof shake === 'boolean' ? shake : !matchMedia('(prefers-reduced-motion)').matches,
    minimap: minimap !== false,
    keys: Object.fromEntries(Object.entries(keys ?? {}).filter(([, key]) => typeof key === 'string')),
  };
}

/** Only the change is written: another tab may have made its own, and a link's `quality` is for one visit. */
export function rememberSettings(change: Partial<Settings>): void {
  browserMemory.set('settings', JSON.stringify({ ...readSaved(), ...change }));
}
