import { mkdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { within } from './roots.js';

const IMAGE = /\.(png|jpe?g|gif|webp|bmp|tiff)$/i;

async function readRegular(path: string): Promise<Buffer> {
  // Reading a pipe or a device might never end.
  if (!(await stat(path)).isFile()) throw new Error('not a regular file');
  return readFile(path);
}

export async function read(
  roots: readonly string[],
  maxLines: number,
  args: { file_path: string; offset?: number; limit?: number },
): Promise<object> {
  const path = await within(roots, args.file_path);
  if (IMAGE.test(path)) throw new Error('images cannot be read');
  const lines = (await readRegular(path)).toString().match(/[^\n]*\n|[^\n]+/g) ?? [];
  const offset = Math.max(args.offset ?? 1, 1);
  const limit = args.limit && args.limit > 0 ? args.limit : maxLines;
  const chosen = lines.slice(offset - 1, offset - 1 + limit);
  return {
    file_path: args.file_path,
    offset,
    limit,
    lines_read: chosen.length,
    total_lines: lines.length,
    content: chosen.join(''),
  };
}

export async function write(
  roots: readonly string[],
  args: { file_path: string; content: string },
): Promise<object> {
  const path = await within(roots, args.file_path);
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, args.content);
  return { file_path: args.file_path, bytes_written: Buffer.byteLength(args.content) };
}

export async function edit(
  roots: readonly string[],
  args: { file_path: string; old_string: string; new_string: string },
): Promise<object> {
  const path = await within(roots, args.file_path);
  if (args.old_string === '') throw new Error('old_string is empty');
  // As bytes, so that the rest of a file that is not UTF-8 survives.
  const bytes = await readRegular(path);
  const old = Buffer.from(args.old_string);
  const at = bytes.indexOf(old);
  if (at < 0) throw new Error('old_string does not occur in the file');
  if (bytes.lastIndexOf(old) !== at)
    throw new Error('old_string occurs more than once in the file');
  await writeFile(
    path,
    Buffer.concat([
      bytes.subarray(0, at),
      Buffer.from(args.new_string),
      bytes.subarray(at + old.length),
    ]),
  );
  return { file_path: args.file_path, replacements: 1 };
}
