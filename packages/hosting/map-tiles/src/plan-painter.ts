import { inflateSync } from 'node:zlib';
import { MAP_SEA_COLOR, type MapOverview, TILE_PIXELS } from '@portalspace/protocol';
import { clamp, type MapPlan, rgbOf, times } from '@portalspace/space';
import type { MapWorker } from './messages.ts';
import { frameOf } from './paint/frame.ts';
import { printed } from './paint/ground.ts';
import { type Color, mix, Sheet } from './paint/sheet.ts';

const BEYOND = rgbOf(MAP_SEA_COLOR);
/** Along each side of a pixel. */
const SAMPLES_MAX = 4;
/** How much of a colour is its printed form, which is lighter and would alone lose the plan's shading. */
const PRINTED_SHARE = 0.5;

/** The map of a world that comes with a picture of itself. */
export function createPlanPainter({ west, south, meters, columns, rows, deflated }: MapPlan): MapWorker {
  const rgba = inflateSync(deflated);
  const bounds: MapOverview['bounds'] = { west, south, east: west + columns * meters, north: south + rows * meters };
  return {
    paint(tile) {
      const frame = frameOf(tile);
      const samples = clamp(Math.ceil(frame.metersPerPixel / meters), 2, SAMPLES_MAX);
      const step = frame.metersPerPixel / samples;
      const sheet = new Sheet();
      for (let pixel = 0; pixel < TILE_PIXELS ** 2; pixel++) {
        const [left, top] = [samples * (pixel % TILE_PIXELS), samples * Math.floor(pixel / TILE_PIXELS)];
        const sum: Color = [0, 0, 0];
        let hits = 0;
        for (let sample = 0; sample < samples ** 2; sample++) {
          const column = Math.floor((frame.west + (left + (sample % samples) + 0.5) * step - west) / meters);
          const row = Math.floor((frame.north - (top + Math.floor(sample / samples) + 0.5) * step - south) / meters);
          const at = 4 * (row * columns + column);
          if (column < 0 || column >= columns || !rgba[at + 3]) continue;
          for (let channel = 0; channel < 3; channel++) sum[channel] += rgba[at + channel] / 255;
          hits++;
        }
        sheet.blend(pixel, BEYOND, 1);
        if (hits === 0) continue;
        const color = times(sum, 1 / hits);
        sheet.blend(pixel, mix(color, printed(color), PRINTED_SHARE), hits / samples ** 2);
      }
      return Promise.resolve(new Uint8Array(sheet.rgba.buffer));
    },
    describe: (named) =>
      Promise.resolve({
        bounds,
        places: named.map(([name, { x, y }]) => ({ name, x: Math.round(x), y: Math.round(y), layer: 'outdoors' })),
      }),
  };
}
