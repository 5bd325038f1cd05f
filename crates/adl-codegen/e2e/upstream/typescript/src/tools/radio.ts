import { createTool, type Tool } from '@inference-gateway/adk';
import type { Config } from '../config.js';

export function createGetVHFChannelTool(config: Config): Tool {
  const gateway: string | undefined = config.llm.baseURL;
  return createTool({
    name: 'get_vhf_channel',
    description: 'Tells which channel the harbour office listens on',
    parameters: { type: 'object', properties: {} },
    execute: async () => JSON.stringify({ channel: 12, office: config.agent.name, gateway }),
  });
}
