import { metrics, SpanStatusCode, trace } from '@opentelemetry/api';

const SCOPE = 'agent';

/** Runs a tool call inside a span, and counts it. Both do nothing while telemetry is off. */
export function observeTool(name: string, call: () => Promise<string>): Promise<string> {
  const attributes = { 'gen_ai.tool.name': name };
  return trace.getTracer(SCOPE).startActiveSpan(`tool.${name}`, { attributes }, async (span) => {
    let outcome = 'ok';
    try {
      return await call();
    } catch (error) {
      outcome = 'error';
      span.setStatus({ code: SpanStatusCode.ERROR });
      throw error;
    } finally {
      metrics.getMeter(SCOPE).createCounter('tool_calls').add(1, { tool: name, outcome });
      span.end();
    }
  });
}
