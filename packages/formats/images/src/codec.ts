import type sharp from 'sharp';

let loading: Promise<typeof sharp> | undefined;

/** The native library takes time and memory to load, so that waits for the first image. */
export function loadCodec(): Promise<typeof sharp> {
  loading ??= import('sharp').then(({ default: codec }) => {
    codec.cache(false);
    codec.concurrency(1);
    return codec;
  });
  return loading;
}
