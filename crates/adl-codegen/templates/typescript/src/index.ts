// First, so that .env is loaded before any other module reads the environment.
import './runtime/settings.js';
import { authorize } from './authz.js';
import { loadConfig } from './config.js';
import { run } from './runtime/main.js';
import { buildToolBox } from './tools/index.js';

await run((logger) => buildToolBox(logger, loadConfig()), authorize);
