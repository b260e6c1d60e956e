// Drives a server with the official TypeScript client, which throws on anything that fails a schema.
// Usage: node sdk_client.mjs stdio COMMAND | streamable-http URL | sse URL
// It reads tool calls as a JSON array on stdin, and prints what it saw as JSON.
import { json } from "node:stream/consumers";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const [transport, where] = process.argv.slice(2);
const transports = {
  stdio: () => new StdioClientTransport({ command: where, env: process.env }),
  "streamable-http": () => new StreamableHTTPClientTransport(new URL(where)),
  sse: () => new SSEClientTransport(new URL(where)),
};

const client = new Client({ name: "interop", version: "1" }, { capabilities: { elicitation: {} } });
const seen = { results: [], questions: [], resources: [], prompts: [], errors: [] };
client.onerror = (error) => seen.errors.push(String(error));
client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
  seen.questions.push(params.message);
  const yes = Object.keys(params.requestedSchema.properties).map((name) => [name, true]);
  return { action: "accept", content: Object.fromEntries(yes) };
});
await client.connect(transports[transport]());

// Listing is what makes the client validate each result against its tool's outputSchema.
seen.tools = (await client.listTools()).tools;
for (const call of await json(process.stdin)) {
  seen.results.push(await client.callTool(call));
}
for (const { uri } of (await client.listResources()).resources) {
  seen.resources.push(...(await client.readResource({ uri })).contents.map(({ text }) => text));
}
for (const { name, arguments: wanted = [] } of (await client.listPrompts()).prompts) {
  const answers = Object.fromEntries(wanted.filter(({ required }) => required).map(({ name }) => [name, "gemini://example.org/"]));
  seen.prompts.push(...(await client.getPrompt({ name, arguments: answers })).messages.map(({ content }) => content.text));
}

console.log(JSON.stringify(seen));
await client.close();
