import type { Vec3 } from '@portalspace/space';

type Address = number;
type Run = [vertices: Address, kind: number, indices: Address, count: number, run: Address];

/** The functions of `kernel/index.ts`, where they are described. */
export interface KernelCalls {
  allocate(bytes: number): Address;
  release(address: Address): void;
  setFlat(isFlat: boolean): void;
  setImage(image: number, texels: Address): void;
  indexPixels(image: Address, pixels: Address, count: number, isTerrain: boolean): void;
  useTextureColors(): void;
  usePalette(errorShare: number): void;
  fillColormaps(): void;
  setShadowMaps(still: Address, stillPixels: number, live: Address, livePixels: number): void;
  setTarget(origin: Address, rowBytes: number, toNearness: number, width: number, height: number): void;
  setMask(left: number, top: number, right: number, bottom: number, value: number, test: number, write: number): void;
  setNearnessMax(nearness: number): void;
  setFavor(factor: number): void;
  setMorphs(starts: Address, entries: Address, weightBytes: number): void;
  setSkyObject(opacity: number, luminosity: number, diffuse: number, u: number, v: number): void;
  setSlide(from: number, to: number, lift: number, squareMeters: number, hasSheet: boolean): void;
  setSketchColor(...color: Vec3): void;
  drawModels(...given: [...Run, instances: Address, bytesEach: number, instanceCount: number, manner: number]): void;
  drawTerrain(...given: [...Run, x: number, y: number, z: number, isWater: boolean]): void;
  drawSky(isOurOwn: boolean, clearNearness: number): void;
  drawSprites(sprites: Address, count: number): void;
  drawPortals(vertices: Address, count: number, manner: number, nearMeters: number): void;
  drawSketch(...given: [Address, count: number, ...Vec3, linePixels: number, alpha: number, reachMeters: number]): void;
  dither(out: Address): void;
}

type Block = 'UNIFORMS' | 'TEXTURE_COLORS' | 'PALETTE';

/** One instance of the WebAssembly. A view of its memory is valid until the next call. */
export interface Kernel extends KernelCalls {
  addressOf(block: Block): Address;
  bytesAt(address: Address, length: number): Uint8Array;
  wordsAt(address: Address, length: number): Uint32Array;
  write(address: Address, data: ArrayBufferView): void;
  /** Into memory of its own, which the caller releases. */
  copyIn(data: ArrayBufferView): Address;
}

export function startKernel(module: WebAssembly.Module): Kernel {
  const { exports } = new WebAssembly.Instance(module);
  const calls = exports as unknown as KernelCalls;
  const memory = exports.memory as WebAssembly.Memory;
  const write: Kernel['write'] = (address, { buffer, byteOffset, byteLength }) =>
    new Uint8Array(memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), address);
  return {
    ...calls,
    write,
    addressOf: (block) => (exports[block] as WebAssembly.Global).value as number,
    bytesAt: (address, length) => new Uint8Array(memory.buffer, address, length),
    wordsAt: (address, length) => new Uint32Array(memory.buffer, address, length),
    copyIn(data) {
      const address = calls.allocate(data.byteLength);
      write(address, data);
      return address;
    },
  };
}
