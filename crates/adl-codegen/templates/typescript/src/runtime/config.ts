import { flag, fromEnvironment, numeric, setting, settings } from './settings.js';

/** The part of the configuration that every agent has. */
export interface BaseConfig {
  server: { host: string; port: number; debug: boolean };
  agent: {
    name: string;
    description: string;
    version: string;
    systemPrompt: string;
    cardPath: string;
    skillsDir: string;
  };
  llm: { provider: string; model: string; baseURL?: string; apiKey?: string };
}

export function loadBaseConfig(): BaseConfig {
  const provider = setting('A2A_AGENT_CLIENT_PROVIDER');
  const baseURL = setting('A2A_AGENT_CLIENT_BASE_URL');
  const providerKey = `${provider.toUpperCase().replace(/\W/g, '_')}_API_KEY`;
  const apiKey = setting('A2A_AGENT_CLIENT_API_KEY') || setting(providerKey);
  return {
    server: {
      host: setting('A2A_SERVER_HOST') || '0.0.0.0',
      port: numeric('A2A_SERVER_PORT'),
      debug: flag(fromEnvironment('A2A_SERVER_DEBUG') ? 'A2A_SERVER_DEBUG' : 'A2A_DEBUG'),
    },
    agent: {
      name: fromEnvironment('A2A_AGENT_NAME') ?? settings.name,
      description: fromEnvironment('A2A_AGENT_DESCRIPTION') ?? settings.description,
      version: fromEnvironment('A2A_AGENT_VERSION') ?? settings.version,
      systemPrompt: fromEnvironment('A2A_AGENT_SYSTEM_PROMPT') ?? settings.systemPrompt,
      cardPath: setting('A2A_AGENT_CARD_PATH') || '.well-known/agent-card.json',
      skillsDir: setting('A2A_SKILLS_DIR') || '.agents/skills',
    },
    llm: {
      provider,
      model: setting('A2A_AGENT_CLIENT_MODEL'),
      ...(baseURL ? { baseURL } : {}),
      ...(apiKey ? { apiKey } : {}),
    },
  };
}
