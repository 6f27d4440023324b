export { type DecodedImage, decodeImage, decodeTexture, type PaletteChoice } from './decode.ts';
export { encodePng, encodeWebp, type WebpOptions } from './encode.ts';
