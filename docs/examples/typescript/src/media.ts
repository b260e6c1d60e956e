// The body of a Gemini success, by its media type.
import { cleanBody, cleanField, decode, signatureType } from "./content.js";
import { gemtextWindow } from "./gemtext.js";
import { BINARY_NOTE, textWindow, windowSize } from "./results.js";

const TEXT_WINDOW = windowSize("GEMINI_MAX_RENDERED_CHARS", 50_000);
const MEDIA_TYPE = /^[\w!#$%&'*+.^`|~-]+\/[\w!#$%&'*+.^`|~-]+$/;
const PARAMETER = /;\s*([^\s;=]+)\s*=\s*(?:"([^"]*)"|([^\s;]*))/g;

export function presentBody({ meta, body }: { meta: string; body: Buffer }, url: string, offset: number) {
  const [type, subtype] = mediaType(meta, body).split("/");
  const declared = parameter(meta, "charset");
  const lang = parameter(meta, "lang") ?? null;
  const size = body.length;
  if (type !== "text") {
    const mime = { type, subtype, charset: declared ?? "utf-8", lang };
    return { kind: "binary", mime_type: mime, size, note: BINARY_NOTE } as const;
  }

  const { text: decoded, charset } = decode(body, declared);
  const whole = cleanBody(decoded);
  if (subtype === "gemini") {
    return { kind: "gemtext", charset, lang, size, ...gemtextWindow(whole, url, offset, TEXT_WINDOW) } as const;
  }
  const { text, ...position } = textWindow(whole, offset, TEXT_WINDOW);
  return { kind: "success", mime_type: { type, subtype, charset, lang }, content: text, size, ...position } as const;
}

function mediaType(meta: string, body: Buffer): string {
  const declared = meta.split(";")[0].trim().toLowerCase();
  if (declared === "") return "text/gemini";
  if (!MEDIA_TYPE.test(declared)) return signatureType(body) ?? "text/gemini";
  if (declared === "application/octet-stream") return signatureType(body) ?? declared;
  return declared;
}

function parameter(meta: string, wanted: string): string | undefined {
  for (const [, name, quoted, bare] of cleanField(meta).matchAll(PARAMETER)) {
    if (name.toLowerCase() === wanted) return quoted || bare || undefined;
  }
  return undefined;
}
