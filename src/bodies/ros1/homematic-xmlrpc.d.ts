/* The parts of the XML-RPC library that are used. It comes with no types. */
declare module "homematic-xmlrpc/lib/serializer.js" {
  export function serializeMethodCall(method: string, params: unknown[]): string;
  export function serializeMethodResponse(value: unknown): string;
}

declare module "homematic-xmlrpc/lib/deserializer.js" {
  type Read = (source: object, done: (error: Error | null, ...values: unknown[]) => void) => void;
  const Deserializer: new () => Record<"deserializeMethodCall" | "deserializeMethodResponse", Read>;
  export default Deserializer;
}
