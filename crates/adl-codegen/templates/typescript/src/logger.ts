import type { Logger } from '@inference-gateway/adk';

export type { Logger };

/** A logger that writes one JSON object a line. Its methods take the message first. */
export function newLogger(debug: boolean): Logger {
  return withFields(debug, {});
}

function withFields(debug: boolean, bound: Readonly<Record<string, unknown>>): Logger {
  const writer =
    (level: string) =>
    (message: string, ...details: readonly unknown[]) => {
      const fields = Object.assign({}, bound, ...details.map(asFields));
      const line = { time: new Date().toISOString(), level, message };
      process.stderr.write(`${serialize({ ...line, ...fields, ...line }, line)}\n`);
    };
  return {
    debug: debug ? writer('debug') : () => {},
    info: writer('info'),
    warn: writer('warn'),
    error: writer('error'),
    child: (fields) => withFields(debug, { ...bound, ...fields }),
  };
}

function asFields(detail: unknown, index: number): object {
  if (detail instanceof Error) return { error: detail };
  const isRecord = typeof detail === 'object' && detail !== null && !Array.isArray(detail);
  return isRecord ? detail : { [`detail${index}`]: detail };
}

function serialize(entry: object, fallback: object): string {
  try {
    return JSON.stringify(entry, (_, value) => {
      if (value instanceof Error) return value.message;
      return typeof value === 'bigint' ? String(value) : value;
    });
  } catch {
    // A circular field must not fail the call that logs it.
    return JSON.stringify(fallback);
  }
}
