import { isDeepStrictEqual } from 'node:util';
import { type GenerateRequest, type JobInputs, MaestroSmithError } from '@maestrosmith/contracts';
import { envOf } from '@maestrosmith/jobs';
import type { ClaimedJob } from '@maestrosmith/store';
import type { GatewayContext } from './context.ts';

/** What a request has the app do, and where. */
function courseOf(request: GenerateRequest): unknown {
  const { inputMethod, testCase, description, stepBook, otherCases, appMap, subflows, target, options } = request;
  const course = [inputMethod, testCase, description, stepBook, otherCases, appMap, subflows, target, options.appId];
  // As a job stores it, with no absent fields.
  return JSON.parse(JSON.stringify(course));
}

/** A request, with what it takes over from the job that it rewords: its script, and all that it does not give anew. */
export async function withReworded(
  { store, vault }: GatewayContext,
  request: GenerateRequest,
  userId: string | undefined,
): Promise<GenerateRequest & Pick<JobInputs['generate'], 'follows'>> {
  if (request.rewords === undefined) return request;
  const job = await store.jobs.getWithInput(request.rewords);
  if (job?.kind !== 'generate' || job.projectId !== request.options.projectId)
    throw new MaestroSmithError('NOT_FOUND', `This project has no generate job ${request.rewords} to reword.`);
  const { input, result } = job as ClaimedJob<'generate'>;
  const { follows, ...earlier } = input;
  const idOf = ({ inputMethod, testCase }: GenerateRequest): string =>
    (inputMethod === 'test_case' && testCase?.id) || '';
  const { stepBook, otherCases, appMap, subflows, viewport, secrets } = earlier;
  const reworded = { stepBook, otherCases, appMap, subflows, viewport, ...request };
  // Other words can show a variable. So can the project's step book, which any writer can change.
  const isSame = userId === job.userId && isDeepStrictEqual(courseOf(earlier), courseOf(reworded));
  const isGiven = Object.keys(request.env ?? {}).length > 0;
  return {
    ...reworded,
    secrets: secrets && request.secrets ? [...new Set([...secrets, ...request.secrets])] : (secrets ?? request.secrets),
    follows: idOf(input) === idOf(request) ? (result?.scriptId ?? follows) : undefined,
    env: isSame && !isGiven ? envOf(job, vault) : request.env,
  };
}
