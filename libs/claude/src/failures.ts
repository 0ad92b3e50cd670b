import Anthropic from '@anthropic-ai/sdk';
import { MaestroSmithError, rootCause } from '@maestrosmith/contracts';
import { type Connection, type Fault, isOutOfMoney } from './exchange.ts';

const QUOTED_CHARS = 300;
const USUAL_WAIT_SECONDS = 5;

function adviceFor(status: number, model: string): string {
  if (status === 401 || status === 403) return 'Check ANTHROPIC_API_KEY.';
  if (status === 404) return `Check that MAESTROSMITH_MODEL ("${model}") names a current model.`;
  if (status === 429) return 'The rate limit is used up. Try again later.';
  return status >= 500 ? 'Try again later, or ask for the rules engine.' : 'The request was not accepted.';
}

/** For a used-up rate limit or an overload, which a batch waits out. An error in a stream has a type and no status. */
export function askedToWait(cause: unknown): { retryAfterMs: number } | undefined {
  if (!(cause instanceof Anthropic.APIError)) return undefined;
  const { status, type, headers } = cause;
  if (status !== 429 && status !== 529 && type !== 'rate_limit_error' && type !== 'overloaded_error') return undefined;
  const seconds = Number(headers?.get('retry-after')) || USUAL_WAIT_SECONDS;
  return { retryAfterMs: Number(headers?.get('retry-after-ms')) || 1000 * seconds };
}

export function explain(
  fault: Fault,
  cause: unknown,
  { apiKey, timeoutMs }: Connection,
  model: string,
): MaestroSmithError {
  const masked = (text: string): string => text.replaceAll(apiKey, '***').slice(0, QUOTED_CHARS);
  const refusal = cause instanceof Anthropic.APIError ? cause : undefined;
  const said = refusal?.apiMessage ? ` (${masked(refusal.apiMessage)})` : '';
  if (isOutOfMoney(cause)) {
    const message = `Anthropic's account can spend no more${said}. Raise its limit or credit in the Claude Console, or use the rules engine.`;
    return new MaestroSmithError('SPEND_LIMIT_REACHED', message);
  }
  const messages: Record<Fault, string> = {
    refused: refusal?.status
      ? `Claude's API answered ${refusal.status}${said}. ${adviceFor(refusal.status, model)}`
      : `Claude could not be reached: ${masked(rootCause(cause))}. Check the network, HTTPS_PROXY and ANTHROPIC_BASE_URL.`,
    foreign: "The answer was not one of Claude's API. Check ANTHROPIC_BASE_URL.",
    silent: `Claude sent nothing for ${timeoutMs / 1000} s. Try again, or raise MAESTROSMITH_MODEL_TIMEOUT_SECONDS.`,
    broken: `Claude's answer broke off${said || ` (${masked(rootCause(cause))})`}. Try again.`,
  };
  return new MaestroSmithError('EXTERNAL_SERVICE_ERROR', messages[fault], askedToWait(cause));
}
