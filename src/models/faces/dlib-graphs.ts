// Built by hand since no published file can be had: face-api.js gives these weights with no graph.

import type { Weights } from "../onnx/weights.ts";
import { createLayers, type Maps } from "./layers.ts";

export const DETECTOR_SIDE = 512;
export const LANDMARKS_SIDE = 112;
export const CHIP_SIDE = 150;

/** SSD on MobileNet v1. An anchor has four `offsets` and three `logits`, of which a face is the second. */
export function detectorGraph(weights: Weights): Uint8Array {
  const { graph, input, integers, weight, apply, convolve, finish } = createLayers(weights, DETECTOR_SIDE);
  const bounds = [0, 6].map((bound) => graph.constant(Float32Array.of(bound), []));
  const plain = (maps: Maps, layer: string, stride = 1): Maps => {
    const bias = `${layer}_pointwise/convolution_bn_offset`;
    return apply("Clip", convolve(maps, `${layer}_pointwise/weights`, { bias, stride }), ...bounds);
  };
  const depthwise = (maps: Maps, layer: string, stride: number): Maps => {
    const raw = convolve(maps, `${layer}_depthwise/depthwise_weights`, { stride, depthwise: true });
    const statistics = ["gamma", "beta", "moving_mean", "moving_variance"].map((name) =>
      weight(`${layer}_depthwise/BatchNorm/${name}`),
    );
    const value = graph.node("BatchNormalization", [raw.value, ...statistics], { epsilon: { float: 0.001 } });
    return apply("Clip", { ...raw, value }, ...bounds);
  };

  const scales: Maps[] = [];
  let maps = plain(input, "MobilenetV1/Conv2d_0", 2);
  for (let index = 1; index <= 13; index++) {
    const layer = `MobilenetV1/Conv2d_${index}`;
    maps = plain(depthwise(maps, layer, [2, 4, 6, 12].includes(index) ? 2 : 1), layer);
    if (index === 11 || index === 13) scales.push(maps);
  }
  for (let index = 0; index < 8; index += 2) {
    maps = plain(plain(maps, `Prediction/Conv2d_${index}`), `Prediction/Conv2d_${index + 1}`, 2);
    scales.push(maps);
  }
  const head = (name: string): string => {
    const parts = scales.map((scale, index) => {
      const layer = `Prediction/BoxPredictor_${index}/${name}`;
      const { value } = convolve(scale, `${layer}/weights`, { bias: `${layer}/biases` });
      return graph.node("Reshape", [graph.node("Transpose", [value], { perm: [0, 2, 3, 1] }), integers(-1)]);
    });
    return graph.node("Concat", parts, { axis: 0 });
  };
  return finish({ offsets: head("BoxEncodingPredictor"), logits: head("ClassPredictor") });
}

/** Four dense blocks. It gives the 68 usual landmarks, as x and y in shares of the crop. */
export function landmarksGraph(weights: Weights): Uint8Array {
  const layers = createLayers(weights, LANDMARKS_SIDE);
  const { graph, input, weight, relu, add, convolve, project, finish } = layers;
  const separable = (maps: Maps, layer: string, stride = 1): Maps => {
    const spread = convolve(maps, `${layer}/depthwise_filter`, { stride, depthwise: true });
    return convolve(spread, `${layer}/pointwise_filter`, { bias: `${layer}/bias` });
  };
  let maps = convolve(input, "dense0/conv0/filters", { bias: "dense0/conv0/bias", stride: 2 });
  for (let block = 0; block < 4; block++) {
    let sum = relu(block === 0 ? maps : separable(maps, `dense${block}/conv0`, 2));
    for (const index of [1, 2, 3]) sum = add(sum, separable(relu(sum), `dense${block}/conv${index}`));
    maps = relu(sum);
  }
  return finish({ points: graph.node("Add", [project(maps, "fc/weights"), weight("fc/bias")]) });
}

/** dlib's residual network of 29 layers. It gives 128 numbers for an aligned face. */
export function embedderGraph(weights: Weights): Uint8Array {
  const layers = createLayers(weights, CHIP_SIDE);
  const { graph, input, apply, relu, add, convolve, pool, grow, project, finish } = layers;
  const scaled = (maps: Maps, layer: string, stride = 1): Maps => {
    const options = { bias: `${layer}/conv/bias`, stride, padded: stride === 1 };
    const raw = convolve(maps, `${layer}/conv/filters`, options);
    const scale = (name: string): string =>
      graph.constant(weights(`${layer}/scale/${name}`).data, [raw.channels, 1, 1]);
    return apply("Add", apply("Mul", raw, scale("weights")), scale("biases"));
  };
  const residual = (maps: Maps, block: string): Maps => {
    const halves = block.includes("down");
    const change = scaled(relu(scaled(maps, `${block}/conv1`, halves ? 2 : 1)), `${block}/conv2`);
    if (!halves) return relu(add(maps, change));
    const kept = pool("AveragePool", maps, 2);
    return relu(add(grow(kept, kept.side, change.channels), grow(change, kept.side, change.channels)));
  };
  const blocks = Object.entries({
    conv32: ["1", "2", "3"],
    conv64: ["down", "1", "2", "3"],
    conv128: ["down", "1", "2"],
    conv256: ["down", "1", "2", "down_out"],
  }).flatMap(([stage, names]) => names.map((name) => `${stage}_${name}`));
  const stem = pool("MaxPool", relu(scaled(input, "conv32_down", 2)), 3);
  return finish({ embedding: project(blocks.reduce(residual, stem), "fc") });
}
