// Charsets, removed characters and file signatures.
import { isUtf8 } from "node:buffer";

const SIGNATURES: [RegExp, string][] = [
  [/^\x89PNG\r\n\x1a\n/, "image/png"],
  [/^\xff\xd8\xff/, "image/jpeg"],
  [/^GIF8[79]a/, "image/gif"],
  [/^RIFF.{4}WEBP/s, "image/webp"],
  [/^BM.{4}\0{4}/s, "image/bmp"],
  [/^%PDF-/, "application/pdf"],
  [/^PK(\x03\x04|\x05\x06)/, "application/zip"],
  [/^\x1f\x8b/, "application/gzip"],
  [/^7z\xbc\xaf\x27\x1c/, "application/x-7z-compressed"],
  [/^ID3[\x02-\x04]/, "audio/mpeg"],
  [/^RIFF.{4}WAVE/s, "audio/wav"],
  [/^OggS/, "audio/ogg"],
  [/^.{4}ftyp/s, "video/mp4"],
  [/^\x7fELF/, "application/x-executable"],
];

export function signatureType(body: Buffer): string | undefined {
  const start = body.toString("latin1", 0, 64);
  if (start.startsWith("MZ") && start.length === 64) {
    const header = body.readUInt32LE(60);
    if (body.toString("latin1", header, header + 4) === "PE\0\0") return "application/x-msdownload";
  }
  return SIGNATURES.find(([pattern]) => pattern.test(start))?.[1];
}

export function decode(bytes: Buffer, declared = "utf-8"): { text: string; charset: string } {
  const decoder = decoderFor(declared);
  if (decoder && decoder.encoding !== "utf-8") return { text: decoder.decode(bytes), charset: declared };
  const text = bytes.toString("utf8");
  if (isUtf8(bytes) || /[^\x00-\x7f\ufffd]/.test(text)) return { text, charset: "utf-8" };
  return { text: bytes.toString("latin1"), charset: "latin-1" };
}

function decoderFor(charset: string) {
  try {
    return new TextDecoder(charset);
  } catch {
    return undefined;
  }
}

export function cleanBody(text: string): string {
  return text.replace(/(?![\t\n\r\u200c\u200d])[\p{Cc}\p{Cf}\p{Co}\p{Cs}\p{Zl}\p{Zp}]/gu, "");
}

export function cleanField(text: string): string {
  return cleanBody(text).replace(/[\t\n\r]/g, "");
}

export function trimBlanks(text: string): string {
  return /[^ \t](?:.*[^ \t])?/s.exec(text)?.[0] ?? "";
}
