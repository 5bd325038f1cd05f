import type { Config } from '../config.js';
import type { Logger } from '../logger.js';

export interface BerthRegister {
  free(length: number): Promise<string | undefined>;
}

export function newBerthRegister(logger: Logger, config: Config): BerthRegister {
  const berths = [
    { id: 'A1', length: 9 },
    { id: 'B4', length: config.berthPlan.maxLength },
  ];
  logger.info('register opened', { url: config.berthPlan.baseURL, debug: config.server.debug });
  return { free: async (length) => berths.find((berth) => berth.length >= length)?.id };
}
