import { waitUntil } from '@vercel/functions';
import { authorize } from '../../authz.js';
import { loadConfig } from '../../config.js';
import { buildToolBox } from '../../tools/index.js';
import { enabledBuiltins } from '../builtins/index.js';
import { readCard } from '../card.js';
import { loadBaseConfig } from '../config.js';
import { skillsIn } from '../skills.js';
import { startTelemetry } from '../telemetry.js';
import { createHandler } from './handler.js';

const { agent } = loadBaseConfig();
await startTelemetry(agent.name, agent.version);

const handle = createHandler(
  { buildTools: (logger) => buildToolBox(logger, loadConfig()), authorize },
  {
    card: () => readCard(agent.cardPath),
    readSkill: skillsIn(agent.skillsDir),
    builtins: enabledBuiltins,
  },
);

export function serve(request: Request): Promise<Response> {
  return handle(request, waitUntil);
}
