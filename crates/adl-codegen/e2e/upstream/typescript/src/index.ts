import { loadConfig } from './config.js';
import { startOldServer } from './old-server.js';

await startOldServer(loadConfig());
