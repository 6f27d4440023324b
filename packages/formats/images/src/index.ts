export { loadCodec } from './codec.ts';
export { decodeImage, decodeImageFile, decodeTexture } from './decode.ts';
export { encodePng, encodeWebp } from './encode.ts';
