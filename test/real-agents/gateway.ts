import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { OUR_INSTRUCTIONS } from './model.ts';

export interface Call {
  model: string;
  /** The key or token that would be billed. */
  credential: string;
  body: string;
  isOurs: boolean;
  isStreamed: boolean;
}

export type Refusal = [status: number, body: object];

/** Stands before the stand-in model as a vendor's front door: it notes who asks for what, and may turn them away. */
export class Gateway {
  url = '';
  /** The URL of the stand-in model. */
  upstream = '';
  calls: Call[] = [];
  refuse: (call: Call) => Refusal | undefined = () => undefined;

  static async start() {
    const gateway = new Gateway();
    const server = createServer(async (request, response) => {
      const path = decodeURIComponent(request.url!);
      const body = await text(request);
      if (request.method !== 'POST') return response.writeHead(404).end();
      const fields = JSON.parse(body);
      const call = {
        model: /\/models?\/(.+?)(:[a-z]|\/invoke)/.exec(path)?.[1] ?? fields.model,
        credential: String(
          request.headers['x-api-key'] ?? request.headers['x-goog-api-key'] ?? request.headers.authorization,
        ).replace('Bearer ', ''),
        body,
        isStreamed: fields.stream === true || /stream/i.test(path),
        isOurs: body.includes(OUR_INSTRUCTIONS),
      };
      gateway.calls.push(call);
      const refusal = gateway.refuse(call);
      const json = { 'content-type': 'application/json' };
      if (refusal) return response.writeHead(refusal[0], json).end(JSON.stringify(refusal[1]));
      // Bedrock and Vertex serve Anthropic's own API, with the model in the path.
      const isBedrock = path.endsWith('/invoke-with-response-stream');
      const isCloud = isBedrock || path.includes('/publishers/anthropic/');
      const answer = await fetch(gateway.upstream + (isCloud ? '/v1/messages' : request.url), {
        method: 'POST',
        headers: json,
        body: isCloud ? JSON.stringify({ stream: isBedrock, ...fields, model: call.model }) : body,
      });
      const type = isBedrock ? 'application/vnd.amazon.eventstream' : answer.headers.get('content-type')!;
      const reply = await answer.text();
      return response.writeHead(answer.status, { 'content-type': type }).end(isBedrock ? eventStream(reply) : reply);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    gateway.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    return gateway;
  }

  get ours() {
    return this.calls.filter(({ isOurs }) => isOurs);
  }
}

/** Server-sent events in Bedrock's binary framing. The stand-in model's own lacks the base64 wrapper that Claude needs. */
function eventStream(events: string) {
  const number = (value: number) => Buffer.from(value.toString(16).padStart(8, '0'), 'hex');
  const checked = (...parts: Buffer[]) => Buffer.concat([...parts, number(crc32(Buffer.concat(parts)))]);
  const header = (name: string, value: string) =>
    Buffer.from([name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)]);
  const headers = Buffer.concat([header(':message-type', 'event'), header(':event-type', 'chunk')]);
  const frames = [...events.matchAll(/^data: (.*)/gm)].map(([, event]) => {
    const payload = Buffer.from(JSON.stringify({ bytes: Buffer.from(event!).toString('base64') }));
    return checked(checked(number(16 + headers.length + payload.length), number(headers.length)), headers, payload);
  });
  return Buffer.concat(frames);
}
