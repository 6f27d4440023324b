import type { Kernel } from './kernel.ts';

/** Where a strip's pixels are in a kernel's memory: their colours, then their nearness, then the finished picture. */
export interface Sheet {
  /** Its first column in the picture, and the one after its last. */
  left: number;
  right: number;
  height: number;
  address: number;
  rowBytes: number;
  planeBytes: number;
}

/** The kernel reads and writes this many pixels at a time. */
const GROUP = 4;

/** The columns of one of `count` strips, side by side. */
export function columnsOfStrip(width: number, strip: number, count: number): [left: number, right: number] {
  const edgeOf = (index: number): number => Math.min(width, GROUP * Math.ceil((width * index) / count / GROUP));
  return [edgeOf(strip), edgeOf(strip + 1)];
}

/** Returns `old` if that will do, and otherwise releases it. */
export function fitSheet(kernel: Kernel, old: Sheet | undefined, left: number, right: number, height: number): Sheet {
  if (old?.left === left && old.right === right && old.height === height) return old;
  kernel.release(old?.address ?? 0);
  const rowBytes = 4 * GROUP * (Math.ceil((right - left) / GROUP) + 1);
  return {
    left,
    right,
    height,
    rowBytes,
    planeBytes: rowBytes * height,
    address: kernel.allocate(3 * rowBytes * height),
  };
}
