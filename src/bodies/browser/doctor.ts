import { createServer } from "node:net";
import type { Finding } from "../../contracts/body.ts";
import { messageOf } from "../../core/errors.ts";
import { EVERY_INTERFACE, listen, ownAddresses, splitAddress } from "../../io/listen.ts";
import { loadPairing, pairingFile } from "../../io/pairing.ts";
import { PORT_REMEDY } from "./door.ts";
import type { DoorSettings } from "./settings.ts";

export async function* diagnose({ address }: DoorSettings): AsyncGenerator<Finding> {
  const { host, port } = splitAddress(address);
  const verdict = (check: string, work: Promise<unknown>, detail: string): Promise<Finding> =>
    work.then(
      () => ({ check, status: "ok", detail }),
      (error) => ({ check, status: "failed", detail: messageOf(error) }),
    );
  const server = createServer();
  yield await verdict("device port", listen(server, port, host, PORT_REMEDY), `${port} is free`);
  server.close();
  yield await verdict("pairing", loadPairing(), `kept in ${pairingFile()}`);

  const [first, ...others] = ownAddresses();
  if (host !== EVERY_INTERFACE) return;
  if (!first)
    yield {
      check: "network",
      status: "failed",
      detail: "this machine is on none",
      remedy: "Join the device's.",
    };
  else
    yield {
      check: "network",
      status: others.length > 0 ? "warning" : "ok",
      detail: `a device is told to come to ${first}`,
      remedy:
        others.length > 0
          ? `If it is on the network of ${others.join(" or ")}, put that in the address.`
          : undefined,
    };
}
