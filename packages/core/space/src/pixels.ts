/** Four bytes a pixel, top row first. */
export interface Pixels {
  width: number;
  height: number;
  rgba: Uint8Array;
}
