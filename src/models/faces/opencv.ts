import type { Face, Landmarks } from "../../contracts/people.ts";
import type { Picture, PixelPoint } from "../../contracts/vision.ts";
import { distinctFaces } from "./candidates.ts";
import { alignedCrop, type Colours, type Crop, planesOf, toPicture, wholePicture } from "./crop.ts";
import { type FaceNetworks, openNetwork } from "./network.ts";

/** The size that YuNet's export declares. */
const DETECTOR_SIDE = 640;
const STRIDES = [8, 16, 32];
const LEAST_SCORE = 0.8;
const CHIP_SIDE = 112;
/** Where SFace, like ArcFace, was trained to find the five landmarks. */
const PLACES: Landmarks = [
  [38.2946, 51.6963],
  [73.5318, 51.5014],
  [56.0252, 71.7366],
  [41.5493, 92.3655],
  [70.7299, 92.2041],
];
const BYTES: Colours = { order: "rgb", mean: [0, 0, 0], spread: 1 };

/** OpenCV's YuNet, which finds faces with their landmarks, and SFace, which embeds them. */
export async function loadOpenCv([yunet = "", sface = ""]: string[], threads: number): Promise<FaceNetworks> {
  const detector = await openNetwork(yunet, DETECTOR_SIDE, threads);
  const embedder = await openNetwork(sface, CHIP_SIDE, threads);

  async function candidatesIn(picture: Picture, crop: Crop): Promise<Face[]> {
    const output = await detector(planesOf(picture, crop, { ...BYTES, order: "bgr" }));
    const candidates: Face[] = [];
    for (const stride of STRIDES) {
      const of = (name: string): Float32Array => output(`${name}_${stride}`);
      const [objectness, boxes, points] = [of("obj"), of("bbox"), of("kps")];
      const columns = DETECTOR_SIDE / stride;
      of("cls").forEach((faceness, cell) => {
        const score = Math.sqrt(faceness * (objectness[cell] as number));
        if (!(score >= LEAST_SCORE)) return;
        // Positions are counted in cells from this cell's corner, and sizes are logarithms.
        const place = ([x = 0, y = 0]: Float32Array): PixelPoint =>
          toPicture(crop, [((cell % columns) + x) * stride, (Math.floor(cell / columns) + y) * stride]);
        const size = (at: number): number => Math.exp(boxes[at] as number) * stride * crop.step[0];
        const [[x, y], w, h] = [place(boxes.subarray(4 * cell)), size(4 * cell + 2), size(4 * cell + 3)];
        const landmarks = PLACES.map((_, index) => place(points.subarray(10 * cell + 2 * index)));
        candidates.push({ box: [x - w / 2, y - h / 2, w, h], score, landmarks: landmarks as Landmarks });
      });
    }
    return candidates;
  }

  return {
    async detect(picture) {
      const whole = wholePicture(picture, DETECTOR_SIDE);
      // YuNet was trained on faces of up to about 300 pixels, so a close-up needs a look at half the size.
      const halved: Crop = { ...whole, step: [2 * whole.step[0], 0] };
      return distinctFaces(
        [...(await candidatesIn(picture, whole)), ...(await candidatesIn(picture, halved))],
        picture,
      );
    },

    async embed(picture, { landmarks }) {
      const output = await embedder(planesOf(picture, alignedCrop(landmarks, PLACES, CHIP_SIDE), BYTES));
      const length = Math.hypot(...output());
      return output().map((value) => value / length);
    },
  };
}
