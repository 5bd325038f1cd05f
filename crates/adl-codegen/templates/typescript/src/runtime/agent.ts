import {
  createTask,
  createToolContext,
  type Logger,
  type Message,
  type ToolBox,
  type ToolContext,
} from '@inference-gateway/adk';
import type { Authorize } from './authz.js';
import type { ChatMessage, Model, ModelToolCall } from './model.js';
import { observeTool } from './observe.js';
import { messageOf, numeric } from './settings.js';
import { parseArguments } from './toolbox.js';

/** One message of a caller. */
export interface Turn {
  taskId: string;
  contextId: string;
  subject: string;
  text: string;
  message: Message;
  /** Shared by the turn's tool calls. */
  state: Record<string, unknown>;
  signal: AbortSignal;
}

export type Answer = (turn: Turn) => Promise<string>;

export interface AgentParts {
  name: string;
  prompt: string;
  model: Model;
  authorize: Authorize;
  logger: Logger;
}

const REMEMBERED_CONTEXTS = 1000;
const REMEMBERED_MESSAGES = 100;

/** Asks the model, and runs the tools it calls, until it gives an answer. */
export function createAgent(parts: AgentParts): (turn: Turn, tools: ToolBox) => Promise<string> {
  const rounds = numeric('A2A_AGENT_CLIENT_MAX_CHAT_COMPLETION_ITERATIONS') || 50;
  const system: ChatMessage[] = parts.prompt ? [{ role: 'system', content: parts.prompt }] : [];
  const histories = new Map<string, ChatMessage[]>();

  function remember(key: string, exchange: ChatMessage[]): void {
    const history = [...(histories.get(key) ?? []), ...exchange].slice(-REMEMBERED_MESSAGES);
    // Inserted anew, so that the first key is the least recently used.
    histories.delete(key);
    histories.set(key, history);
    const [oldest] = histories.keys();
    if (histories.size > REMEMBERED_CONTEXTS && oldest) histories.delete(oldest);
  }

  return async (turn, tools) => {
    const key = JSON.stringify([turn.subject, turn.contextId]);
    const question: ChatMessage = { role: 'user', content: turn.text };
    const messages = [...system, ...(histories.get(key) ?? []), question];
    for (let round = 0; round < rounds; round++) {
      const reply = await parts.model(messages, tools.getTools(), turn.signal);
      if (!reply.tool_calls) {
        remember(key, [question, reply]);
        return reply.content ?? '';
      }
      messages.push(reply);
      for (const call of reply.tool_calls) {
        turn.signal.throwIfAborted();
        messages.push({
          role: 'tool',
          tool_call_id: call.id,
          content: await runTool(parts, tools, turn, call),
        });
      }
    }
    throw new Error(`the model gave no answer in ${rounds} rounds of tool calls`);
  };
}

async function runTool(
  parts: AgentParts,
  tools: ToolBox,
  turn: Turn,
  call: ModelToolCall,
): Promise<string> {
  const { name: tool, arguments: json } = call.function;
  const { taskId, contextId, subject } = turn;
  try {
    if (!tools.hasTool(tool)) throw new Error(`unknown tool ${tool}`);
    parts.logger.debug('calling a tool', { tool, taskId });
    return await observeTool(tool, async () => {
      await parts.authorize({
        tool,
        arguments: parseArguments(json ?? ''),
        subject,
        taskId,
        contextId,
      });
      return tools.executeTool(tool, json ?? '', toolContext(parts, turn, call.id));
    });
  } catch (error) {
    // The message may quote the arguments, so only the model gets it.
    parts.logger.warn('a tool call failed', { tool, taskId });
    return `Error: ${messageOf(error)}`;
  }
}

function toolContext(parts: AgentParts, turn: Turn, invocationId: string): ToolContext {
  return createToolContext({
    task: createTask({ id: turn.taskId, contextId: turn.contextId, messages: [turn.message] }),
    invocationId,
    signal: turn.signal,
    state: turn.state,
    agentName: parts.name,
    logger: parts.logger,
  });
}
