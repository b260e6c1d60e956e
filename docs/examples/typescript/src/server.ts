// The MCP side: lists the two tools, and validates what goes in and out of them.
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as mcp from "@modelcontextprotocol/sdk/types.js";
import type { JsonSchemaType } from "@modelcontextprotocol/sdk/validation";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { fetchGemini } from "./gemini.js";
import declarations from "./generated/tools.js";
import type { GeminiResult, GopherResult } from "./generated/types.js";
import { fetchGopher } from "./gopher.js";

const { tools } = mcp.ListToolsResultSchema.parse(declarations);
const validator = new AjvJsonSchemaValidator();

function handler<Arguments>(name: string, run: (args: Arguments) => Promise<GopherResult | GeminiResult>) {
  const tool = tools.find((tool) => tool.name === name)!;
  const validateArguments = validator.getValidator<Arguments>(tool.inputSchema as JsonSchemaType);
  const validateResult = validator.getValidator(tool.outputSchema as JsonSchemaType);

  return async (given: object): Promise<mcp.CallToolResult> => {
    const present = Object.entries(given).filter(([, value]) => value !== null);
    const args = validateArguments(Object.fromEntries(present));
    if (!args.valid) throw new mcp.McpError(mcp.ErrorCode.InvalidParams, args.errorMessage);

    const result = await run(args.data);
    const checked = validateResult(result);
    if (!checked.valid) throw new mcp.McpError(mcp.ErrorCode.InternalError, checked.errorMessage);
    return {
      content: [{ type: "text", text: JSON.stringify(result) }],
      structuredContent: { ...result },
      isError: result.kind === "error",
    };
  };
}

const handlers = new Map([
  ["gopher_fetch", handler("gopher_fetch", fetchGopher)],
  ["gemini_fetch", handler("gemini_fetch", fetchGemini)],
]);

// McpServer takes Zod schemas. The lower-level Server lets JSON Schemas be served as they are.
const server = new Server({ name: "smolnet-core-example", version: "1.0.0" }, { capabilities: { tools: {} } });
server.setRequestHandler(mcp.ListToolsRequestSchema, () => declarations);
server.setRequestHandler(mcp.CallToolRequestSchema, ({ params }) => {
  const handle = handlers.get(params.name);
  if (!handle) throw new mcp.McpError(mcp.ErrorCode.InvalidParams, `Unknown tool: ${params.name}`);
  return handle(params.arguments ?? {});
});
await server.connect(new StdioServerTransport());
