import type { Location } from "../../../contracts/sight-topics.ts";
import type { Frame } from "../../../contracts/vision.ts";
import { serve } from "../../../io/worker-child.ts";
import { locateBy, type PlacedMarker } from "./markers.ts";
import { loadMarkers } from "./opencv.ts";

export type MarkerMethods = {
  locate(input: Pick<Frame, "picture" | "lens"> & { placed: PlacedMarker[] }): Location;
};

serve(async (): Promise<MarkerMethods> => {
  const markers = await loadMarkers();
  return { locate: ({ picture, lens, placed }) => locateBy(markers.find(picture), placed, lens) };
});
