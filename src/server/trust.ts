import type { IncomingHttpHeaders } from "node:http";

// Any port is accepted, so that a tunnel to the machine works.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?$/i;

/**
 * Whether a request comes from the console itself. The Host check defeats a site that points its own name
 * at loopback, and the Origin check defeats a site that calls loopback from the person's browser.
 * Browsers leave Origin out of plain page loads, and never out of a WebSocket handshake.
 */
export function isTrusted({ host, origin }: IncomingHttpHeaders, kind: "page" | "socket"): boolean {
  if (host === undefined || !LOOPBACK_HOST.test(host)) return false;
  return origin === undefined ? kind === "page" : origin === `http://${host.toLowerCase()}`;
}

/** Lets a page load only its own files and talk only to its own server. `host` must be trusted. */
export function securityHeaders(host: string): Record<string, string> {
  return {
    "Content-Security-Policy": [
      "default-src 'self'",
      // Older Safari does not count a WebSocket as 'self'.
      `connect-src 'self' ws://${host}`,
      "object-src 'none'",
      "base-uri 'none'",
      "form-action 'none'",
      "frame-ancestors 'none'",
    ].join("; "),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "microphone=(self), camera=(self)",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
  };
}
