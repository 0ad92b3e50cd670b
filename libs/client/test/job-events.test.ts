import { expect, it } from 'vitest';
import type { GatewayHttp } from '../src/http.ts';
import { followJob } from '../src/job-events.ts';

it('reads an event stream however a proxy spells and splits it, and resumes after the last whole event', async () => {
  const streams = [
    ': hello\r\nid:1\r\nevent: message\r\ndata: {"type":"running",\r\ndata: "message":"é\u2028"}\r\n\r\nid: 2\ndata: {"ty',
    'id: 2\ndata: {"type":"succeeded"}\n\n',
  ];
  const resumedAfter: unknown[] = [];
  const open: GatewayHttp['open'] = async (_method, _route, options) => {
    resumedAfter.push(options?.headers?.['last-event-id']);
    const bytes = [...Buffer.from(streams.shift() ?? '')];
    return new Response(
      new ReadableStream({
        pull: (stream) => (bytes.length > 0 ? stream.enqueue(Uint8Array.from(bytes.splice(0, 1))) : stream.close()),
      }),
    );
  };
  const events = [];
  for await (const event of followJob({ open } as GatewayHttp, 'a', new AbortController().signal)) events.push(event);
  expect(events).toEqual([{ type: 'running', message: 'é\u2028' }, { type: 'succeeded' }]);
  expect(resumedAfter).toEqual(['0', '1']);
});
