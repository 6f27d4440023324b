export { loadCodec } from './codec.ts';
export { decodeImageFile, IMAGE_PIXELS_MAX, isJpegFile } from './decode.ts';
export { encodePng, encodeWebp } from './encode.ts';
export { decodeGreys, type Greys } from './greys.ts';
export { inStrips } from './strips.ts';
