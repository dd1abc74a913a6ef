/** A still image or one frame of a camera: upright sRGB, three bytes a pixel, row by row from the top left. */
export interface Picture {
  width: number;
  height: number;
  rgb: Uint8Array;
}

/** In a picture's pixels, from its top left corner. */
export type PixelBox = [x: number, y: number, width: number, height: number];
