import type { Tool, ToolBox, ToolContext, ToolDefinition } from '@inference-gateway/adk';
import { Ajv, type ValidateFunction } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { messageOf, settings } from './settings.js';

const OPTIONS = {
  strict: false,
  allErrors: true,
  validateFormats: false,
  addUsedSchema: false,
  // Or an argument called `constructor` would always seem present.
  ownProperties: true,
};
const current = new Ajv2020(OPTIONS);
const draft7 = new Ajv({ ...OPTIONS, unicodeRegExp: false });

/** The name, description and schema that the manifest gives a tool. */
export function describeTool(id: string): ToolDefinition {
  const tool = Object.hasOwn(settings.tools, id) ? settings.tools[id] : undefined;
  if (!tool) throw new Error(`the manifest has no tool with the id ${id}`);
  return { name: tool.name, description: tool.description, parameters: tool.schema };
}

/** Ajv refuses to compile an empty `enum`, which JSON Schema takes as allowing nothing. */
function withoutEmptyEnum(_key: string, value: { enum?: unknown } | null): unknown {
  return Array.isArray(value?.enum) && value.enum.length === 0 ? { not: {} } : value;
}

function compile(tool: Tool): ValidateFunction {
  const { $schema, ...schema } = JSON.parse(JSON.stringify(tool.parameters), withoutEmptyEnum);
  const failures = new Set<string>();
  for (const ajv of String($schema).includes('draft-0') ? [draft7] : [current, draft7]) {
    try {
      return ajv.compile(schema);
    } catch (error) {
      failures.add(messageOf(error));
    } finally {
      // Refreshed MCP tools would otherwise pile up in the cache.
      ajv.removeSchema(schema);
    }
  }
  throw new Error(`the schema of the tool ${tool.name} is invalid: ${[...failures].join(', or ')}`);
}

/** Tools by name. Arguments are checked against the tool's schema before it runs. */
export class CheckedToolBox implements ToolBox {
  readonly #entries = new Map<string, { tool: Tool; check: ValidateFunction }>();

  constructor(tools: readonly Tool[] = []) {
    for (const tool of tools) this.addTool(tool);
  }

  addTool(tool: Tool): void {
    if (this.hasTool(tool.name)) throw new Error(`two tools are named ${tool.name}`);
    this.#entries.set(tool.name, { tool, check: compile(tool) });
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
    if (!entry.check(parseArguments(json))) {
      const faults = current.errorsText(entry.check.errors, { dataVar: 'arguments' });
      throw new Error(`invalid arguments: ${faults}`);
    }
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
