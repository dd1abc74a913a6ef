/** The numbers of the fields of onnx.proto that are read or written here. */
export const MODEL = { irVersion: 1, graph: 7, opset: 8 };
export const OPSET = { domain: 1, version: 2 };
export const GRAPH = { node: 1, name: 2, initializer: 5, input: 11, output: 12 };
export const NODE = { input: 1, output: 2, name: 3, op: 4, attribute: 5, domain: 7 };
export const ATTRIBUTE = { name: 1, float: 2, integer: 3, text: 4, graph: 6, integers: 8, type: 20 };
export const TENSOR = { dims: 1, type: 2, name: 8, data: 9 };
export const VALUE = { name: 1, type: 2, tensorType: 1, elementType: 1 };

export const ATTRIBUTE_TYPE = { float: 1, integer: 2, text: 3, integers: 7 };
export const ELEMENT_TYPE = { float32: 1, uint8: 2, int8: 3, int32: 6, int64: 7 };
