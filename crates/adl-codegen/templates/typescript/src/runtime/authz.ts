import { flag, setting } from './settings.js';

/** A tool call that is about to run. */
export interface ToolCall {
  tool: string;
  arguments: Record<string, unknown>;
  /** The subject of the caller's OIDC token; empty for any other caller. */
  subject: string;
  taskId: string;
  contextId: string;
}

/** Throws to refuse a call. */
export type Authorize = (call: ToolCall) => Promise<void>;

export function choosePolicy(custom: Authorize): Authorize {
  const mode = (flag('A2A_AUTHZ_ENABLED') && setting('A2A_AUTHZ_MODE')) || 'allow-all';
  switch (mode) {
    case 'allow-all':
      return async () => {};
    case 'deny-all':
      return async (call) => {
        throw new Error(`the call to ${call.tool} is denied by the authorization policy`);
      };
    case 'custom':
      return custom;
    default:
      throw new Error('A2A_AUTHZ_MODE must be allow-all, deny-all or custom');
  }
}
