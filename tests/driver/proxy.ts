// A proxy in front of the real ClickHouse, which spoils the first reply that it carries.
import { once } from 'node:events';
import { createServer, type IncomingMessage, request, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { clickhouseUrl } from '../harness/engines.ts';
import { through } from './program.ts';

export interface Fault {
  /** Changes every request's path and parameters. */
  rewrite?(path: string): string;
  /** Sends the reply, whose status and headers are set but not yet sent. */
  send?(body: Buffer, reply: ServerResponse): void;
  /** Picks the request whose reply is spoiled. */
  when?(path: string): boolean;
}

export async function withProxy<T>(fault: Fault, use: (url: string) => Promise<T>): Promise<T> {
  let spoiled = false;
  const relay = async (asked: IncomingMessage, reply: ServerResponse) => {
    const path = fault.rewrite?.(asked.url ?? '') ?? asked.url ?? '';
    const spoils = !spoiled && (fault.when?.(path) ?? true);
    spoiled ||= spoils;
    const options = { method: 'POST', headers: asked.headers, agent: false };
    const forwarded = asked.pipe(request(new URL(clickhouseUrl).origin + path, options));
    const [answer] = (await once(forwarded, 'response')) as [IncomingMessage];
    const body = await buffer(answer);
    reply.statusCode = answer.statusCode ?? 500;
    for (const [name, value] of Object.entries(answer.headers)) reply.setHeader(name, value ?? '');
    if (spoils && fault.send) fault.send(body, reply);
    else reply.end(body);
  };
  const server = createServer((asked, reply) => relay(asked, reply).catch(() => reply.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  try {
    return await use(through((server.address() as AddressInfo).port));
  } finally {
    server.closeAllConnections();
    server.close();
  }
}
