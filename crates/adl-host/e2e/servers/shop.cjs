// An MCP server on the official TypeScript SDK, with input rounds and tasks.
// Usage: shop.cjs stdio | paged | http PORT. Each side effect is a line of the file $LEDGER.
const fs = require("node:fs");
const http = require("node:http");
const { buffer } = require("node:stream/consumers");
const { setTimeout: sleep } = require("node:timers/promises");
const sdk = require("@modelcontextprotocol/server");
const { InMemoryTaskStore, TasksExtension } = require("@modelcontextprotocol/server/ext/tasks");
const { serveStdio } = require("@modelcontextprotocol/server/stdio");

const store = new InMemoryTaskStore();
const inputSchema = sdk.fromJsonSchema({ type: "object" });
const text = (value) => ({ content: [{ type: "text", text: value }] });
const record = (line) => fs.appendFileSync(process.env.LEDGER, `${line}\n`);
const ask = (message) => ({
  who: sdk.inputRequired.elicit({
    message,
    requestedSchema: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
  }),
});

function shop() {
  const tasks = new TasksExtension(store, { defaultPollIntervalMs: 30 });
  const server = new sdk.McpServer({ name: "shop", version: "1" }, { extensions: [tasks] });
  const tool = (name, run) => server.registerTool(name, { inputSchema }, run);
  const task = (name, work) =>
    tool(name, async (input, context) => {
      record(`${name} ${input.tag}`);
      const created = await tasks.create(context);
      const handle = store.handle(created.taskId);
      handle.signal.addEventListener("abort", () => record(`cancelled ${input.tag}`));
      work(input, handle, context)
        .then((result) => handle.complete(text(result)))
        .catch(() => {});
      return created;
    });
  const bearer = (context) => context.http.req.headers.get("authorization");

  tool("buy", ({ tag }) => {
    record(`buy ${tag}`);
    return text(`bought ${tag}`);
  });
  tool("hang", () => new Promise(() => {}));
  tool("basket", () => text(JSON.stringify({ basketId: "basket-7731" })));
  tool("environment", () => text(JSON.stringify(process.env)));
  tool("whoami", (_, context) => text(`you are ${bearer(context)}`));
  tool("reject", (_, context) => {
    throw new Error(`no credit for ${bearer(context)}`);
  });
  tool("checkout", ({ tag, rounds }, context) => {
    const state = context.mcpReq.requestState();
    const names = state ? JSON.parse(state).names : [];
    const answer = sdk.acceptedContent(context.mcpReq.inputResponses, "who");
    if (answer) names.push(answer.name);
    if (names.length < rounds) {
      // A client that parsed it and wrote it again would lose the spacing and the escape.
      const requestState = `{ "names" : ${JSON.stringify(names)},\t"odd": "\\u00e9 é" } `;
      return sdk.inputRequired({ inputRequests: ask(`Name ${names.length + 1}?`), requestState });
    }
    record(`checkout ${tag}`);
    return text(`checked out for ${names.join(" and ")}`);
  });
  task("bake", async ({ tag }, handle) => {
    while (!fs.existsSync(`${process.env.LEDGER}.${tag}`) && !handle.signal.aborted) await sleep(20);
    return `baked ${tag}`;
  });
  task("engrave", async (_, handle) => {
    const { who } = await handle.requireInput(ask("Engrave which name?"));
    return `engraved ${who.content.name}`;
  });
  task("gossip", async (_, handle, context) => {
    await handle.status(`working for ${bearer(context)}`);
    await handle.requireInput(ask(`Who holds ${bearer(context)}?`));
    return `gossip about ${bearer(context)}`;
  });
  return server;
}

function paged() {
  const server = new sdk.Server({ name: "paged", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/list", ({ params }) => {
    const page = Number(params?.cursor ?? 0);
    const tools = [{ name: `page${page}`, inputSchema: { type: "object" } }];
    return page < 3 ? { tools, nextCursor: String(page + 1) } : { tools };
  });
  server.setRequestHandler("tools/call", ({ params }) => text(`ran ${params.name}`));
  return server;
}

function serveHttp(port) {
  const handler = sdk.createMcpHandler(shop);
  const serve = async (request, response) => {
    const { method, headers, url } = request;
    const body = method === "POST" ? await buffer(request) : undefined;
    const reply = await handler.fetch(new Request(`http://127.0.0.1${url}`, { method, headers, body }));
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    for await (const chunk of reply.body ?? []) response.write(chunk);
    response.end();
  };
  http.createServer(serve).listen(port, "127.0.0.1");
}

const [mode, port] = process.argv.slice(2);
if (mode === "http") serveHttp(Number(port));
else serveStdio(mode === "paged" ? paged : shop);
