import { readFileSync } from 'node:fs';
import { discoveryUrl } from './auth.js';
import type { BaseConfig } from './config.js';
import { flag, messageOf, setting } from './settings.js';

export interface Card {
  capabilities?: object;
  securitySchemes?: Record<string, object>;
  securityRequirements?: object[];
  [field: string]: unknown;
}

/** Where callers reach the JSON-RPC route: at `origin`, unless A2A_AGENT_URL says otherwise. */
export function agentUrl(origin: string): URL {
  const text = setting('A2A_AGENT_URL') || origin;
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
    throw new Error('A2A_AGENT_URL must be an http or https URL');
  }
  const url = new URL(text);
  if (url.pathname === '/') url.pathname = '/a2a';
  return url;
}

export function readCard(path: string): Card {
  try {
    return JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new Error(`cannot read the agent card ${path}: ${messageOf(error)}`);
  }
}

/** The card's file, corrected to what this process really serves. */
export function correctCard(file: Card, agent: BaseConfig['agent'], url: URL): Card {
  const card = { ...file };
  for (const field of ['name', 'description', 'version'] as const) {
    if (process.env[`A2A_AGENT_${field.toUpperCase()}`]) card[field] = agent[field];
  }
  card.supportedInterfaces = [
    { url: url.href, protocolBinding: 'JSONRPC', protocolVersion: '1.0' },
  ];
  card.capabilities = {
    ...card.capabilities,
    streaming: flag('A2A_CAPABILITIES_STREAMING'),
    pushNotifications: flag('A2A_CAPABILITIES_PUSH_NOTIFICATIONS'),
  };
  if (flag('A2A_AUTH_ENABLED')) {
    const issuer = setting('A2A_AUTH_ISSUER_URL');
    if (issuer)
      offer(card, 'oidc', {
        openIdConnectSecurityScheme: { openIdConnectUrl: discoveryUrl(issuer) },
      });
    if (setting('A2A_AUTH_TOKEN'))
      offer(card, 'bearer', { httpAuthSecurityScheme: { scheme: 'Bearer' } });
  }
  return card;
}

function offer(card: Card, wanted: string, scheme: object): void {
  let name = wanted;
  while (card.securitySchemes?.[name]) name += '_';
  card.securitySchemes = { ...card.securitySchemes, [name]: scheme };
  card.securityRequirements = [
    ...(card.securityRequirements ?? []),
    { schemes: { [name]: { list: [] } } },
  ];
}
