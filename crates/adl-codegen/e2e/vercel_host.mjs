// Serves a built Vercel function, in place of Vercel's own launcher, which is not published.
// Usage: node vercel_host.mjs HANDLER PORT
import { createServer } from 'node:http';
import { Readable } from 'node:stream';
import { pathToFileURL } from 'node:url';

const [handler, port] = process.argv.slice(2);
const { fetch } = (await import(pathToFileURL(handler))).default;

createServer(async (incoming, outgoing) => {
  const { method, headers, url } = incoming;
  const body = method === 'POST' ? Readable.toWeb(incoming) : null;
  const request = new Request(`http://${headers.host}${url}`, { method, headers, body, duplex: 'half' });
  const response = await fetch(request);
  outgoing.writeHead(response.status, [...response.headers].flat());
  for await (const chunk of response.body ?? []) outgoing.write(chunk);
  outgoing.end();
}).listen(Number(port), '127.0.0.1');
