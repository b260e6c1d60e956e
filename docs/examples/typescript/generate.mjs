// Writes src/generated: the types of bundle.json, and the tools of tools.core.json.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { compile } from "json-schema-to-typescript";

const spec = new URL("../../../generated/spec/", import.meta.url);
const output = new URL("src/generated/", import.meta.url);

const bundle = JSON.parse(await readFile(new URL("bundle.json", spec), "utf8"));
const titles = new Set([bundle.title, ...Object.keys(bundle.$defs)]);
const types = await compile(bundle, bundle.title);

// A type that the generator meets twice gets a second name, such as RequestInfo1.
const names = Array.from(types.matchAll(/^export (?:type|interface) (\w+)/gm), (match) => match[1]);
const strays = names.filter((name) => !titles.has(name));
if (strays.length > 0) throw new Error(`These types are not named once in bundle.json: ${strays.join(", ")}`);

const declarations = await readFile(new URL("tools.core.json", spec), "utf8");
await mkdir(output, { recursive: true });
await writeFile(new URL("types.ts", output), types);
await writeFile(new URL("tools.ts", output), `export default ${declarations}`);
