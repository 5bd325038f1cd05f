// An MCP server with no tools that records how it was reached.
// `mock.mjs stdio RECORD ARG...`, or `mock.mjs http RECORD`, which prints its port.
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { createInterface } from "node:readline";

const [mode, record, ...args] = process.argv.slice(2);
const note = (value) => appendFileSync(record, `${JSON.stringify(value)}\n`);

function answer({ id, method, params }, seen) {
  if (id === undefined) return undefined;
  if (method === "initialize") note(seen);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "mock", version: "1.0.0" },
    },
    "tools/list": { tools: [] },
    ping: {},
  }[method];
  const error = { code: -32601, message: "no such method" };
  return JSON.stringify({ jsonrpc: "2.0", id, ...(result ? { result } : { error }) });
}

const input = createInterface({ input: process.stdin }).on("close", () => process.exit());
if (mode === "stdio") {
  input.on("line", (line) => {
    const reply = answer(JSON.parse(line), { args, env: process.env });
    if (reply) console.log(reply);
  });
} else {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(request.url.includes("well-known") ? 404 : 405).end();
    let body = "";
    for await (const chunk of request) body += chunk;
    const reply = answer(JSON.parse(body), { url: request.url, headers: request.headers });
    response.writeHead(reply ? 200 : 202, { "content-type": "application/json" }).end(reply);
  });
  server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));
}
