import type { Mask, Rect } from '@portalspace/frame';
import type { BoundingBox, DrawConfig } from 'regl';
import type { PassKit } from './pass.ts';

/** Runs draws under a mask, which is the stencil test and the scissor box. */
export function createMaskScope({ regl, gl }: PassKit): (mask: Mask, draw: () => void) => void {
  function boxOf({ left, right, bottom, top }: Rect): BoundingBox {
    const pixel = (edge: number, size: number): number => Math.round(((edge + 1) / 2) * size);
    const [x, y] = [pixel(left, gl.drawingBufferWidth) - 1, pixel(bottom, gl.drawingBufferHeight) - 1];
    return {
      x,
      y,
      width: pixel(right, gl.drawingBufferWidth) + 1 - x,
      height: pixel(top, gl.drawingBufferHeight) + 1 - y,
    };
  }

  const stencil = {
    enable: true,
    op: { fail: 'keep', zfail: 'keep', zpass: 'replace' },
    func: (_: unknown, { value, test }: Mask) => ({ cmp: 'equal', ref: value, mask: test }),
    mask: (_: unknown, { write }: Mask) => write,
  };
  const scissor = { enable: true, box: (_: unknown, { bounds }: Mask) => boxOf(bounds!) };
  // regl's own types do not allow for options that are functions of the props.
  const [unbounded, bounded] = [{ stencil }, { stencil, scissor }].map((state) => regl(state as unknown as DrawConfig));
  return (mask, draw) => (mask.bounds ? bounded : unbounded)(mask, draw);
}
