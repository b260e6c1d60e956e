// What the results of both tools share: errors, windows and the cache.
import type { Code, ErrorResult, RequestInfo } from "./generated/types.js";

const CACHE_MILLISECONDS = 5 * 60 * 1000;
const CACHE_ENTRIES = 100;

/** A Failure becomes a result of the kind `error`. */
export class Failure extends Error {
  constructor(readonly code: Code, message: string) {
    super(message);
  }
}

export function errorResult(failure: unknown, info: RequestInfo): ErrorResult {
  if (!(failure instanceof Failure)) throw failure;
  return { kind: "error", error: { code: failure.code, message: failure.message }, request_info: info };
}

export function instant(time = Date.now()): string {
  return new Date(time).toISOString().replace(/\.\d+Z$/, "+00:00");
}

export function windowSize(variable: string, fallback: number): number {
  const size = Number(process.env[variable] || fallback);
  if (!Number.isInteger(size) || size < 1) throw new Error(`${variable} must be a whole number above 0`);
  return size;
}

export function continuation(end: number, total: number) {
  const truncated = end < total;
  return { truncated, next_offset: truncated ? end : null };
}

export function textWindow(whole: string, offset: number, size: number) {
  const characters = Array.from(whole);
  const text = characters.slice(offset, offset + size).join("");
  return { text, total_chars: characters.length, ...continuation(offset + size, characters.length) };
}

export const DOWNLOADED = { cached: false, cached_at: null, cache_age_seconds: null };
export const BINARY_NOTE = "The content is left out because it is not text.";

export class Cache<Reply> {
  private readonly entries = new Map<string, { reply: Reply; time: number }>();

  get(key: string) {
    const entry = this.entries.get(key);
    if (!entry) return undefined;
    const age = Date.now() - entry.time;
    if (age > CACHE_MILLISECONDS) return undefined;
    const provenance = { cached: true, cached_at: instant(entry.time), cache_age_seconds: age / 1000 };
    return { reply: entry.reply, provenance };
  }

  set(key: string, reply: Reply) {
    this.entries.delete(key);
    this.entries.set(key, { reply, time: Date.now() });
    const [oldest] = this.entries.keys();
    if (this.entries.size > CACHE_ENTRIES) this.entries.delete(oldest);
  }
}
