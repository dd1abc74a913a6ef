import type { Face } from "../../contracts/people.ts";
import type { Picture, PixelBox, PixelPoint } from "../../contracts/vision.ts";
import { centreOf } from "../../world/boxes.ts";
import type { Weights } from "../onnx/weights.ts";
import { distinctFaces } from "./candidates.ts";
import {
  alignedCrop,
  type Colours,
  cropAround,
  meanOf,
  mirrored,
  planesOf,
  toPicture,
  wholePicture,
} from "./crop.ts";
import {
  CHIP_SIDE,
  DETECTOR_SIDE,
  detectorGraph,
  embedderGraph,
  LANDMARKS_SIDE,
  landmarksGraph,
} from "./dlib-graphs.ts";
import { type FaceNetworks, openNetwork } from "./network.ts";
import { readTfjsWeights } from "./tfjs-weights.ts";

const LEAST_SCORE = 0.5;
const SIGNED: Colours = { order: "rgb", mean: [127.5, 127.5, 127.5], spread: 127.5 };
const CENTRED: Colours = { order: "rgb", mean: [122.782, 117.001, 104.298], spread: 255 };

/** By landmark number: the eyes' corners and the base of the nose, which a smile hardly moves. */
const MEAN_FACE = new Map<number, PixelPoint>([
  [36, [0.1206, 0.2137]],
  [39, [0.3341, 0.2291]],
  [42, [0.6461, 0.229]],
  [45, [0.8596, 0.2135]],
  [33, [0.4901, 0.6278]],
]);
/** The margin round the mean face that the network was trained with. */
const MARGIN = 0.25;
const inChip = (share: number): number => ((share + MARGIN) / (1 + 2 * MARGIN)) * CHIP_SIDE;
const PLACES = [...MEAN_FACE.values()].map(([x, y]): PixelPoint => [inChip(x), inChip(y)]);

/** An anchor is its top, left, bottom and right, in shares of the crop. The offsets too have y before x. */
function boxOf(anchor: Float32Array, offsets: Float32Array, sidePx: number): PixelBox {
  const span = (axis: number): [start: number, size: number] => {
    const [from = 0, , to = 0] = anchor.subarray(axis);
    const [shift = 0, , growth = 0] = offsets.subarray(axis);
    const size = (to - from) * Math.exp(growth / 5);
    return [((from + to) / 2 + ((to - from) * shift) / 10 - size / 2) * sidePx, size * sidePx];
  };
  const [[y, height], [x, width]] = [span(0), span(1)];
  return [x, y, width, height];
}

/**
 * dlib's face embedding, with the detector and the landmark model that face-api.js pairs it with.
 * `files` are the list and the values of the detector, the landmark model and the embedder, in that order.
 */
export async function loadDlib(files: string[], threads: number): Promise<FaceNetworks> {
  const read = (index: number): Promise<Weights> =>
    readTfjsWeights(files[2 * index] ?? "", files[2 * index + 1] ?? "");
  const detectorWeights = await read(0);
  const anchors = detectorWeights("Output/extra_dim").data;
  const detector = await openNetwork(detectorGraph(detectorWeights), DETECTOR_SIDE, threads);
  const marker = await openNetwork(landmarksGraph(await read(1)), LANDMARKS_SIDE, threads);
  const embedder = await openNetwork(embedderGraph(await read(2)), CHIP_SIDE, threads);

  async function landmarksIn(picture: Picture, box: PixelBox, tiltRad: number) {
    const scale = Math.max(box[2], box[3]) / LANDMARKS_SIDE;
    const step: PixelPoint = [scale * Math.cos(tiltRad), scale * Math.sin(tiltRad)];
    const crop = cropAround(centreOf(box), step, LANDMARKS_SIDE);
    const shares = (await marker(planesOf(picture, crop, CENTRED)))();
    return (number: number): PixelPoint => {
      const [across = 0, down = 0] = shares.subarray(2 * number);
      return toPicture(crop, [across * LANDMARKS_SIDE, down * LANDMARKS_SIDE]);
    };
  }

  return {
    async detect(picture) {
      const crop = wholePicture(picture, DETECTOR_SIDE);
      const output = await detector(planesOf(picture, crop, SIGNED));
      const [offsets, logits] = [output("offsets"), output("logits")];
      const candidates: Omit<Face, "landmarks">[] = [];
      for (let index = 0; index < anchors.length / 4; index++) {
        const score = 1 / (1 + Math.exp(-(logits[3 * index + 1] as number)));
        if (score < LEAST_SCORE) continue;
        const box = boxOf(anchors.subarray(4 * index), offsets.subarray(4 * index), crop.step[0] * crop.side);
        candidates.push({ box, score });
      }
      const faces: Face[] = [];
      for (const { box, score } of distinctFaces(candidates, picture)) {
        const at = await landmarksIn(picture, box, 0);
        const [leftEye, rightEye] = [meanOf([at(36), at(39)]), meanOf([at(42), at(45)])];
        faces.push({ box, score, landmarks: [leftEye, rightEye, at(30), at(48), at(54)] });
      }
      return faces;
    },

    async embed(picture, { box, landmarks: [leftEye, rightEye] }) {
      // The landmark model is at its best on an upright face, so it looks again with the tilt taken out.
      const tiltRad = Math.atan2(rightEye[1] - leftEye[1], rightEye[0] - leftEye[0]);
      const at = await landmarksIn(picture, box, tiltRad);
      const chip = planesOf(picture, alignedCrop([...MEAN_FACE.keys()].map(at), PLACES, CHIP_SIDE), CENTRED);
      // Averaging with the mirror image takes out some of the noise of alignment and lighting.
      const [direct, mirror] = [(await embedder(chip))(), (await embedder(mirrored(chip, CHIP_SIDE)))()];
      return direct.map((value, index) => (value + (mirror[index] as number)) / 2);
    },
  };
}
