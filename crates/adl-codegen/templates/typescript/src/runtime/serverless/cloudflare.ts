import { Validator } from '@cfworker/json-schema';
import { CfWorkerJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/cfworker';
import { authorize } from '../../authz.js';
import { loadConfig } from '../../config.js';
import { buildToolBox } from '../../tools/index.js';
import type { Card } from '../card.js';
import type { Compile } from '../schema.js';
import { useCompiler } from '../toolbox.js';
import { createHandler } from './handler.js';
import type { WaitUntil } from './rpc.js';

/** Ajv turns a schema into code, which a Worker may not do. */
const interpret: Compile = (schema) => {
  const isOld = '$schema' in schema && String(schema.$schema).includes('draft-0');
  // As on Node.js, `format` describes a text and refuses none.
  const copy = JSON.parse(JSON.stringify(schema), (key, value) =>
    key === 'format' && typeof value === 'string' ? undefined : value,
  );
  const validator = new Validator(copy, isOld ? '7' : '2020-12', false);
  return (value) => {
    // Without prototypes, or an argument called `constructor` would always seem present.
    const bare = JSON.parse(JSON.stringify(value), (_, each) =>
      each !== null && typeof each === 'object' && !Array.isArray(each)
        ? Object.setPrototypeOf(each, null)
        : each,
    );
    const { valid, errors } = validator.validate(bare);
    return valid ? undefined : errors.map((at) => `${at.instanceLocation}: ${at.error}`).join(' ');
  };
};

/** `skills` holds each SKILL.md by the skill's id: a Worker has no files. */
export function createWorker(card: Card, skills: ReadonlyMap<string, string>) {
  useCompiler(interpret);
  const handle = createHandler(
    { buildTools: (logger) => buildToolBox(logger, loadConfig()), authorize },
    {
      card: () => card,
      readSkill: async (id) => skills.get(id) ?? '',
      builtins: () => [],
      mcp: { client: { jsonSchemaValidator: new CfWorkerJsonSchemaValidator() } },
    },
  );
  return {
    fetch: (request: Request, _env: unknown, context: { waitUntil: WaitUntil }) =>
      handle(request, (work) => context.waitUntil(work)),
  };
}
