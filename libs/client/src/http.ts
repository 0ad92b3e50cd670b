import { type ErrorBody, MaestroSmithError, rootCause } from '@maestrosmith/contracts';

export interface CallOptions {
  /** Sent as JSON, unless it is bytes. */
  body?: object;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

type Answer = { data?: unknown; error?: Partial<ErrorBody> } | undefined;

function answerIn(response: Response): Promise<Answer> {
  return response.json().catch(() => undefined) as Promise<Answer>;
}

/** Calls the routes under a gateway's `/api`, and turns each failure into an error that is fit to show. */
export class GatewayHttp {
  readonly url: string;
  // Truly private, so that logging a client never shows it.
  readonly #token: string;

  constructor(url: string, token: string) {
    if (!/^https?:\/\/[^@]+$/.test(url) || !URL.canParse(url))
      throw new MaestroSmithError('VALIDATION_ERROR', "A gateway's address looks like http://127.0.0.1:4100.");
    // Otherwise fetch would refuse it, with a message that quotes it.
    if (!/^[\x21-\x7e]+$/.test(token ?? ''))
      throw new MaestroSmithError('VALIDATION_ERROR', 'The token is empty, or holds a space or a line break.');
    this.url = url.replace(/\/+$/, '');
    this.#token = token;
  }

  /** Gives a successful response, with its body unread. */
  async open(method: string, route: string, { body, headers, signal }: CallOptions = {}): Promise<Response> {
    const response = await fetch(`${this.url}/api/${route}`, {
      method,
      headers: { authorization: `Bearer ${this.#token}`, 'content-type': 'application/json', ...headers },
      body: body instanceof Uint8Array ? (body as Uint8Array<ArrayBuffer>) : JSON.stringify(body),
      signal,
    }).catch((cause: unknown) => {
      signal?.throwIfAborted();
      throw this.unreachable(cause);
    });
    if (response.ok) return response;
    throw this.refusal(response, await answerIn(response));
  }

  async call<Body>(method: string, route: string, options?: CallOptions): Promise<Body> {
    const response = await this.open(method, route, options);
    const answer = await answerIn(response);
    if (answer?.data) return answer as Body;
    throw this.refusal(response, answer);
  }

  async data<Data>(method: string, route: string, options?: CallOptions): Promise<Data> {
    return (await this.call<{ data: Data }>(method, route, options)).data;
  }

  async bytes(route: string): Promise<Uint8Array> {
    return new Uint8Array(await (await this.open('GET', route)).arrayBuffer());
  }

  unreachable(cause: unknown): MaestroSmithError {
    const message = `The gateway at ${this.url} cannot be reached: ${rootCause(cause)}. Check its address, and that it runs.`;
    return new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
  }

  private refusal({ status }: Response, answer: Answer): MaestroSmithError {
    if (answer?.error?.message) return MaestroSmithError.from(answer.error as ErrorBody);
    const message = `${this.url} answered ${status}, and not as a gateway does. Check the address.`;
    return new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
  }
}
