import assert from 'node:assert/strict';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { bash, splitWords } from './builtins/bash.js';
import { allowsHost, fetchUrl } from './builtins/fetch.js';
import { edit, read, write } from './builtins/files.js';

function folders(t: TestContext): { root: string; outside: string } {
  const base = mkdtempSync(join(tmpdir(), 'builtins-'));
  t.after(() => rmSync(base, { recursive: true }));
  const root = join(base, 'data');
  const outside = join(base, 'data-other');
  mkdirSync(root);
  mkdirSync(outside);
  writeFileSync(join(outside, 'file'), 'private');
  return { root, outside };
}

async function site(t: TestContext) {
  const { root } = folders(t);
  const paths: string[] = [];
  const server = createServer((request, response) => {
    paths.push(request.url ?? '');
    if (request.url === '/away')
      response.writeHead(302, { location: `http://localhost:${port}/other` });
    if (request.url === '/here') response.writeHead(302, { location: '/' });
    response.end('hello');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close());
  const { port } = server.address() as AddressInfo;
  const policy = {
    domains: ['127.0.0.1'],
    allowInternal: true,
    allowDownloads: true,
    downloadDir: root,
    maxBytes: 4,
    timeoutSeconds: 30,
  };
  return { url: `http://127.0.0.1:${port}`, policy, paths };
}

test('files inside a root can be written, edited and read', async (t) => {
  const { root } = folders(t);
  const file_path = join(root, 'new', 'notes');
  await write([root], { file_path, content: 'one\ntwo\none\n' });
  await edit([root], { file_path, old_string: 'two', new_string: '$&' });
  await assert.rejects(
    edit([root], { file_path, old_string: 'one', new_string: '' }),
    /more than once/,
  );
  assert.deepEqual(await read([root], 1, { file_path, offset: 2 }), {
    file_path,
    offset: 2,
    limit: 1,
    lines_read: 1,
    total_lines: 3,
    content: '$&\n',
  });
});

test('no path leaves the roots', async (t) => {
  const { root, outside } = folders(t);
  symlinkSync(outside, join(root, 'link'));
  symlinkSync(join(outside, 'missing'), join(root, 'dangling'));
  for (const path of [
    '../data-other/file',
    'link/file',
    'link/missing',
    'dangling',
    'dangling/below',
  ]) {
    const file_path = `${root}/${path}`;
    await assert.rejects(read([root], 10, { file_path }), /outside/);
    await assert.rejects(write([root], { file_path, content: '' }), /outside/);
    await assert.rejects(
      edit([root], { file_path, old_string: 'private', new_string: '' }),
      /outside/,
    );
  }
  assert.equal(readFileSync(join(outside, 'file'), 'utf8'), 'private');
  assert.equal(existsSync(join(outside, 'missing')), false);
  await assert.rejects(read([], 10, { file_path: join(outside, 'file') }), /outside/);
});

test('a command splits into words without a shell', () => {
  assert.deepEqual(splitWords(`echo 'a; b' "c \\"d\\"" e\\ f ''`), [
    'echo',
    'a; b',
    'c "d"',
    'e f',
    '',
  ]);
  assert.throws(() => splitWords('echo "a'), /not closed/);
});

test('only whitelisted commands run, and nothing chained to them', async () => {
  const policy = { whitelist: ['echo hi'], timeoutSeconds: 30, workingDir: '' };
  assert.match(
    JSON.stringify(await bash(policy, { command: 'echo hi there' })),
    /"output":"hi there/,
  );
  for (const command of ['echo hit', 'echo', 'true', '']) {
    await assert.rejects(bash(policy, { command }), /whitelist/);
  }
  for (const tail of ['; true', '&& true', '| true', '$(true)', '`true`', '\ntrue', '< file']) {
    await assert.rejects(bash(policy, { command: `echo hi ${tail}` }), /without a shell/);
  }
  await assert.rejects(bash({ ...policy, whitelist: [] }, { command: 'echo hi' }), /whitelist/);
});

test('domains match whole labels', () => {
  assert.ok(allowsHost(['.Example.com'], 'example.com'));
  assert.ok(allowsHost(['.example.com'], 'docs.example.com'));
  assert.ok(!allowsHost(['.example.com'], 'notexample.com'));
  assert.ok(!allowsHost(['example.com'], 'docs.example.com'));
});

test('fetch checks every redirect, and cuts a long body', async (t) => {
  const { url, policy, paths } = await site(t);
  assert.match(
    JSON.stringify(await fetchUrl(policy, { url: `${url}/here` })),
    /"truncated":true,"body":"hell"/,
  );
  await assert.rejects(fetchUrl(policy, { url: `${url}/away` }), /allowed domains/);
  assert.deepEqual(paths, ['/here', '/', '/away']);
});

test('fetch sends nothing that its policy does not allow', async (t) => {
  const { url, policy, paths } = await site(t);
  await assert.rejects(fetchUrl({ ...policy, allowInternal: false }, { url }), /internal/);
  await assert.rejects(fetchUrl({ ...policy, domains: [] }, { url }), /allowed domains/);
  await assert.rejects(fetchUrl(policy, { url, method: 'POST' }), /GET and HEAD/);
  await assert.rejects(fetchUrl(policy, { url, save_path: '../file' }), /outside/);
  await assert.rejects(
    fetchUrl({ ...policy, allowDownloads: false }, { url, save_path: 'file' }),
    /downloads/,
  );
  assert.deepEqual(paths, []);
});
