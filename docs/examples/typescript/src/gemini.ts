// gemini_fetch: the request, the header, and every status but success.
import { isUtf8 } from "node:buffer";
import { cleanField, trimBlanks } from "./content.js";
import type { ErrorDetail, GeminiFetchArguments, GeminiResult, RequestInfo } from "./generated/types.js";
import { presentBody } from "./media.js";
import { connectTLS, exchange } from "./network.js";
import { Cache, DOWNLOADED, Failure, errorResult, instant } from "./results.js";
import { bracket, escape, lowerScheme, parseAuthority, parseURL, removeDotSegments, resolve, split } from "./url.js";

const DEFAULT_PORT = 1965;
const MAX_URL_BYTES = 1024;
const MAX_META_BYTES = 1024;
const CERTIFICATE_STEPS = new Map([
  [60, "Tell the user that this page needs a client certificate."],
  [61, "Tell the user that their certificate is not allowed on this page."],
  [62, "Tell the user that the site finds their certificate invalid."],
]);

type Request = ReturnType<typeof parseRequest>;

const cache = new Cache<{ meta: string; body: Buffer; info: RequestInfo }>();

export async function fetchGemini(args: GeminiFetchArguments): Promise<GeminiResult> {
  const info: RequestInfo = { url: withoutSecrets(args.url), timestamp: instant() };
  const offset = args.offset ?? 0;
  try {
    const request = parseRequest(args);
    const { host, port, path, query, url, line } = request;
    Object.assign(info, { url, host, port, path, has_query: query !== "" });

    const mustDownload = args.refresh || (query !== "" && offset === 0);
    const kept = mustDownload ? undefined : cache.get(line);
    if (kept) return { ...presentBody(kept.reply, url, offset), ...kept.provenance, request_info: kept.reply.info };

    const { socket, tcp, session } = await connectTLS(request);
    Object.assign(info, session);
    const reply = parseReply(await exchange(socket, Buffer.from(line), tcp));
    if (reply.group !== 2) return { ...presentStatus(reply, request), request_info: info };
    cache.set(line, { ...reply, info });
    return { ...presentBody(reply, url, offset), ...DOWNLOADED, request_info: info };
  } catch (failure) {
    return errorResult(failure, info);
  }
}

function withoutSecrets(url: string): string {
  const withoutQuery = lowerScheme(url).replace(/[?#].*/s, "");
  return withoutQuery.replace(/^([^/]*\/\/)[^/]*@/, "$1");
}

function parseRequest(args: GeminiFetchArguments) {
  if (/[ \p{Cc}]/u.test(args.url)) throw new Failure("INVALID_REQUEST", "The URL has a space or a control character.");
  const parts = parseURL(args.url, "gemini", DEFAULT_PORT);
  const { host, port } = parts;
  const escapeNonASCII = (text: string) => escape(Buffer.from(text), /[\x80-\xff]/g);
  const path = escapeNonASCII(removeDotSegments(parts.path.replace(/%2e/gi, ".")));
  const query = args.input === undefined ? escapeNonASCII(parts.query) : "?" + escape(Buffer.from(args.input));
  const url = `gemini://${bracket(host)}${port === DEFAULT_PORT ? "" : `:${port}`}${path}`;
  const line = url + query;
  if (line.length > MAX_URL_BYTES) throw new Failure("INVALID_REQUEST", "The request is longer than 1,024 bytes.");
  return { host, port, path, query, url, line };
}

function parseReply(bytes: Buffer) {
  const end = bytes.indexOf("\r\n");
  const header = bytes.subarray(0, Math.max(end, 0));
  const match = isUtf8(header) && /^([1-6]\d)(?: ([^\n]*))?$/.exec(header.toString());
  if (!match) throw new Failure("PROTOCOL_ERROR", "The reply does not start with a Gemini header.");
  const [, digits, meta = ""] = match;
  const group = Number(digits[0]);
  if ((group === 2 || group === 3) && Buffer.byteLength(meta) > MAX_META_BYTES) {
    throw new Failure("PROTOCOL_ERROR", "The header is too long.");
  }
  return { status: Number(digits), group, meta, body: bytes.subarray(end + 2) };
}

function presentStatus(reply: ReturnType<typeof parseReply>, request: Request) {
  const { status, group } = reply;
  if (group === 3) return presentRedirect(status, trimBlanks(reply.meta), request);

  // A streaming decoder holds back a character that the cut has split.
  const kept = Buffer.from(cleanField(reply.meta)).subarray(0, MAX_META_BYTES);
  const meta = new TextDecoder().decode(kept, { stream: true });
  if (group === 1) return { kind: "input", prompt: meta, sensitive: status === 11 } as const;
  if (group === 6) {
    const step = CERTIFICATE_STEPS.get(status) ?? CERTIFICATE_STEPS.get(60)!;
    return { kind: "certificate", message: meta, status, required: status === 60, next_step: step } as const;
  }
  const temporary = group === 4;
  const code = temporary ? "TEMPORARY_ERROR" : "PERMANENT_ERROR";
  const error: ErrorDetail = { code, message: `The site answered with status ${status}.`, status, meta, temporary };
  if (temporary) error.next_step = "Try again later.";
  return { kind: "error", error } as const;
}

function presentRedirect(status: number, target: string, request: Request) {
  const url = resolve(target, request.url);
  const { scheme, authority } = split(url);
  const address = authority ? parseAuthority(authority.replace(/^.*@/s, ""), DEFAULT_PORT) : undefined;
  const malformed = target === "" || target !== cleanField(target) || (authority && !address);
  if (malformed || url === request.line) {
    const message = "The site redirects to something that is no URL, or to the same page.";
    return { kind: "error", error: { code: "INVALID_REDIRECT", message, status } } as const;
  }
  const crossHost = address !== undefined && address.host !== request.host;
  return { kind: "redirect", new_url: url, permanent: status === 31, cross_host: crossHost, scheme } as const;
}
