import { createTask, createToolContext, type ToolBox } from '@inference-gateway/adk';
import { PLACEHOLDER, settings } from './settings.js';

/** Gives a value to each unset variable that the manifest's configuration refers to. */
export function fillPlaceholders(): void {
  for (const [, name] of Object.values(settings.defaults).join(' ').matchAll(PLACEHOLDER)) {
    if (name) process.env[name] ??= 'test';
  }
}

/** Calls a tool as the model would. */
export function callTool(tools: ToolBox, name: string, args: unknown): Promise<string> {
  const task = createTask({ id: 'task', contextId: 'context' });
  const context = createToolContext({
    task,
    invocationId: 'call',
    signal: new AbortController().signal,
  });
  return tools.executeTool(name, JSON.stringify(args), context);
}
