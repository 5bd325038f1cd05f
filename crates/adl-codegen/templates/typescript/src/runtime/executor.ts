import { randomUUID } from 'node:crypto';
import {
  Message,
  type Part,
  Task,
  TaskArtifactUpdateEvent,
  TaskStatusUpdateEvent,
} from '@a2a-js/sdk';
import {
  AgentEvent,
  type AgentExecutor,
  type ExecutionEventBus,
  type RequestContext,
} from '@a2a-js/sdk/server';
import type { Logger } from '@inference-gateway/adk';
import type { Answer, Turn } from './agent.js';
import { ATTACH } from './artifacts.js';
import { messageOf } from './settings.js';

interface TaskIds {
  taskId: string;
  contextId: string;
}

function textOf({ content, filename }: Part): string {
  switch (content?.$case) {
    case 'text':
      return content.value;
    case 'data':
      return JSON.stringify(content.value);
    case 'url':
      return `[file at ${content.value}]`;
    default:
      return `[attached file ${filename}]`;
  }
}

function publishStatus(bus: ExecutionEventBus, ids: TaskIds, state: string, text?: string): void {
  const message =
    text === undefined
      ? undefined
      : { ...ids, messageId: randomUUID(), role: 'ROLE_AGENT', parts: [{ text }] };
  const status = { state, message, timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ ...ids, status })));
}

/** Turns each message into a task whose final status carries the answer. */
export class Executor implements AgentExecutor {
  readonly #running = new Map<string, { ids: TaskIds; controller: AbortController }>();
  readonly #answer: Answer;
  readonly #logger: Logger;

  constructor(answer: Answer, logger: Logger) {
    this.#answer = answer;
    this.#logger = logger;
  }

  async execute(request: RequestContext, bus: ExecutionEventBus): Promise<void> {
    const { taskId, contextId, userMessage } = request;
    const ids = { taskId, contextId };
    const controller = new AbortController();
    const { signal } = controller;
    const message = Message.toJSON(userMessage) as Turn['message'];
    const status = { state: 'TASK_STATE_SUBMITTED', timestamp: new Date().toISOString() };
    this.#running.set(taskId, { ids, controller });
    bus.publish(
      AgentEvent.task(
        request.task ?? Task.fromJSON({ id: taskId, contextId, status, history: [message] }),
      ),
    );
    publishStatus(bus, ids, 'TASK_STATE_WORKING');
    const attach = (artifact: object) =>
      bus.publish(
        AgentEvent.artifactUpdate(
          TaskArtifactUpdateEvent.fromJSON({ ...ids, artifact, lastChunk: true }),
        ),
      );
    try {
      const text = userMessage.parts.map(textOf).join('\n');
      const subject = request.context.user?.userName ?? '';
      const answer = await this.#answer({
        ...ids,
        subject,
        text,
        message,
        signal,
        state: { [ATTACH]: attach },
      });
      if (!signal.aborted) publishStatus(bus, ids, 'TASK_STATE_COMPLETED', answer);
    } catch (error) {
      if (!signal.aborted) {
        this.#logger.error('a task failed', { taskId, error });
        publishStatus(bus, ids, 'TASK_STATE_FAILED', messageOf(error));
      }
    } finally {
      this.#running.delete(taskId);
      bus.finished();
    }
  }

  async cancelTask(taskId: string, bus: ExecutionEventBus): Promise<void> {
    const running = this.#running.get(taskId);
    if (running) {
      running.controller.abort();
      publishStatus(bus, running.ids, 'TASK_STATE_CANCELED');
    }
    bus.finished();
  }
}
