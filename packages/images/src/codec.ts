import type { Pixels } from '@portalspace/dat';
import type sharp from 'sharp';

type Codec = typeof sharp;
export type Pipeline = ReturnType<Codec>;

/** 4096²: 64 MiB once decoded. A larger image is taken for damage. */
export const IMAGE_PIXELS_MAX = 4096 * 4096;

let loading: Promise<Codec> | undefined;

/** The native library takes time and memory to load, so that waits for the first image. */
export function loadCodec(): Promise<Codec> {
  loading ??= import('sharp').then(({ default: codec }) => {
    codec.cache(false);
    codec.concurrency(1);
    return codec;
  });
  return loading;
}

export function openPixels(codec: Codec, { width, height, rgba }: Pixels): Pipeline {
  return codec(rgba, { raw: { width, height, channels: 4 } });
}

export async function toPixels(pipeline: Pipeline): Promise<Pixels> {
  const { data, info } = await pipeline.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, rgba: data };
}
