import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolDefinition } from '@inference-gateway/adk';
import type { BaseConfig } from './config.js';
import { duration, messageOf, numeric, optionalNumber, settings } from './settings.js';

export interface ModelToolCall {
  id: string;
  type: 'function';
  function: { name: string; arguments?: string };
}

export interface ChatMessage {
  role: 'system' | 'user' | 'assistant' | 'tool';
  content: string | null;
  tool_calls?: ModelToolCall[];
  tool_call_id?: string;
}

export type Model = (
  messages: readonly ChatMessage[],
  tools: readonly ToolDefinition[],
  signal: AbortSignal,
) => Promise<ChatMessage>;

function endpoint({ provider, baseURL }: BaseConfig['llm']): URL {
  const base = baseURL ?? settings.providers[provider];
  if (!base) {
    throw new Error(
      'set A2A_AGENT_CLIENT_PROVIDER to a known provider, or A2A_AGENT_CLIENT_BASE_URL',
    );
  }
  if (!URL.canParse(base)) throw new Error('A2A_AGENT_CLIENT_BASE_URL must be a URL');
  const url = new URL(base);
  if (url.username || url.password) {
    throw new Error(
      'A2A_AGENT_CLIENT_BASE_URL must hold no credentials: set A2A_AGENT_CLIENT_API_KEY',
    );
  }
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/chat/completions`;
  if (baseURL && provider) url.searchParams.set('provider', provider);
  return url;
}

/** A client of the OpenAI chat completions API. */
export function connectModel(llm: BaseConfig['llm']): Model {
  if (!llm.model) throw new Error('set A2A_AGENT_CLIENT_MODEL to the model to use');
  const url = endpoint(llm);
  const prefix = `${llm.provider}/`;
  const options = {
    model: llm.model.startsWith(prefix) ? llm.model.slice(prefix.length) : llm.model,
    temperature: optionalNumber('A2A_AGENT_CLIENT_TEMPERATURE'),
    max_tokens: optionalNumber('A2A_AGENT_CLIENT_MAX_TOKENS'),
  };
  const headers: Record<string, string> = { 'content-type': 'application/json' };
  if (llm.apiKey) headers.authorization = `Bearer ${llm.apiKey}`;
  const timeout = duration('A2A_AGENT_CLIENT_TIMEOUT', 30_000);
  const retries = numeric('A2A_AGENT_CLIENT_MAX_RETRIES');
  // Providers quote a wrong key back in their errors.
  const masked = (text: string) =>
    (llm.apiKey ? text.replaceAll(llm.apiKey, '***') : text).slice(0, 500);

  return async (messages, definitions, signal) => {
    const tools = definitions.map((definition) => ({ type: 'function', function: definition }));
    const body = JSON.stringify({ ...options, messages, ...(tools.length > 0 ? { tools } : {}) });
    for (let attempt = 0; ; attempt++) {
      let status = 0;
      let text: string;
      try {
        const limit = AbortSignal.any([signal, AbortSignal.timeout(timeout)]);
        const response = await fetch(url, { method: 'POST', headers, body, signal: limit });
        text = await response.text();
        status = response.status;
      } catch (error) {
        signal.throwIfAborted();
        text = messageOf((error as Error).cause ?? error);
      }
      if (status >= 200 && status < 300) return readReply(text);
      const mayPass = status === 0 || status === 429 || status >= 500;
      if (!mayPass || attempt >= retries) {
        const what = status === 0 ? 'could not be reached' : `answered ${status}`;
        throw new Error(`the model ${what}: ${masked(text)}`);
      }
      await sleep(Math.min(500 * 2 ** attempt, 8000), undefined, { signal });
    }
  };
}

function readReply(text: string): ChatMessage {
  let message: ChatMessage | undefined;
  try {
    message = JSON.parse(text).choices[0].message;
  } catch {
    message = undefined;
  }
  if (!message) throw new Error('the model did not answer with a chat completion');
  const calls = message.tool_calls ?? [];
  return {
    role: 'assistant',
    content: message.content ?? (calls.length > 0 ? null : ''),
    ...(calls.length > 0 ? { tool_calls: calls } : {}),
  };
}
