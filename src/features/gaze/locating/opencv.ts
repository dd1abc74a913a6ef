import type { Picture, PixelPoint } from "../../../contracts/vision.ts";

/** Clockwise from the top left of the marker as it is printed. */
export interface FoundMarker {
  id: number;
  corners: PixelPoint[];
}

/** AprilTag 36h11, the way up that its makers print it. OpenCV's own copy of the family is upside down. */
export interface Markers {
  find(picture: Picture): FoundMarker[];
  /** The black square's rows from the top. True is white. */
  cells(id: number): boolean[][];
}

interface Owned {
  delete(): void;
}
interface Mat extends Owned {
  data: Uint8Array;
  data32S: Int32Array;
  data32F: Float32Array;
}
interface Mats extends Owned {
  get(index: number): Mat;
}

/** What is used of OpenCV, whose declarations leave the markers out. */
interface OpenCv {
  CV_8UC3: number;
  DICT_APRILTAG_36h11: number;
  CORNER_REFINE_SUBPIX: number;
  Mat: new (rows?: number, columns?: number, type?: number) => Mat;
  MatVector: new () => Mats;
  aruco_DetectorParameters: new () => object;
  aruco_RefineParameters: new (distance: number, correction: number, allOrders: boolean) => object;
  aruco_ArucoDetector: new (
    family: object,
    detecting: object,
    refining: object,
  ) => { detectMarkers(image: Mat, corners: Mats, ids: Mat): void };
  getPredefinedDictionary(name: number): object;
  generateImageMarker(family: object, id: number, side: number, into: Mat, border: number): void;
}

const CELLS = 8;

export async function loadMarkers(): Promise<Markers> {
  const { loadOpenCV } = await import("@opencvjs/node");
  const cv = (await loadOpenCV()) as unknown as OpenCv;
  const family = cv.getPredefinedDictionary(cv.DICT_APRILTAG_36h11);
  const detecting = Object.assign(new cv.aruco_DetectorParameters(), {
    cornerRefinementMethod: cv.CORNER_REFINE_SUBPIX,
    // One threshold in place of three, and a margin that is one cell wide is not taken for a second marker.
    adaptiveThreshWinSizeMin: 15,
    adaptiveThreshWinSizeMax: 15,
    minMarkerDistanceRate: 0.05,
    relativeCornerRefinmentWinSize: 0.7,
  });
  const detector = new cv.aruco_ArucoDetector(family, detecting, new cv.aruco_RefineParameters(10, 3, true));

  return {
    find({ width, height, rgb }) {
      const [image, corners, ids] = [new cv.Mat(height, width, cv.CV_8UC3), new cv.MatVector(), new cv.Mat()];
      try {
        image.data.set(rgb);
        detector.detectMarkers(image, corners, ids);
        return Array.from(ids.data32S, (id, index) => {
          const square = corners.get(index);
          // OpenCV counts from the middle of the first pixel.
          const at = Array.from(square.data32F, (value) => value + 0.5);
          square.delete();
          return { id, corners: [4, 6, 0, 2].map((first) => at.slice(first, first + 2) as PixelPoint) };
        });
      } finally {
        for (const owned of [image, corners, ids]) owned.delete();
      }
    },

    cells(id) {
      const image = new cv.Mat();
      cv.generateImageMarker(family, id, CELLS, image, 1);
      const all = Array.from(image.data, Boolean).reverse();
      image.delete();
      return Array.from({ length: CELLS }, (_, row) => all.slice(CELLS * row, CELLS * (row + 1)));
    },
  };
}
