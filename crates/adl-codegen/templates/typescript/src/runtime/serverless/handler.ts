import { AgentCard } from '@a2a-js/sdk';
import {
  type AgentExecutor,
  DefaultExecutionEventBusManager,
  DefaultRequestHandler,
  InMemoryTaskStore,
} from '@a2a-js/sdk/server';
import { type Logger, newLogger } from '../../logger.js';
import type { Answer } from '../agent.js';
import { assemble, type Host, type Own } from '../assemble.js';
import { createGate, REFUSAL } from '../auth.js';
import { agentUrl, type Card, correctCard } from '../card.js';
import { loadBaseConfig } from '../config.js';
import { Executor } from '../executor.js';
import { type McpOptions, startMcp } from '../mcp.js';
import { settings } from '../settings.js';
import { answerRpc, type WaitUntil } from './rpc.js';

export interface Platform extends Host {
  card(): Card;
  mcp?: McpOptions;
}

export type Handler = (request: Request, waitUntil: WaitUntil) => Promise<Response>;

/** The agent as a function of a request. It starts with the first one, when secrets are there. */
export function createHandler(own: Own, platform: Platform): Handler {
  let started: Handler | undefined;
  return async (request, waitUntil) => {
    try {
      started ??= start(own, platform);
    } catch (error) {
      // The cause names settings, which are no business of a caller's.
      newLogger(false).error('the agent cannot start', { error });
      return Response.json({ error: 'the agent cannot start: see its log' }, { status: 500 });
    }
    return started(request, waitUntil);
  };
}

function createAnswer(own: Own, platform: Platform, logger: Logger): Answer {
  if (!settings.hasAgent) return async (turn) => turn.text;
  const { tools, ask } = assemble(own, platform, logger);
  // A connection does not outlive its request here, so each message makes its own.
  return async (turn) => {
    const all = tools.copy();
    const disconnect = await startMcp(all, logger, { ...platform.mcp, remoteOnly: true });
    try {
      return await ask(turn, all);
    } finally {
      await disconnect();
    }
  };
}

function start(own: Own, platform: Platform): Handler {
  const { server, agent } = loadBaseConfig();
  const logger = newLogger(server.debug);
  const gate = createGate();
  const file = platform.card();
  const executor = new Executor(createAnswer(own, platform, logger), logger);
  const store = new InMemoryTaskStore();
  const buses = new DefaultExecutionEventBusManager();
  const trimmed = (path: string) => path.replace(/\/$/, '');

  return async (request, waitUntil) => {
    const { origin, pathname, searchParams } = new URL(request.url);
    const url = agentUrl(origin);
    const json = correctCard(file, agent, url);
    const path = trimmed(pathname);
    if (request.method === 'GET' || request.method === 'HEAD') {
      if (path === '/health') return Response.json({ status: 'healthy' });
      if (path === '/.well-known/agent-card.json') return Response.json(json);
    }
    if (path !== '/a2a' && path !== trimmed(url.pathname)) {
      return new Response(null, { status: 404 });
    }
    const verdict = await gate({
      header: (name) => request.headers.get(name) ?? undefined,
      query: (name) => searchParams.get(name) ?? undefined,
    });
    if (!verdict.admitted) {
      const headers = new Headers();
      for (const challenge of verdict.challenges) headers.append('www-authenticate', challenge);
      return Response.json(REFUSAL, { status: 401, headers });
    }
    // A caller may leave before the task ends, and the platform would then stop it.
    const lasting: AgentExecutor = {
      execute(context, bus) {
        const work = executor.execute(context, bus);
        waitUntil(work);
        return work;
      },
      cancelTask: (taskId, bus) => executor.cancelTask(taskId, bus),
    };
    const card = AgentCard.fromJSON(json);
    const a2a = new DefaultRequestHandler(card, store, lasting, buses, undefined, undefined, card);
    return answerRpc(a2a, request, verdict.subject, waitUntil);
  };
}
