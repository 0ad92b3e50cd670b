import { EventSourceParserStream } from 'eventsource-parser/stream';

/** The events of a gateway's stream, here and in the dashboard. An EventSource would need the token in its address. */
export async function* eventsIn<Event>(body: Response['body']): AsyncGenerator<{ id?: string; event: Event }> {
  if (!body) return;
  // Safari cannot iterate over a stream.
  const reader = body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read())
      yield { id: read.value.id, event: JSON.parse(read.value.data) as Event };
  } finally {
    await reader.cancel().catch(() => undefined);
  }
}
