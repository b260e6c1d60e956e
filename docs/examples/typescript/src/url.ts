// URLs, split and resolved by hand: a web URL parser would alter them.
import { isIPv6 } from "node:net";
import { domainToASCII } from "node:url";
import { Failure } from "./results.js";

const REFERENCE = /^(?:([a-z][a-z0-9+.-]*):)?(?:\/\/([^/?#]*))?([^?#]*)(\?[^#]*)?(#.*)?$/is;
const AUTHORITY = /^(?:\[([^\]]*)\]|([^\x00-\x20\x7f:@[\]]+))(?::(\d+))?$/;

export interface Address {
  host: string;
  port: number;
}

/** Splits any text. The query and the fragment keep their `?` and `#`. */
export function split(reference: string) {
  const [, scheme, authority, path, query = "", fragment = ""] = REFERENCE.exec(reference)!;
  return { scheme: scheme?.toLowerCase(), authority, path, query, fragment };
}

export function parseAuthority(authority: string, defaultPort: number): Address | undefined {
  const match = AUTHORITY.exec(authority);
  if (!match) return undefined;
  const [, literal, name, digits] = match;
  if (literal !== undefined && !isIPv6(literal)) return undefined;
  const written = literal ?? name;
  const host = /[^\x00-\x7f]/.test(written) ? domainToASCII(written) : written.toLowerCase();
  const port = Number(digits ?? defaultPort);
  return host && port >= 1 && port <= 65535 ? { host, port } : undefined;
}

export function parseURL(url: string, ownScheme: string, defaultPort: number) {
  const { scheme, authority = "", path, query } = split(url);
  if (scheme !== ownScheme) throw new Failure("INVALID_REQUEST", `The URL must start with ${ownScheme}://.`);
  const address = parseAuthority(authority, defaultPort);
  if (!address) throw new Failure("INVALID_REQUEST", "The URL needs a host, a port from 1 to 65535, and no user.");
  return { ...address, path, query };
}

export function lowerScheme(url: string): string {
  const { scheme = "" } = split(url);
  return scheme + url.slice(scheme.length);
}

export function bracket(host: string): string {
  return isIPv6(host) ? `[${host}]` : host;
}

/** Escapes the bytes that match: by default, all but the unreserved ones. */
export function escape(bytes: Buffer, unsafe = /[^\w.~-]/g): string {
  const toHex = (byte: string) => "%" + byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0");
  return bytes.toString("latin1").replace(unsafe, toHex);
}

export function unescape(text: string): Buffer {
  const toByte = (_: string, hex: string) => String.fromCharCode(parseInt(hex, 16));
  const bytes = Buffer.from(text).toString("latin1");
  return Buffer.from(bytes.replace(/%([0-9a-f]{2})/gi, toByte), "latin1");
}

export function removeDotSegments(path: string): string {
  const segments = path.split("/").slice(1);
  const kept: string[] = [];
  for (const segment of segments) {
    if (segment === "..") kept.pop();
    else if (segment !== ".") kept.push(segment);
  }
  if (segments.at(-1) === "." || segments.at(-1) === "..") kept.push("");
  return "/" + kept.join("/");
}

/** Resolves a link against a Gemini request line, whose query it never inherits. */
export function resolve(target: string, requestLine: string): string {
  const { scheme, authority, path, query, fragment } = split(target);
  if (scheme) return target;
  if (authority !== undefined) return `gemini://${authority}${path && removeDotSegments(path)}${query}${fragment}`;
  const base = split(requestLine);
  const folder = path.startsWith("/") ? "" : base.path.slice(0, base.path.lastIndexOf("/") + 1);
  const merged = path ? removeDotSegments(folder + path) : base.path;
  return `gemini://${base.authority}${merged}${query}${fragment}`;
}
