import type { Tool, ToolBox } from '@inference-gateway/adk';
import type { Logger } from '../logger.js';
import { createAgent } from './agent.js';
import { type Authorize, choosePolicy } from './authz.js';
import { loadBaseConfig } from './config.js';
import { connectModel } from './model.js';
import { settings } from './settings.js';
import { type ReadSkill, skillTool, withSkills } from './skills.js';
import { CheckedToolBox } from './toolbox.js';

/** The project's own part of the agent. */
export interface Own {
  buildTools(logger: Logger): ToolBox;
  authorize: Authorize;
}

/** What depends on where the agent runs. */
export interface Host {
  builtins(): Tool[];
  readSkill: ReadSkill;
}

/** The model loop, and every tool but those of MCP servers. */
export function assemble(own: Own, host: Host, logger: Logger) {
  const { agent, llm } = loadBaseConfig();
  const model = connectModel(llm);
  const authorize = choosePolicy(own.authorize);
  const ownTools = own.buildTools(logger);
  const tools = new CheckedToolBox([
    ...ownTools.getToolNames().flatMap((name) => ownTools.getTool(name) ?? []),
    ...host.builtins(),
    ...(settings.skills.length > 0 ? [skillTool(host.readSkill)] : []),
  ]);
  const prompt = withSkills(agent.systemPrompt);
  return { tools, ask: createAgent({ name: agent.name, prompt, model, authorize, logger }) };
}
