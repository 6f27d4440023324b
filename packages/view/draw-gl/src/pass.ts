import type { DrawCounts, Preset } from '@portalspace/frame';
import type { DrawConfig, Regl } from 'regl';

/** What every pass is built from. */
export interface PassKit {
  regl: Regl;
  gl: WebGL2RenderingContext;
  preset: Preset;
  flat: boolean;
  counts: DrawCounts;
  /** Until these have arrived, finishes are ignored. */
  finishing?: Record<'finishShaders' | 'outlineShaders', { vert: string; frag: string }>;
}

/** A regl command, as its passes call it. Each item is one draw call. */
export type Draws<Props> = (items: Props[]) => void;

interface Counted {
  count: number;
  instances?: number;
}

/** regl's own types cannot follow props through `regl.prop`, so a pipeline is described loosely here. */
export function createDraws<Props extends Counted>({ regl, counts }: PassKit, pipeline: object): Draws<Props> {
  const command = regl({ count: prop(regl, 'count'), ...pipeline } as DrawConfig);
  return (items) => {
    if (items.length === 0) return;
    counts.drawCalls += items.length;
    for (const { count, instances = 1 } of items) counts.triangles += (count / 3) * instances;
    command(items);
  };
}

export const prop = (regl: Regl, name: string): never => regl.prop<Record<string, unknown>, string>(name) as never;

/** `{ name: regl.prop(name) }` for each name. */
export function props(regl: Regl, ...names: string[]): Record<string, never> {
  return Object.fromEntries(names.map((name) => [name, prop(regl, name)]));
}

export const PREMULTIPLIED_BLEND = { enable: true, func: { src: 'one', dst: 'one minus src alpha' } };
