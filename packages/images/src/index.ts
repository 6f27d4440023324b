export { loadCodec } from './codec.ts';
export { decodeImage, decodeImageFile, decodeTexture, IMAGE_PIXELS_MAX } from './decode.ts';
export { encodePng, encodeWebp } from './encode.ts';
