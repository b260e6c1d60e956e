// Gemtext: one window of a document, parsed into lines.
import { trimBlanks } from "./content.js";
import type { GemtextLine } from "./generated/types.js";
import { continuation } from "./results.js";
import { resolve } from "./url.js";

const FENCE = "```";
const LINE_END = /\r\n|\n|\r/;
const HEADINGS = ["heading1", "heading2", "heading3"] as const;

// Each language, then its other names.
const LANGUAGES = [
  "bash sh shell", "cpp c++", "go golang", "javascript js", "markdown md", "python py", "ruby rb", "rust rs",
  "text txt", "typescript ts", "yaml yml", "c", "css", "html", "java", "json", "kotlin", "php", "sql", "swift",
  "toml", "xml",
].map((names) => names.split(" "));

export function gemtextWindow(whole: string, url: string, offset: number, size: number) {
  const characters = Array.from(whole);
  let window = characters.slice(offset, offset + size);
  const moreFollows = offset + size < characters.length;
  const partial = moreFollows && !window.includes("\n");
  if (moreFollows && !partial) window = window.slice(0, window.lastIndexOf("\n") + 1);

  const text = window.join("");
  const before = characters.slice(0, offset).join("");
  const lines: GemtextLine[] = partial ? [{ type: "text", content: text }] : parseLines(text, before, url);
  return {
    document: { lines, links: lines.flatMap((line) => line.link ?? []) },
    partial_line: partial,
    total_chars: characters.length,
    ...continuation(offset + window.length, characters.length),
  };
}

function parseLines(text: string, before: string, url: string): GemtextLine[] {
  const contents = text.split(LINE_END);
  if (contents.at(-1) === "") contents.pop();

  // Two more characters complete a fence that the offset has split.
  const earlier = before.split(LINE_END);
  const startsMidLine = earlier.at(-1) !== "";
  if (startsMidLine) earlier[earlier.length - 1] += text.slice(0, 2);
  let inBlock = earlier.filter((line) => line.startsWith(FENCE)).length % 2 === 1;

  return contents.map((content, index) => {
    if (index === 0 && startsMidLine) return { type: inBlock ? "preformat" : "text", content };
    if (!content.startsWith(FENCE)) return inBlock ? { type: "preformat", content } : parseLine(content, url);
    inBlock = !inBlock;
    return inBlock ? parseOpeningFence(content) : { type: "preformat", content };
  });
}

function parseOpeningFence(content: string): GemtextLine {
  const line: GemtextLine = { type: "preformat", content };
  const caption = trimBlanks(content.slice(FENCE.length));
  const names = LANGUAGES.find((names) => names.includes(caption.toLowerCase()));
  if (caption) line.alt_text = caption;
  if (names) line.language = names[0];
  return line;
}

function parseLine(content: string, url: string): GemtextLine {
  const link = /^=>[ \t]*([^ \t]+)(.*)/s.exec(content);
  if (link) return { type: "link", content, link: { url: resolve(link[1], url), text: trimBlanks(link[2]) || null } };
  const level = /^#{1,3}/.exec(content)?.[0].length;
  if (level) return { type: HEADINGS[level - 1], content, level, text: trimBlanks(content.slice(level)) };
  if (content.startsWith("* ")) return { type: "list", content, text: trimBlanks(content.slice(2)) };
  if (content.startsWith(">")) return { type: "quote", content, text: content.replace(/^> ?/, "") };
  return { type: "text", content };
}
