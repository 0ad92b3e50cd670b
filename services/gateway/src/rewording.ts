import { isDeepStrictEqual } from 'node:util';
import { type GenerateRequest, type JobInputs, MaestroSmithError } from '@maestrosmith/contracts';
import { envOf } from '@maestrosmith/jobs';
import type { ClaimedJob } from '@maestrosmith/store';
import type { GatewayContext } from './context.ts';

/** A request, with what it takes over from the job that it rewords: its script, and all that it does not give anew. */
export async function withReworded(
  { store, vault }: GatewayContext,
  request: GenerateRequest,
): Promise<GenerateRequest & Pick<JobInputs['generate'], 'follows'>> {
  if (request.rewords === undefined) return request;
  const job = await store.jobs.getWithInput(request.rewords);
  if (job?.kind !== 'generate' || job.projectId !== request.options.projectId)
    throw new MaestroSmithError('NOT_FOUND', `This project has no generate job ${request.rewords} to reword.`);
  const { input, result } = job as ClaimedJob<'generate'>;
  const { follows, target, ...earlier } = input;
  const idOf = ({ inputMethod, testCase }: GenerateRequest): string =>
    (inputMethod === 'test_case' && testCase?.id) || '';
  const { stepBook, otherCases, appMap, subflows, viewport, secrets } = earlier;
  // Variables go only to the app that they were given for.
  const env = isDeepStrictEqual(target, request.target) ? envOf(job, vault) : {};
  return {
    stepBook,
    otherCases,
    appMap,
    subflows,
    viewport,
    secrets,
    ...request,
    follows: idOf(input) === idOf(request) ? (result?.scriptId ?? follows) : undefined,
    env: { ...env, ...request.env },
  };
}
