import { createHash, randomBytes, timingSafeEqual, X509Certificate } from "node:crypto";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { saveJson } from "./durable-file.ts";
import { dataFolder } from "./folders.ts";
import { createOrder } from "./in-order.ts";
import { markToken } from "./secrets.ts";

const PAIRING = z.object({
  version: z.literal(1),
  key: z.string(),
  cert: z.string(),
  tokens: z.object({ device: z.string(), participant: z.string(), operator: z.string() }),
});

/** This machine's certificate, and a token for each role. They last, so that a paired device stays paired. */
export type Pairing = z.infer<typeof PAIRING>;

/** The longest that iOS accepts is 825 days. */
const VALID_MS = 800 * 86_400_000;

export const pairingFile = (): string => join(dataFolder(), "pairing.json");

async function create(file: string, tokens?: Pairing["tokens"]): Promise<Pairing> {
  const { generate } = await import("selfsigned");
  const { private: key, cert } = await generate([{ name: "commonName", value: "Rapport" }], {
    keyType: "ec",
    algorithm: "sha256",
    notAfterDate: new Date(Date.now() + VALID_MS),
  });
  const token = (): string => randomBytes(16).toString("base64url");
  const pairing: Pairing = {
    version: 1,
    key,
    cert,
    tokens: tokens ?? { device: token(), participant: token(), operator: token() },
  };
  await saveJson(file, pairing);
  return pairing;
}

async function readOrCreate(file: string): Promise<Pairing> {
  if (!existsSync(file)) return create(file);
  const { pairing, validTo } = await readFile(file, "utf8")
    .then((json) => PAIRING.parse(JSON.parse(json)))
    .then((read) => ({ pairing: read, validTo: new X509Certificate(read.cert).validToDate }))
    .catch(() => {
      throw new InputError(
        `${file} is damaged, or from a later Rapport. Delete it, and pair the devices again.`,
      );
    });
  return validTo.getTime() > Date.now() ? pairing : create(file, pairing.tokens);
}

/** Two first callers must not each make tokens. */
const inOrder = createOrder();

export async function loadPairing(): Promise<Pairing> {
  const file = pairingFile();
  const pairing = await inOrder(() => readOrCreate(file));
  markToken(pairing.tokens.operator);
  markToken(pairing.tokens.participant);
  return pairing;
}

const digest = (data: string | Uint8Array): Buffer => createHash("sha256").update(data).digest();

export const isToken = (given: string, token: string): boolean =>
  timingSafeEqual(digest(given), digest(token));

/** What a device that is no browser recognises the certificate by. It is short enough for a QR code. */
export const fingerprintOf = (der: Uint8Array): string => digest(der).subarray(0, 18).toString("base64url");
