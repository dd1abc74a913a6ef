import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A registry with one package, for the real npm. `env` points npm at it and at nothing else. */
export async function startRegistry(
  manifest: { name: string; version: string },
  files: Record<string, string>,
) {
  const folder = mkdtempSync(join(tmpdir(), "rapport-registry-"));
  for (const [name, text] of Object.entries({ ...files, "package.json": JSON.stringify(manifest) })) {
    mkdirSync(dirname(join(folder, "package", name)), { recursive: true });
    writeFileSync(join(folder, "package", name), text);
  }
  execFileSync("tar", ["czf", "package.tgz", "package"], { cwd: folder });
  const tarball = readFileSync(join(folder, "package.tgz"));
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;

  const state = { isStalled: false, requests: 0 };
  const server = createServer((request, response) => {
    state.requests++;
    if (state.isStalled) return;
    const dist = { integrity, tarball: `${url}package.tgz` };
    const listing = { name: manifest.name, versions: { [manifest.version]: { ...manifest, dist } } };
    if (request.url?.endsWith(".tgz")) response.end(tarball);
    else if (request.url === `/${manifest.name}`) response.end(JSON.stringify(listing));
    else response.writeHead(404).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const env = {
    npm_config_registry: url,
    npm_config_cache: join(folder, "npm"),
    npm_config_noproxy: "127.0.0.1",
    npm_config_fetch_retries: "0",
  };
  return { env, folder, integrity, server, state };
}
