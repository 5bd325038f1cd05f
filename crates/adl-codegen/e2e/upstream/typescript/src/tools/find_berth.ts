import { createTool, type Tool, type ToolContext } from '@inference-gateway/adk';
import type { BerthPlanConfig } from '../config.js';
import type { Logger } from '../logger.js';
import type { BerthRegister } from '../services/register.js';

export function createFindBerthIDTool(
  logger: Logger,
  plan: BerthPlanConfig,
  register: BerthRegister,
): Tool {
  return createTool({
    name: 'find_berth_id',
    description: 'Finds a free berth for a boat of the given length',
    parameters: {
      type: 'object',
      properties: { length: { type: 'number' } },
      required: ['length'],
    },
    async execute(args: string, context: ToolContext): Promise<string> {
      const { length } = JSON.parse(args) as { length: number };
      logger.debug('looking for a berth', { length, task: context.taskId });
      const berth = length <= plan.maxLength ? await register.free(length) : undefined;
      return JSON.stringify({ berth, raft: berth === undefined && plan.allowRafting });
    },
  });
}
