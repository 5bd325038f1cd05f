import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger, Tool } from '@inference-gateway/adk';
import { Client, type ClientOptions } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import {
  getDefaultEnvironment,
  StdioClientTransport,
} from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import {
  type CallToolResult,
  type Tool as RemoteTool,
  ToolListChangedNotificationSchema,
} from '@modelcontextprotocol/sdk/types.js';
import {
  commaList,
  duration,
  expand,
  flag,
  fromEnvironment,
  type McpServer,
  numeric,
  setting,
  settings,
} from './settings.js';
import type { CheckedToolBox } from './toolbox.js';

export interface McpOptions {
  /** Leaves out the servers that are programs to start. */
  remoteOnly?: boolean;
  client?: ClientOptions;
}

/** Resolves the placeholders now, so that a missing variable stops start-up. */
function transportFactory(server: McpServer): () => Transport {
  const fill = (text: string) => expand(text, `the MCP server ${server.name}`);
  const fillAll = (map?: Record<string, string>) =>
    Object.fromEntries(Object.entries(map ?? {}).map(([key, value]) => [key, fill(value)]));
  if (server.transport === 'stdio') {
    const command = fill(server.command ?? '');
    const args = (server.args ?? []).map(fill);
    const env = { ...getDefaultEnvironment(), ...fillAll(server.env) };
    return () => new StdioClientTransport({ command, args, env });
  }
  const address = fill(server.url ?? '');
  if (!URL.canParse(address)) throw new Error(`the MCP server ${server.name} has no valid URL`);
  const url = new URL(address);
  const options = { requestInit: { headers: fillAll(server.headers) } };
  if (server.transport === 'sse') return () => new SSEClientTransport(url, options);
  if (url.pathname === '/') url.pathname = setting('A2A_MCP_ENDPOINT');
  return () => new StreamableHTTPClientTransport(url, options) as Transport;
}

function configuredServers(): McpServer[] {
  const urls = commaList(fromEnvironment('A2A_MCP_SERVERS') ?? '');
  const servers = settings.mcpServers.map((server) => {
    const url = server.transport === 'http' ? urls.shift() : undefined;
    return url ? { ...server, url } : server;
  });
  for (const url of urls)
    servers.push({ name: `server${servers.length + 1}`, transport: 'http', url });
  return servers;
}

function textOf(result: CallToolResult): string {
  const parts = result.content.map((part) =>
    part.type === 'text' ? part.text : JSON.stringify(part),
  );
  return parts.length > 0 ? parts.join('\n') : JSON.stringify(result.structuredContent ?? {});
}

/** An error's kind alone: its message may quote a URL or header that holds a secret. */
function kindOf(error: unknown): string {
  const { name, code, cause } = Object(error);
  return [name, code ?? cause?.code].filter((part) => part !== undefined).join(' ');
}

/** Keeps one server's tools in the toolbox for as long as it can be reached. */
class Connection {
  readonly #dialTimeout = duration('A2A_MCP_DIAL_TIMEOUT', 30_000);
  readonly #callTimeout = duration('A2A_MCP_CALL_TIMEOUT', 30_000);
  readonly #refreshInterval = duration('A2A_MCP_REFRESH_INTERVAL', 300_000);
  readonly #retryInterval = duration('A2A_MCP_RETRY_INTERVAL', 2000);
  readonly #longestRetry = duration('A2A_MCP_RETRY_MAX_INTERVAL', 30_000);
  readonly #retries = numeric('A2A_MCP_MAX_RETRIES');
  readonly #server: string;
  readonly #transport: () => Transport;
  readonly #tools: CheckedToolBox;
  readonly #logger: Logger;
  readonly #options: ClientOptions;
  #offered: string[] = [];
  #client: Client | undefined;
  #wake = new AbortController();
  #closed = false;

  constructor(server: McpServer, tools: CheckedToolBox, logger: Logger, options: ClientOptions) {
    this.#options = options;
    this.#server = server.name;
    this.#transport = transportFactory(server);
    this.#tools = tools;
    this.#logger = logger;
  }

  /** Resolves after the first attempt, whatever its outcome. */
  start(): Promise<void> {
    return new Promise((attempted) => void this.#maintain(attempted));
  }

  async close(): Promise<void> {
    this.#closed = true;
    this.#wake.abort();
    await this.#client?.close();
  }

  async #maintain(attempted: () => void): Promise<void> {
    const server = this.#server;
    let failures = 0;
    while (!this.#closed) {
      const client = new Client({ name: settings.name, version: settings.version }, this.#options);
      this.#client = client;
      try {
        await this.#dial(client);
        while (!this.#closed) {
          this.#wake = new AbortController();
          this.#offer(client, await this.#list(client));
          failures = 0;
          attempted();
          await sleep(this.#refreshInterval, undefined, { signal: this.#wake.signal }).catch(
            () => {},
          );
        }
      } catch (error) {
        if (!this.#closed)
          this.#logger.warn('an MCP server is unavailable', { server, error: kindOf(error) });
      }
      this.#offer(client, []);
      attempted();
      await client.close().catch(() => {});
      if (this.#retries > 0 && failures >= this.#retries) {
        this.#logger.error('gave up on an MCP server', { server });
        return;
      }
      await sleep(Math.min(this.#retryInterval * 2 ** failures++, this.#longestRetry), undefined, {
        ref: false,
      });
    }
  }

  async #dial(client: Client): Promise<void> {
    const wake = () => this.#wake.abort();
    client.onclose = wake;
    client.setNotificationHandler(ToolListChangedNotificationSchema, wake);
    // The SDK's own timeout does not cover opening an event stream.
    const late = sleep(this.#dialTimeout, undefined, { ref: false }).then(() => {
      throw new DOMException('no answer in time', 'TimeoutError');
    });
    await Promise.race([client.connect(this.#transport(), { timeout: this.#dialTimeout }), late]);
  }

  async #list(client: Client): Promise<RemoteTool[]> {
    if (!client.getServerCapabilities()?.tools) return [];
    const tools: RemoteTool[] = [];
    const seen = new Set<string | undefined>();
    let cursor: string | undefined;
    while (!seen.has(cursor)) {
      seen.add(cursor);
      const page = await client.listTools(cursor ? { cursor } : {}, { timeout: this.#dialTimeout });
      tools.push(...page.tools);
      cursor = page.nextCursor;
    }
    return tools;
  }

  #offer(client: Client, remotes: RemoteTool[]): void {
    for (const name of this.#offered.splice(0)) this.#tools.removeTool(name);
    for (const remote of remotes) {
      const tool = this.#adapt(client, remote);
      try {
        this.#tools.addTool(tool);
        this.#offered.push(tool.name);
      } catch (error) {
        this.#logger.warn('left out an MCP tool', { tool: tool.name, error });
      }
    }
  }

  #adapt(client: Client, remote: RemoteTool): Tool {
    return {
      // Model APIs accept no other characters, and no longer name.
      name: `${this.#server}__${remote.name}`.replace(/[^\w-]/g, '_').slice(0, 64),
      description: remote.description ?? '',
      parameters: remote.inputSchema,
      execute: async (json, { signal }) => {
        const request = { name: remote.name, arguments: JSON.parse(json) };
        const result = (await client
          .callTool(request, undefined, { timeout: this.#callTimeout, signal })
          .catch((error) => {
            // Listing again shows whether the connection is lost.
            this.#wake.abort();
            throw error;
          })) as CallToolResult;
        if (result.isError) throw new Error(textOf(result));
        return textOf(result);
      },
    };
  }
}

/** Connects to the servers, and returns the function that disconnects. */
export async function startMcp(
  tools: CheckedToolBox,
  logger: Logger,
  { remoteOnly = false, client = {} }: McpOptions = {},
): Promise<() => Promise<unknown>> {
  const servers = flag('A2A_MCP_ENABLED') ? configuredServers() : [];
  const connections = servers
    .filter((server) => !remoteOnly || server.transport !== 'stdio')
    .map((server) => new Connection(server, tools, logger, client));
  await Promise.all(connections.map((connection) => connection.start()));
  return () => Promise.allSettled(connections.map((connection) => connection.close()));
}
