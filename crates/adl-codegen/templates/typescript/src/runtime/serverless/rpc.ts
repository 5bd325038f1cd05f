import { A2A_VERSION_HEADER, formatSSEEvent, SSE_HEADERS } from '@a2a-js/sdk';
import {
  type A2ARequestHandler,
  JsonRpcTransportHandler,
  ServerCallContext,
  validateVersion,
} from '@a2a-js/sdk/server';

/** Asks the platform to keep the instance running until `work` ends. */
export type WaitUntil = (work: Promise<unknown>) => void;

/** JSON-RPC over a web Request, for which the SDK has no adapter. */
export async function answerRpc(
  handler: A2ARequestHandler,
  request: Request,
  subject: string | undefined,
  waitUntil: WaitUntil,
): Promise<Response> {
  if (request.method !== 'POST') {
    return new Response(null, { status: 405, headers: { allow: 'POST' } });
  }
  // A page on another site may post any other type without asking first.
  if (!/^application\/(a2a\+)?json\s*(;|$)/i.test(request.headers.get('content-type') ?? '')) {
    return new Response(null, { status: 415 });
  }
  const body = Object(await request.json().catch(() => notJson));
  if (body === notJson) return Response.json(notJson, { status: 400 });
  const failure = (error: unknown) => ({
    jsonrpc: '2.0',
    id: body.id ?? null,
    error: JsonRpcTransportHandler.mapToJSONRPCError(error),
  });
  try {
    const requestedVersion = request.headers.get(A2A_VERSION_HEADER);
    const context = new ServerCallContext({
      user: { isAuthenticated: subject !== undefined, userName: subject ?? '' },
      ...(requestedVersion ? { requestedVersion } : {}),
    });
    validateVersion(context.requestedVersion, await handler.getAgentCard(), 'JSONRPC');
    const answer = await new JsonRpcTransportHandler(handler).handle(body, context);
    if (!(Symbol.asyncIterator in answer)) return Response.json(answer);
    // Read before the headers go, so that a refusal is a plain answer.
    const first = await answer.next();
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    waitUntil(relay(first.done ? [] : [first.value], answer, writable, failure));
    return new Response(readable, { headers: SSE_HEADERS });
  } catch (error) {
    return Response.json(failure(error));
  }
}

const notJson = { jsonrpc: '2.0', id: null, error: { code: -32700, message: 'Invalid JSON' } };

/** Reads every event even if the caller has left: reading one is what stores it. */
async function relay(
  first: unknown[],
  rest: AsyncIterable<unknown>,
  writable: WritableStream<Uint8Array>,
  failure: (error: unknown) => object,
): Promise<void> {
  const writer = writable.getWriter();
  const send = (event: unknown) =>
    void writer.write(new TextEncoder().encode(formatSSEEvent(event))).catch(() => {});
  try {
    first.forEach(send);
    for await (const event of rest) send(event);
  } catch (error) {
    send(failure(error));
  }
  await writer.close().catch(() => {});
}
