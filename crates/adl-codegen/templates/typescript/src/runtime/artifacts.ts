import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import type { Tool } from '@inference-gateway/adk';
import type { RequestHandler } from 'express';
import { setting } from './settings.js';

/** The key, in a tool context's state, of the function that adds an artifact to the task. */
export const ATTACH = 'adl.attachArtifact';

function basePath(): string {
  return resolve(setting('A2A_ARTIFACTS_STORAGE_BASE_PATH') || 'artifacts');
}

function safeName(name: string): string {
  const last = name.split(/[/\\]/).pop() ?? '';
  return (
    last
      .replace(/[^\w.-]/g, '_')
      .slice(-200)
      .replace(/^\.+/, '') || 'artifact'
  );
}

export function artifactTool(origin: string): Tool {
  if (!['', 'filesystem'].includes(setting('A2A_ARTIFACTS_STORAGE_PROVIDER'))) {
    throw new Error('A2A_ARTIFACTS_STORAGE_PROVIDER must be filesystem');
  }
  const base = basePath();
  return {
    name: 'create_artifact',
    description: 'Saves text as a file and attaches it to the task, for the caller to download.',
    parameters: {
      type: 'object',
      properties: { filename: { type: 'string' }, content: { type: 'string' } },
      required: ['filename', 'content'],
    },
    async execute(json, context) {
      const args: { filename: string; content: string } = JSON.parse(json);
      const id = randomUUID();
      const filename = safeName(args.filename);
      await mkdir(join(base, id), { recursive: true });
      await writeFile(join(base, id, filename), args.content);
      const url = `${origin}/artifacts/${id}/${filename}`;
      const attach = context.state[ATTACH] as (artifact: object) => void;
      attach({ artifactId: id, name: filename, parts: [{ url, filename }] });
      return JSON.stringify({ artifact_id: id, filename, url });
    },
  };
}

export const serveArtifact: RequestHandler<{ id: string; filename: string }> = (
  request,
  response,
) => {
  const { id, filename } = request.params;
  if (!/^[0-9a-f-]{36}$/.test(id) || filename !== safeName(filename)) {
    response.sendStatus(404);
    return;
  }
  // Always a download: a page that the model wrote must not run on this origin.
  const options = { root: basePath(), headers: { 'x-content-type-options': 'nosniff' } };
  response.download(join(id, filename), filename, options, (error) => {
    if (error && !response.headersSent) response.sendStatus(404);
  });
};
