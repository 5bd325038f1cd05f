import { existsSync } from 'node:fs';
import data from '../settings.json' with { type: 'json' };

export interface ToolSettings {
  name: string;
  description: string;
  schema: object;
}

export interface McpServer {
  name: string;
  transport: 'stdio' | 'http' | 'sse';
  command?: string;
  args?: string[];
  env?: Record<string, string>;
  url?: string;
  headers?: Record<string, string>;
}

export interface Scheme {
  type: 'apiKey' | 'basic' | 'bearer';
  in?: 'header' | 'query' | 'cookie';
  name?: string;
  variable: string;
}

interface Settings {
  name: string;
  description: string;
  version: string;
  hasAgent: boolean;
  systemPrompt: string;
  defaults: Record<string, string>;
  providers: Record<string, string>;
  tools: Record<string, ToolSettings>;
  builtins: Record<string, ToolSettings & { allow: string[] }>;
  skills: { id: string; name: string; description: string }[];
  mcpServers: McpServer[];
  security: { schemes: Record<string, Scheme>; requirements: string[][] };
}

/** What the manifest says. */
export const settings = data as unknown as Settings;

export const PLACEHOLDER = /\$\{([A-Za-z_][A-Za-z0-9_]*)\}/g;

if (existsSync('.env')) process.loadEnvFile('.env');

/** A variable of the environment alone. Empty counts as unset. */
export function fromEnvironment(name: string): string | undefined {
  return process.env[name] || undefined;
}

/** Replaces each placeholder with its variable. `user` names the text in the error. */
export function expand(text: string, user: string): string {
  return text.replace(PLACEHOLDER, (_, name: string) => {
    const value = process.env[name];
    if (value === undefined) throw new Error(`${name} is not set, and ${user} needs it`);
    return value;
  });
}

/** The environment's value, else the manifest's, else empty. */
export function setting(name: string): string {
  return fromEnvironment(name) ?? expand(settings.defaults[name] ?? '', name);
}

export function flag(name: string): boolean {
  const value = setting(name).toLowerCase();
  if (['1', 't', 'true', 'yes', 'on'].includes(value)) return true;
  if (['', '0', 'f', 'false', 'no', 'off'].includes(value)) return false;
  throw new Error(`${name} must be true or false`);
}

export function optionalNumber(name: string): number | undefined {
  const text = setting(name).trim();
  if (text === '') return undefined;
  if (!Number.isFinite(Number(text))) throw new Error(`${name} must be a number`);
  return Number(text);
}

export function numeric(name: string): number {
  return optionalNumber(name) ?? 0;
}

/** A list or map, written as JSON. */
export function structured<T>(name: string): T {
  const own = fromEnvironment(name);
  try {
    if (own !== undefined) return JSON.parse(own);
  } catch {
    throw new Error(`${name} must be JSON`);
  }
  // Expanded after parsing, so that a quote in a variable stays text.
  return JSON.parse(settings.defaults[name] ?? 'null', (_, value) =>
    typeof value === 'string' ? expand(value, name) : value,
  );
}

export function commaList(text: string): string[] {
  return text
    .split(',')
    .map((entry) => entry.trim())
    .filter((entry) => entry !== '');
}

const UNITS: Record<string, number> = {
  ns: 1e-6,
  us: 1e-3,
  µs: 1e-3,
  ms: 1,
  s: 1e3,
  m: 6e4,
  h: 36e5,
};
const DURATION_PART = /(\d+\.?\d*|\.\d+)(ns|us|µs|ms|s|m|h)/g;
const LONGEST_TIMER = 2 ** 31 - 1;

/** A duration such as `1m30s`, in milliseconds. Zero and empty mean `fallback`. */
export function duration(name: string, fallback: number): number {
  const text = setting(name);
  if (text !== '0' && text.replace(DURATION_PART, '') !== '') {
    throw new Error(`${name} must be a duration such as 30s or 1m30s`);
  }
  let total = 0;
  for (const [, amount, unit] of text.matchAll(DURATION_PART)) {
    total += Number(amount) * (UNITS[unit ?? ''] ?? 0);
  }
  return Math.min(Math.ceil(total), LONGEST_TIMER) || fallback;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
