import { spawn } from 'node:child_process';
import { once } from 'node:events';

export interface BashPolicy {
  whitelist: readonly string[];
  timeoutSeconds: number;
  workingDir: string;
}

const SHELL_SYNTAX = ';&|<>$()`\n\r';
const MOST_OUTPUT = 1024 * 1024;
/** The agent's other variables, its keys among them, are kept from the command. */
const INHERITED = ['PATH', 'HOME', 'USER', 'LANG', 'LC_ALL', 'TMPDIR', 'TZ', 'SYSTEMROOT'];

/** Splits at blanks, honouring quotes and backslashes. Nothing is expanded. */
export function splitWords(command: string): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let quote = '';
  for (let at = 0; at < command.length; at++) {
    const character = command.charAt(at);
    const next = command.charAt(at + 1);
    const escapes = quote === '' ? next !== '\n' : quote === '"' && '"\\$`'.includes(next);
    if (character === '\\' && escapes) {
      word = (word ?? '') + next;
      at++;
    } else if (character === quote) {
      quote = '';
    } else if (quote !== '') {
      word += character;
    } else if (character === '"' || character === "'") {
      quote = character;
      word ??= '';
    } else if (SHELL_SYNTAX.includes(character)) {
      throw new Error(`${JSON.stringify(character)} is not allowed: commands run without a shell`);
    } else if (character === ' ' || character === '\t') {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else {
      word = (word ?? '') + character;
    }
  }
  if (quote !== '') throw new Error('a quote is not closed');
  return word === undefined ? words : [...words, word];
}

function allows(entry: string, words: readonly string[]): boolean {
  try {
    const prefix = splitWords(entry);
    return prefix.length > 0 && prefix.every((word, index) => word === words[index]);
  } catch {
    // An entry with shell syntax matches no command, and must not block the other entries.
    return false;
  }
}

export async function bash(
  policy: BashPolicy,
  { command }: { command: string },
  signal?: AbortSignal,
): Promise<object> {
  const words = splitWords(command);
  const [program, ...args] = words;
  if (!program || !policy.whitelist.some((entry) => allows(entry, words))) {
    throw new Error('the command is not on the whitelist');
  }
  const started = Date.now();
  const child = spawn(program, args, {
    cwd: policy.workingDir || undefined,
    env: Object.fromEntries(INHERITED.map((name) => [name, process.env[name]])),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  let error: string | undefined;
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text.slice(0, MOST_OUTPUT - output.length);
    });
  }
  const stop = (reason: string) => {
    error = reason;
    child.kill('SIGKILL');
    // A grandchild could keep the pipes open.
    child.stdout.destroy();
    child.stderr.destroy();
  };
  const cancel = () => stop('cancelled');
  const timer = setTimeout(() => stop('timed out'), policy.timeoutSeconds * 1000);
  signal?.addEventListener('abort', cancel);
  try {
    const [code] = await once(child, 'close');
    return { command, exit_code: code ?? -1, duration_ms: Date.now() - started, output, error };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  }
}
