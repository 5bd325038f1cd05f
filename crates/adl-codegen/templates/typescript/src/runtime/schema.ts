import { Ajv } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { messageOf } from './settings.js';

/** Gives what is wrong with a tool's arguments, if anything is. */
export type Check = (value: unknown) => string | undefined;

/** Throws if the schema is invalid. */
export type Compile = (schema: object) => Check;

const OPTIONS = {
  strict: false,
  allErrors: true,
  validateFormats: false,
  addUsedSchema: false,
  // Or an argument called `constructor` would always seem present.
  ownProperties: true,
};
const current = new Ajv2020(OPTIONS);
const draft7 = new Ajv({ ...OPTIONS, unicodeRegExp: false });

/** Ajv refuses to compile an empty `enum`, which JSON Schema takes as allowing nothing. */
function withoutEmptyEnum(_key: string, value: { enum?: unknown } | null): unknown {
  return Array.isArray(value?.enum) && value.enum.length === 0 ? { not: {} } : value;
}

export const compileWithAjv: Compile = (source) => {
  const { $schema, ...schema } = JSON.parse(JSON.stringify(source), withoutEmptyEnum);
  const failures = new Set<string>();
  for (const ajv of String($schema).includes('draft-0') ? [draft7] : [current, draft7]) {
    try {
      const passes = ajv.compile(schema);
      return (value) =>
        passes(value) ? undefined : ajv.errorsText(passes.errors, { dataVar: 'arguments' });
    } catch (error) {
      failures.add(messageOf(error));
    } finally {
      // Refreshed MCP tools would otherwise pile up in the cache.
      ajv.removeSchema(schema);
    }
  }
  throw new Error([...failures].join(', or '));
};
