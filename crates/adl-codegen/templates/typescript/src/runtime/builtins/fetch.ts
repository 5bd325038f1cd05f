import { lookup } from 'node:dns/promises';
import { mkdir, writeFile } from 'node:fs/promises';
import { request as plainRequest, type IncomingMessage } from 'node:http';
import { request as secureRequest } from 'node:https';
import { BlockList, isIPv6, type LookupFunction } from 'node:net';
import { dirname, isAbsolute, join } from 'node:path';
import { within } from './roots.js';

export interface FetchPolicy {
  domains: readonly string[];
  allowInternal: boolean;
  allowDownloads: boolean;
  downloadDir: string;
  maxBytes: number;
  timeoutSeconds: number;
}

interface FetchArguments {
  url: string;
  method?: string;
  headers?: Record<string, string>;
  save_path?: string;
}

const MOST_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];

// A BlockList applies the IPv4 ranges to IPv4-mapped IPv6 addresses too.
const INTERNAL = new BlockList();
for (const range of [
  '0.0.0.0/8',
  '10.0.0.0/8',
  '100.64.0.0/10',
  '127.0.0.0/8',
  '169.254.0.0/16',
  '172.16.0.0/12',
  '192.0.0.0/24',
  '192.168.0.0/16',
  '198.18.0.0/15',
  '224.0.0.0/3',
  '::/96',
  '64:ff9b::/32',
  '2002::/16',
  'fc00::/7',
  'fe80::/9',
  'ff00::/8',
]) {
  const [network = '', bits] = range.split('/');
  INTERNAL.addSubnet(network, Number(bits), isIPv6(network) ? 'ipv6' : 'ipv4');
}

/** Hosts match exactly; an entry with a leading dot also matches every host below it. */
export function allowsHost(domains: readonly string[], host: string): boolean {
  return domains
    .map((domain) => domain.toLowerCase())
    .some((domain) => (domain.startsWith('.') ? `.${host}`.endsWith(domain) : host === domain));
}

async function send(
  policy: FetchPolicy,
  url: URL,
  options: { method: string; headers: Record<string, string>; signal: AbortSignal },
): Promise<IncomingMessage> {
  if (url.protocol !== 'http:' && url.protocol !== 'https:')
    throw new Error('only http and https are allowed');
  const host = url.hostname.replace(/^\[|\]$/g, '');
  if (!allowsHost(policy.domains, host))
    throw new Error(`${host} is not among the allowed domains`);
  const addresses = await lookup(host, { all: true });
  const isInternal = addresses.some(({ address, family }) =>
    INTERNAL.check(address, family === 6 ? 'ipv6' : 'ipv4'),
  );
  if (isInternal && !policy.allowInternal)
    throw new Error(`${host} is an internal address, which is not allowed`);
  // Connects to the addresses that were checked: a second look-up could answer differently.
  const pinned: LookupFunction = (_host, { all }, done) =>
    all ? done(null, addresses) : done(null, addresses[0]?.address ?? '', addresses[0]?.family);
  const request = url.protocol === 'https:' ? secureRequest : plainRequest;
  return new Promise((resolve, reject) => {
    request(url, { ...options, lookup: pinned, agent: false }, resolve)
      .on('error', reject)
      .end();
  });
}

async function readBody(
  response: IncomingMessage,
  most: number,
): Promise<{ body: Buffer; truncated: boolean }> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > most) break;
  }
  return { body: Buffer.concat(chunks).subarray(0, most), truncated: size > most };
}

async function downloadPath(policy: FetchPolicy, path: string, method: string): Promise<string> {
  if (!policy.allowDownloads) throw new Error('downloads are not allowed');
  if (method === 'HEAD') throw new Error('a HEAD request has no body to save');
  if (isAbsolute(path)) throw new Error('save_path must be relative');
  return within([policy.downloadDir], join(policy.downloadDir, path));
}

export async function fetchUrl(
  policy: FetchPolicy,
  args: FetchArguments,
  cancel?: AbortSignal,
): Promise<object> {
  const method = (args.method || 'GET').toUpperCase();
  if (method !== 'GET' && method !== 'HEAD') throw new Error('only GET and HEAD are allowed');
  let headers = args.headers ?? {};
  if (Object.keys(headers).some((name) => name.toLowerCase() === 'host'))
    throw new Error('the Host header is not allowed');
  const target = args.save_path ? await downloadPath(policy, args.save_path, method) : undefined;
  const timeout = AbortSignal.timeout(Math.ceil(policy.timeoutSeconds * 1000));
  const signal = cancel ? AbortSignal.any([cancel, timeout]) : timeout;
  const started = Date.now();
  let url = new URL(args.url);
  let response = await send(policy, url, { method, headers, signal });
  for (
    let hops = 0;
    REDIRECTS.includes(response.statusCode ?? 0) && response.headers.location;
    hops++
  ) {
    response.destroy();
    if (hops >= MOST_REDIRECTS) throw new Error('too many redirects');
    const next = new URL(response.headers.location, url);
    // The headers may hold credentials meant for the first origin alone.
    if (next.origin !== url.origin) headers = {};
    url = next;
    response = await send(policy, url, { method, headers, signal });
  }
  const { body, truncated } = await readBody(response, policy.maxBytes);
  const result = {
    url: url.href,
    method,
    status_code: response.statusCode,
    duration_ms: Date.now() - started,
    headers: response.headers,
    truncated,
  };
  if (target === undefined) return { ...result, body: body.toString(), bytes_read: body.length };
  await mkdir(dirname(target), { recursive: true });
  await writeFile(target, body);
  return { ...result, saved_to: target, bytes_written: body.length };
}
