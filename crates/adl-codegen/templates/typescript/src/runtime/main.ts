import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { newLogger } from '../logger.js';
import type { Answer } from './agent.js';
import { artifactTool } from './artifacts.js';
import { assemble, type Own } from './assemble.js';
import { createGate } from './auth.js';
import { enabledBuiltins } from './builtins/index.js';
import { agentUrl, correctCard, readCard } from './card.js';
import { loadBaseConfig } from './config.js';
import { Executor } from './executor.js';
import { startMcp } from './mcp.js';
import { createApp } from './server.js';
import { flag, messageOf, settings } from './settings.js';
import { skillsIn } from './skills.js';
import { startTelemetry } from './telemetry.js';

/** How long each step of shutting down may take, in milliseconds. */
const GRACE = 4000;

/** Serves the agent until SIGTERM or SIGINT, then ends the process. */
export async function run(
  buildTools: Own['buildTools'],
  authorize: Own['authorize'],
): Promise<never> {
  try {
    await serve({ buildTools, authorize });
  } catch (error) {
    process.stderr.write(`error: ${messageOf(error)}\n`);
    process.exit(1);
  }
  // A service may hold a connection open, which would keep the process alive.
  process.exit(0);
}

async function serve(own: Own): Promise<void> {
  const { server: address, agent } = loadBaseConfig();
  const logger = newLogger(address.debug);
  const url = agentUrl(`http://localhost:${address.port}`);
  const card = correctCard(readCard(agent.cardPath), agent, url);
  const gate = createGate();
  const stops = [await startTelemetry(agent.name, agent.version)];

  let answer: Answer = async (turn) => turn.text;
  if (settings.hasAgent) {
    const host = { builtins: enabledBuiltins, readSkill: skillsIn(agent.skillsDir) };
    const { tools, ask } = assemble(own, host, logger);
    if (flag('A2A_ARTIFACTS_ENABLED') && !tools.hasTool('create_artifact')) {
      tools.addTool(artifactTool(url.origin));
    }
    stops.push(await startMcp(tools, logger));
    answer = (turn) => ask(turn, tools);
  }

  const server = createServer(createApp(card, url, gate, new Executor(answer, logger)));
  const signalled = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  await once(server.listen(address.port, address.host), 'listening');
  logger.info('listening', { host: address.host, port: address.port });

  await signalled;
  logger.info('shutting down');
  await Promise.race([once(server.close(), 'close'), sleep(GRACE)]);
  await Promise.race([Promise.all(stops.map((stop) => stop())), sleep(GRACE)]);
}
