import { type ErrorBody, MaestroSmithError, rootCause } from '@maestrosmith/contracts';

export interface CallOptions {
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
  private readonly token: string;

  constructor(url: string, token: string) {
    this.url = url.replace(/\/+$/, '');
    this.token = token;
  }

  /** Gives a successful response, with its body unread. */
  async open(method: string, route: string, { body, headers, signal }: CallOptions = {}): Promise<Response> {
    const response = await fetch(`${this.url}/api/${route}`, {
      method,
      headers: { authorization: `Bearer ${this.token}`, 'content-type': 'application/json', ...headers },
      body: body && JSON.stringify(body),
      signal,
    }).catch((cause: unknown) => {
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

  unreachable(cause: unknown): MaestroSmithError {
    const message = `The gateway at ${this.url} cannot be reached: ${rootCause(cause)}. Check --server.`;
    return new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
  }

  private refusal({ status }: Response, answer: Answer): MaestroSmithError {
    if (answer?.error?.message) return MaestroSmithError.from(answer.error as ErrorBody);
    const message = `${this.url} answered ${status}, and not as a gateway does. Check --server.`;
    return new MaestroSmithError('EXTERNAL_SERVICE_ERROR', message);
  }
}
