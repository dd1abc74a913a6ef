import type { Picture } from "../../contracts/vision.ts";

/** Keeps what `encode` made of the latest few pictures, so that another question about one costs little. */
export function keepingLatest<T>(count: number, encode: (picture: Picture) => Promise<T>) {
  let kept: { picture: Picture; encoded: T }[] = [];
  return async (picture: Picture): Promise<T> => {
    const entry = kept.find(
      (one) => one.picture.width === picture.width && Buffer.compare(one.picture.rgb, picture.rgb) === 0,
    ) ?? { picture, encoded: await encode(picture) };
    kept = [entry, ...kept.filter((one) => one !== entry)].slice(0, count);
    return entry.encoded;
  };
}
