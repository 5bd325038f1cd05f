import { readlink, realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';

const MOST_LINKS = 40;

/** Where an absolute path really leads, even if the file, or a link's target, is still missing. */
async function destination(path: string, links = 0): Promise<string> {
  try {
    return await realpath(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
  }
  const parent = await destination(dirname(path), links);
  const own = join(parent, basename(path));
  const target = await readlink(own).catch(() => undefined);
  if (target === undefined) return own;
  if (links >= MOST_LINKS) throw new Error('too many symbolic links');
  return destination(resolve(parent, target), links + 1);
}

/** The real path of `path`, which must lie in one of the roots. Open the result, not `path`. */
export async function within(roots: readonly string[], path: string): Promise<string> {
  const real = await destination(resolve(path));
  for (const root of roots.filter((each) => each !== '')) {
    const below = relative(await destination(resolve(root)), real);
    if (below.split(sep)[0] !== '..' && !isAbsolute(below)) return real;
  }
  throw new Error(`${path} is outside the allowed roots`);
}
