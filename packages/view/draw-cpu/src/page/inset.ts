import type { Backend } from '@portalspace/frame';
import { createStillRenderer } from '../still.ts';

/** For a small canvas, which is drawn at once on the page's own thread. */
export function openInsetBackend(canvas: HTMLCanvasElement, module: WebAssembly.Module): Backend {
  const context = canvas.getContext('2d', { alpha: false })!;
  return {
    name: 'cpu',
    isLost: () => false,
    release() {},
    createRenderer(options) {
      const renderer = createStillRenderer(module, options);
      return {
        images: renderer.images,
        draw(frame) {
          const { rgba, width, counts } = renderer.draw(frame, canvas.width, canvas.height);
          context.putImageData(new ImageData(new Uint8ClampedArray(rgba.buffer), width), 0, 0);
          return counts;
        },
        destroy() {},
      };
    },
  };
}
