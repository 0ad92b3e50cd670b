import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';

type Answer = { json: object } | { lines: string } | { status: number; message?: string };

export interface MessageBatch<Request> {
  id: string;
  requests: { custom_id: string; params: Request }[];
  cancelled: boolean;
  /** How often it was asked after. */
  polls: number;
  /** Present once it has ended. */
  results?: object[];
}

/** Anthropic's Message Batches, for the Claude stand-in. A batch ends when it is first asked after, unless it is held. */
export class MessageBatches<Request> {
  readonly all: MessageBatch<Request>[] = [];
  held = false;
  /** Gives a message, or nothing for a request that fails. */
  private readonly answer: (headers: IncomingHttpHeaders, request: Request) => Promise<object | undefined>;

  constructor(answer: MessageBatches<Request>['answer']) {
    this.answer = answer;
  }

  async handle({ method, url = '', headers }: IncomingMessage, body: string): Promise<Answer> {
    const [id, action] = url.replace(/\?.*/, '').split('/').slice(4);
    if (id === undefined) return method === 'POST' ? this.create(body, headers) : { status: 404 };
    const batch = this.all.find((each) => each.id === id);
    if (!batch) return { status: 404 };
    if (action === 'results')
      return batch.results
        ? { lines: batch.results.map((line) => `${JSON.stringify(line)}\n`).join('') }
        : { status: 400 };
    if (action === undefined) batch.polls++;
    if (action === 'cancel') batch.cancelled = true;
    else if (!batch.results && (!this.held || batch.cancelled)) batch.results = await this.resultsOf(batch, headers);
    return { json: this.describe(batch, headers) };
  }

  private create(body: string, headers: IncomingHttpHeaders): Answer {
    const { requests } = JSON.parse(body) as Pick<MessageBatch<Request>, 'requests'>;
    const ids = requests.map(({ custom_id: id }) => id);
    if (ids.length === 0 || new Set(ids).size < ids.length || !ids.every((id) => /^[\w-]{1,64}$/.test(id)))
      return { status: 400, message: 'requests: each custom_id must be unique, and match ^[a-zA-Z0-9_-]{1,64}$' };
    const batch = { id: `msgbatch_${this.all.length + 1}`, requests, cancelled: false, polls: 0 };
    this.all.push(batch);
    return { json: this.describe(batch, headers) };
  }

  private async resultsOf(
    { requests, cancelled }: MessageBatch<Request>,
    headers: IncomingHttpHeaders,
  ): Promise<object[]> {
    const errored = {
      type: 'errored',
      error: { type: 'error', error: { type: 'api_error', message: 'Internal server error' } },
    };
    const results = requests.map(async ({ custom_id, params }) => {
      const message = cancelled ? undefined : await this.answer(headers, params);
      return {
        custom_id,
        result: message ? { type: 'succeeded', message } : cancelled ? { type: 'canceled' } : errored,
      };
    });
    // Results come in no order.
    return (await Promise.all(results)).toReversed();
  }

  private describe({ id, results, cancelled }: MessageBatch<Request>, { host }: IncomingHttpHeaders): object {
    return {
      id,
      type: 'message_batch',
      processing_status: results ? 'ended' : cancelled ? 'canceling' : 'in_progress',
      results_url: results ? `http://${host}/v1/messages/batches/${id}/results` : null,
    };
  }
}
