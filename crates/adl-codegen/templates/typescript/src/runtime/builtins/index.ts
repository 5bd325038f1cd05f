import { tmpdir } from 'node:os';
import type { Tool } from '@inference-gateway/adk';
import {
  commaList,
  expand,
  flag,
  fromEnvironment,
  numeric,
  setting,
  settings,
} from '../settings.js';
import { bash } from './bash.js';
import { fetchUrl } from './fetch.js';
import { edit, read, write } from './files.js';

type Run = (json: string, signal: AbortSignal) => Promise<object>;

function configure(id: string, listed: string[]): Run {
  const variable = (key: string) => `TOOLS_${id.toUpperCase()}_${key}`;
  const allowed = (key: string) => {
    const own = fromEnvironment(variable(key));
    return own ? commaList(own) : listed.map((entry) => expand(entry, variable(key)));
  };
  if (id === 'bash') {
    const policy = {
      whitelist: allowed('WHITELIST'),
      timeoutSeconds: numeric(variable('TIMEOUT_SECONDS')) || 30,
      workingDir: setting(variable('WORKING_DIR')),
    };
    return (json, signal) => bash(policy, JSON.parse(json), signal);
  }
  if (id === 'fetch') {
    const policy = {
      domains: allowed('ALLOWED_DOMAINS'),
      allowInternal: flag(variable('ALLOW_INTERNAL')),
      allowDownloads: flag(variable('ALLOW_DOWNLOADS')),
      downloadDir: setting(variable('DOWNLOAD_DIR')) || tmpdir(),
      maxBytes: numeric(variable('MAX_BYTES')) || 10 * 1024 * 1024,
      timeoutSeconds: numeric(variable('TIMEOUT_SECONDS')) || 30,
    };
    return (json, signal) => fetchUrl(policy, JSON.parse(json), signal);
  }
  const roots = allowed('ALLOWED_ROOTS');
  if (id === 'write') return (json) => write(roots, JSON.parse(json));
  if (id === 'edit') return (json) => edit(roots, JSON.parse(json));
  const maxLines = numeric(variable('MAX_LINES')) || 2000;
  return (json) => read(roots, maxLines, JSON.parse(json));
}

/** The built-in tools that the manifest lists and the configuration enables. */
export function enabledBuiltins(): Tool[] {
  return Object.entries(settings.builtins)
    .filter(([id]) => flag(`TOOLS_${id.toUpperCase()}_ENABLED`))
    .map(([id, { name, description, schema, allow }]): Tool => {
      const run = configure(id, allow);
      return {
        name,
        description,
        parameters: schema,
        execute: async (json, { signal }) => JSON.stringify(await run(json, signal)),
      };
    });
}
