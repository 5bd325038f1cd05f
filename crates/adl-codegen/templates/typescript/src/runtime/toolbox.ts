import type { Tool, ToolBox, ToolContext, ToolDefinition } from '@inference-gateway/adk';
import { type Check, type Compile, compileWithAjv } from './schema.js';
import { messageOf, settings } from './settings.js';

let compile = compileWithAjv;

/** For a platform that Ajv cannot run on. Call it before any tool is added. */
export function useCompiler(other: Compile): void {
  compile = other;
}

/** The name, description and schema that the manifest gives a tool. */
export function describeTool(id: string): ToolDefinition {
  const tool = Object.hasOwn(settings.tools, id) ? settings.tools[id] : undefined;
  if (!tool) throw new Error(`the manifest has no tool with the id ${id}`);
  return { name: tool.name, description: tool.description, parameters: tool.schema };
}

function checkOf(tool: Tool): Check {
  try {
    return compile(tool.parameters);
  } catch (error) {
    throw new Error(`the schema of the tool ${tool.name} is invalid: ${messageOf(error)}`);
  }
}

/** Tools by name. Arguments are checked against the tool's schema before it runs. */
export class CheckedToolBox implements ToolBox {
  readonly #entries = new Map<string, { tool: Tool; check: Check }>();

  constructor(tools: readonly Tool[] = []) {
    for (const tool of tools) this.addTool(tool);
  }

  copy(): CheckedToolBox {
    const copy = new CheckedToolBox();
    for (const [name, entry] of this.#entries) copy.#entries.set(name, entry);
    return copy;
  }

  addTool(tool: Tool): void {
    if (this.hasTool(tool.name)) throw new Error(`two tools are named ${tool.name}`);
    this.#entries.set(tool.name, { tool, check: checkOf(tool) });
  }

  removeTool(name: string): boolean {
    return this.#entries.delete(name);
  }

  hasTool(name: string): boolean {
    return this.#entries.has(name);
  }

  getTool(name: string): Tool | undefined {
    return this.#entries.get(name)?.tool;
  }

  getToolNames(): readonly string[] {
    return [...this.#entries.keys()];
  }

  getTools(): readonly ToolDefinition[] {
    return [...this.#entries.values()].map(({ tool: { name, description, parameters } }) => ({
      name,
      description,
      parameters,
    }));
  }

  async executeTool(name: string, args: string, context: ToolContext): Promise<string> {
    const entry = this.#entries.get(name);
    if (!entry) throw new Error(`unknown tool ${name}`);
    const json = args.trim() || '{}';
    const faults = entry.check(parseArguments(json));
    if (faults !== undefined) throw new Error(`invalid arguments: ${faults}`);
    return entry.tool.execute(json, context);
  }
}

export function parseArguments(json: string): Record<string, unknown> {
  let value: unknown;
  try {
    value = JSON.parse(json.trim() || '{}');
  } catch (error) {
    throw new Error(`invalid arguments: ${messageOf(error)}`);
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    throw new Error('invalid arguments: expected a JSON object');
  }
  return value as Record<string, unknown>;
}
