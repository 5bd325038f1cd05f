import { AgentCard } from '@a2a-js/sdk';
import {
  type AgentExecutor,
  DefaultPushNotificationSender,
  DefaultRequestHandler,
  InMemoryPushNotificationStore,
  InMemoryTaskStore,
} from '@a2a-js/sdk/server';
import { jsonRpcHandler } from '@a2a-js/sdk/server/express';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { serveArtifact } from './artifacts.js';
import { type Gate, REFUSAL } from './auth.js';
import type { Card } from './card.js';
import { flag } from './settings.js';

const subjects = new WeakMap<object, string | undefined>();

function guardOf(gate: Gate): RequestHandler {
  return async (request, response, next) => {
    const verdict = await gate({
      header: (name) => request.get(name),
      query(name) {
        const value = request.query[name];
        return typeof value === 'string' ? value : undefined;
      },
    });
    if (verdict.admitted) {
      subjects.set(request, verdict.subject);
      return next();
    }
    if (verdict.challenges.length > 0) response.set('www-authenticate', verdict.challenges);
    response.status(401).json(REFUSAL);
  };
}

function rpcRoute(json: Card, executor: AgentExecutor): RequestHandler {
  const card = AgentCard.fromJSON(json);
  const pushStore = card.capabilities?.pushNotifications
    ? new InMemoryPushNotificationStore()
    : undefined;
  const pushSender = pushStore && new DefaultPushNotificationSender(pushStore);
  const store = new InMemoryTaskStore();
  return jsonRpcHandler({
    requestHandler: new DefaultRequestHandler(
      card,
      store,
      executor,
      undefined,
      pushStore,
      pushSender,
      card,
    ),
    async userBuilder(request) {
      const subject = subjects.get(request);
      return { isAuthenticated: subject !== undefined, userName: subject ?? '' };
    },
  });
}

// Express's own handler would send the caller a stack trace.
const refuse: ErrorRequestHandler = (error, _request, response, _next) => {
  response.sendStatus(Number.isInteger(error?.status) ? error.status : 500);
};

export function createApp(card: Card, url: URL, gate: Gate, executor: AgentExecutor): Express {
  const guard = guardOf(gate);
  const app = express().disable('x-powered-by');
  app.get('/health', (_request, response) => {
    response.json({ status: 'healthy' });
  });
  app.get('/.well-known/agent-card.json', (_request, response) => {
    response.json(card);
  });
  if (flag('A2A_ARTIFACTS_ENABLED')) {
    app.use('/artifacts', guard);
    app.get('/artifacts/:id/:filename', serveArtifact);
  }
  // Compared as text: to Express, a colon or star in the URL's path would be a pattern.
  const trimmed = (path: string) => path.replace(/\/$/, '');
  const paths = ['/a2a', trimmed(url.pathname)];
  const rpc = express.Router().use(guard, rpcRoute(card, executor));
  app.use((request, response, next) => {
    if (!paths.includes(trimmed(request.path))) return next();
    request.url = request.url.replace(/^[^?]*/, '/');
    rpc(request, response, next);
  });
  return app.use(refuse);
}
