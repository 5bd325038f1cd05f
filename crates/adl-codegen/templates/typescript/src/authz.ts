import type { ToolCall } from './runtime/authz.js';

/**
 * Runs before each tool call when A2A_AUTHZ_ENABLED is true and A2A_AUTHZ_MODE is `custom`.
 * Return to allow the call. Throw to refuse it: the model is told the error's message.
 */
export async function authorize(call: ToolCall): Promise<void> {
  throw new Error(`no authorization policy covers ${call.tool}`); // TODO(adl): write the policy
}
