import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolBox } from '@inference-gateway/adk';
import { type Logger, newLogger } from '../logger.js';
import { type Answer, createAgent } from './agent.js';
import { artifactTool } from './artifacts.js';
import { createGuard } from './auth.js';
import { type Authorize, choosePolicy } from './authz.js';
import { enabledBuiltins } from './builtins/index.js';
import { agentUrl, loadCard } from './card.js';
import { loadBaseConfig } from './config.js';
import { Executor } from './executor.js';
import { startMcp } from './mcp.js';
import { connectModel } from './model.js';
import { createApp } from './server.js';
import { flag, messageOf, settings } from './settings.js';
import { skillTool, withSkills } from './skills.js';
import { startTelemetry } from './telemetry.js';
import { CheckedToolBox } from './toolbox.js';

type BuildTools = (logger: Logger) => ToolBox;

/** How long each step of shutting down may take, in milliseconds. */
const GRACE = 4000;

/** Serves the agent until SIGTERM or SIGINT, then ends the process. */
export async function run(buildTools: BuildTools, custom: Authorize): Promise<never> {
  try {
    await serve(buildTools, custom);
  } catch (error) {
    process.stderr.write(`error: ${messageOf(error)}\n`);
    process.exit(1);
  }
  // A service may hold a connection open, which would keep the process alive.
  process.exit(0);
}

async function serve(buildTools: BuildTools, custom: Authorize): Promise<void> {
  const { server: address, agent, llm } = loadBaseConfig();
  const logger = newLogger(address.debug);
  const url = agentUrl(address.port);
  const card = loadCard(agent, url);
  const guard = createGuard();
  const stops = [await startTelemetry(agent.name, agent.version)];

  let answer: Answer = async (turn) => turn.text;
  if (settings.hasAgent) {
    const model = connectModel(llm);
    const authorize = choosePolicy(custom);
    const own = buildTools(logger);
    const tools = new CheckedToolBox([
      ...own.getToolNames().flatMap((name) => own.getTool(name) ?? []),
      ...enabledBuiltins(),
      ...(settings.skills.length > 0 ? [skillTool(agent.skillsDir)] : []),
    ]);
    if (flag('A2A_ARTIFACTS_ENABLED') && !tools.hasTool('create_artifact')) {
      tools.addTool(artifactTool(url.origin));
    }
    stops.push(await startMcp(tools, logger));
    const prompt = withSkills(agent.systemPrompt);
    answer = createAgent({ name: agent.name, prompt, model, tools, authorize, logger });
  }

  const server = createServer(createApp(card, url, guard, new Executor(answer, logger)));
  const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  await once(server.listen(address.port, address.host), 'listening');
  logger.info('listening', { host: address.host, port: address.port });

  await signalled;
  logger.info('shutting down');
  await Promise.race([once(server.close(), 'close'), sleep(GRACE)]);
  await Promise.race([Promise.all(stops.map((stop) => stop())), sleep(GRACE)]);
}
