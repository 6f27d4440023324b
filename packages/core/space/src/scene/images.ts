import type { Pixels } from '../pixels.ts';

/** An image as its source gives it. Its colours are not multiplied by its alpha. */
export interface SourceImage extends Pixels {
  /** The longer side of its sharpest form. Asking for more brings nothing. */
  fullPixels: number;
  /** For a cut-out: a pixel with less alpha than this is wholly clear, and any other is wholly solid. */
  alphaCutoff?: number;
}

export interface ImageQuality {
  /** The most pixels a side that are of use. */
  pixels: number;
  /** Colours must be exact, however long they take to fetch. */
  lossless: boolean;
}

/** An image that is loaded when something that shows it comes into view, and again more sharply as that comes near. */
export interface LazyImage {
  repeats: boolean;
  /** The caller may change the pixels that it gets. */
  load(quality: ImageQuality): Promise<SourceImage>;
}

/**
 * Gives the number by which vertices refer to an image, from 1 to 65,535, or 0 once those have run out. The same key
 * always gets the same number.
 */
export type NumberImage = (key: string, image: LazyImage) => number;

/** How a material takes an image's alpha. `cut` makes each pixel wholly solid or wholly clear. */
export type AlphaUse = 'ignore' | 'cut' | 'keep';

/** An image that the server encodes from a library's files. */
export interface ServedTexture {
  textureId: number;
  /** For an indexed image: a palette in place of its own, or 0, and whether its first colours are clear. */
  paletteId: number;
  clipMap: boolean;
  alpha: AlphaUse;
}

/** What the page gives a source for one library of assets. */
export interface SceneHost {
  /** Is told of what is missing or damaged. */
  onProblem(message: string): void;
  numberImage: NumberImage;
  /** The recipe of a procedural material that the world's builders or plugins have defined. */
  materialNamed?(name: string): object | undefined;
  /** Nothing, if it is missing or damaged. */
  fetchTexture(texture: ServedTexture, quality: ImageQuality): Promise<SourceImage | undefined>;
}

/** An indexed image is cut out at this alpha. */
export const INDEXED_ALPHA_CUTOFF = 100;

/** Magenta, to stand in for an image that is missing or damaged. */
export const brokenImage = (): SourceImage => solidImage(255, 0, 255);

/** One pixel of one colour. */
export const solidImage = (...rgb: [number, number, number]): SourceImage => ({
  width: 1,
  height: 1,
  rgba: Uint8Array.of(...rgb, 255),
  fullPixels: 1,
});
