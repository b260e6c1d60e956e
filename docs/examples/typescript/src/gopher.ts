// gopher_fetch: the request, and menus, texts and binaries.
import { cleanBody, cleanField, decode, signatureType } from "./content.js";
import type { GopherFetchArguments, GopherMenuItem, GopherResult, RequestInfo } from "./generated/types.js";
import { connect, exchange } from "./network.js";
import { BINARY_NOTE, Cache, DOWNLOADED, Failure } from "./results.js";
import { continuation, errorResult, instant, textWindow, windowSize } from "./results.js";
import { bracket, escape, lowerScheme, parseURL, unescape } from "./url.js";

const DEFAULT_PORT = 70;
const MAX_URL_BYTES = 8192;
const MENU_TYPES = "17";
const BINARY_TYPES = "4569gIds;pP:M<";
const SESSION_TYPES = "28T";
const MENU_WINDOW = windowSize("GOPHER_MAX_MENU_ITEMS", 1000);
const TEXT_WINDOW = windowSize("GOPHER_MAX_RENDERED_CHARS", 50_000);

const cache = new Cache<{ body: Buffer; timestamp?: string }>();

export async function fetchGopher(args: GopherFetchArguments): Promise<GopherResult> {
  const info: RequestInfo = { url: lowerScheme(args.url), timestamp: instant() };
  try {
    const { host, port, type, selector, line, searchIgnored } = parseRequest(args);
    Object.assign(info, { host, port, type, selector });
    if (searchIgnored) info.search_ignored = true;
    if (SESSION_TYPES.includes(type)) throw new Failure("NOT_FETCHABLE", "This item is a session in another protocol.");

    const key = JSON.stringify([host, port, type, line.toString("latin1")]);
    const kept = args.refresh ? undefined : cache.get(key);
    const body = kept?.reply.body ?? (await exchange(await connect({ host, port }), line));
    if (kept) info.timestamp = kept.reply.timestamp;
    else cache.set(key, { body, timestamp: info.timestamp });
    return { ...present(type, body, args.offset ?? 0), ...(kept?.provenance ?? DOWNLOADED), request_info: info };
  } catch (failure) {
    return errorResult(failure, info);
  }
}

function parseRequest(args: GopherFetchArguments) {
  if (Buffer.byteLength(args.url) > MAX_URL_BYTES) throw new Failure("INVALID_REQUEST", "The URL is too long.");
  const { host, port, path, query } = parseURL(args.url, "gopher", DEFAULT_PORT);
  const [, item, searchInURL = ""] = /^\/?(.*?)(?:(?:\?|%09)(.*))?$/s.exec(path + query)!;
  const bytes = unescape(item);
  const type = bytes.toString("latin1", 0, 1) || "1";
  const selector = bytes.subarray(1);
  const search = args.search ? Buffer.from(args.search) : unescape(searchInURL);
  if (/[\r\n\0]/.test(`${bytes}${search}`)) {
    throw new Failure("INVALID_REQUEST", "A selector or a search cannot hold CR, LF or NUL.");
  }
  const hasSearch = search.length > 0;
  const line = hasSearch && type === "7" ? Buffer.concat([selector, Buffer.from("\t"), search]) : selector;
  return { host, port, type, selector: decode(selector).text, line, searchIgnored: hasSearch && type !== "7" };
}

function present(type: string, body: Buffer, offset: number) {
  if (BINARY_TYPES.includes(type)) {
    return { kind: "binary", bytes: body.length, mime_type: signatureType(body) ?? null, note: BINARY_NOTE } as const;
  }
  if (MENU_TYPES.includes(type)) {
    const all = parseMenu(body);
    const end = offset + MENU_WINDOW;
    const items = all.slice(offset, end);
    return { kind: "menu", items, total_items: all.length, ...continuation(end, all.length) } as const;
  }
  const { text, charset } = decode(body);
  const finished = cleanBody(removeTerminator(text)).replace(/\r\n?/g, "\n");
  return { kind: "text", charset, bytes: body.length, ...textWindow(finished, offset, TEXT_WINDOW) } as const;
}

function removeTerminator(text: string): string {
  const content = text.replace(/(?<=^|[\r\n])\.\r?\n?$/, "");
  return content === text ? text : content.replace(/(?<=^|[\r\n])\.\./g, ".");
}

function parseMenu(body: Buffer): GopherMenuItem[] {
  // Latin-1 keeps one character for each byte, so a link can have the selector's own bytes.
  const lines = body.toString("latin1").split(/[\r\n]+/);
  const terminator = lines.findIndex((line) => /^ *\. *$/.test(line));
  const itemLines = terminator < 0 ? lines : lines.slice(0, terminator);
  return itemLines.filter((line) => line !== "").map(parseItem);
}

function parseItem(line: string): GopherMenuItem {
  const fields = line.split("\t").map((field) => Buffer.from(field, "latin1"));
  const [first = "", ...rest] = decode(fields[0]).text;
  const type = cleanField(first) || "i";
  const title = cleanField(rest.join(""));
  if (fields.length < 4) return { type: "i", title, selector: "", host: "", port: 0, next_url: "" };

  const [selector, host, digits] = fields.slice(1, 4).map((field) => cleanField(decode(field).text));
  const port = /^\d+$/.test(digits) && Number(digits) <= 65535 ? Number(digits) : DEFAULT_PORT;
  const item = { type, title, selector, host, port };
  if (selector.startsWith("URL:")) return { ...item, next_url: selector.slice("URL:".length) };
  if (type === "i" || host === "") return { ...item, next_url: "" };
  const path = escape(Buffer.concat([Buffer.from(type), fields[1]]), /[^\w.~/-]/g);
  return { ...item, next_url: `gopher://${bracket(host)}:${port}/${path}` };
}
