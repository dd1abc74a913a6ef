import { bytesOf, type Field, integersOf, readFields, textsOf } from "./protobuf.ts";
import { ATTRIBUTE, ELEMENT_TYPE, GRAPH, MODEL, NODE, TENSOR } from "./schema.ts";

export interface Weight {
  dims: number[];
  data: Float32Array;
}

/** Gives a weight by its name in PyTorch, such as "layers.0.fc1.bias". */
export type Weights = (name: string) => Weight;

function* graphsIn(bytes: Uint8Array): Generator<Field[]> {
  const graph = readFields(bytes);
  yield graph;
  for (const node of bytesOf(graph, GRAPH.node)) {
    for (const attribute of bytesOf(readFields(node), NODE.attribute)) {
      for (const branch of bytesOf(readFields(attribute), ATTRIBUTE.graph)) yield* graphsIn(branch);
    }
  }
}

/** Drops what the exporter puts around a name: the enclosing modules, and its mark on a merged graph. */
function plain(name: string): string {
  return name.replace(/^(model\.)?((en|de)coder\.)?/, "").replace(/_merged_\d+$/, "");
}

/** The weights of a model that PyTorch exported. A linear layer's matrix is [inputs, outputs]. */
export function readWeights(model: Uint8Array): Weights {
  const graphs = bytesOf(readFields(model), MODEL.graph).flatMap((graph) => [...graphsIn(graph)]);
  const all = (id: number): Field[][] => graphs.flatMap((graph) => bytesOf(graph, id).map(readFields));
  const stored = new Map(all(GRAPH.initializer).map((tensor) => [textsOf(tensor, TENSOR.name)[0], tensor]));
  const named = new Map([...stored].map(([name = "", tensor]) => [plain(name), tensor]));

  // The exporter gives matrices a number for a name, but the node that uses one keeps its layer's path.
  for (const node of all(GRAPH.node)) {
    const layer = /^\/(.+)\/MatMul$/.exec(textsOf(node, NODE.name)[0] ?? "")?.[1];
    const matrix = stored.get(textsOf(node, NODE.input)[1]);
    if (layer && matrix) named.set(plain(`${layer.replaceAll("/", ".")}.weight`), matrix);
  }

  return (name) => {
    const tensor = named.get(name) ?? [];
    const [data] = bytesOf(tensor, TENSOR.data);
    if (!data || integersOf(tensor, TENSOR.type)[0] !== ELEMENT_TYPE.float32) {
      throw new Error(`it holds no 32-bit weight named ${name}`);
    }
    // Copied, since the bytes need not be aligned in the file.
    return { dims: integersOf(tensor, TENSOR.dims), data: new Float32Array(new Uint8Array(data).buffer) };
  };
}
