/** Whether a value has keys, as a YAML table or a JSON object does. A list is none. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
