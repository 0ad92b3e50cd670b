import { followJob, type GatewayHttp } from '@maestrosmith/client/transport';
import {
  type BatchEstimate,
  type BatchRequest,
  type BatchResult,
  type CaseResult,
  type ErrorCode,
  type Job,
  MaestroSmithError,
  type Page,
  type Progress,
} from '@maestrosmith/contracts';
import { noResultError } from './remote-job.ts';

const CASES_PER_PAGE = 500;
const OUT_OF_MONEY: ErrorCode[] = ['BUDGET_EXCEEDED', 'SPEND_LIMIT_REACHED'];

export type BatchOrder = Omit<BatchRequest, 'projectId'>;

export interface BatchControl {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** The batches of one project on a gateway. */
export class RemoteBatches {
  private readonly http: GatewayHttp;
  private readonly projectId: string;

  constructor(http: GatewayHttp, projectId: string) {
    this.http = http;
    this.projectId = projectId;
  }

  estimate(order: BatchOrder): Promise<BatchEstimate> {
    return this.post('batches/estimate', order);
  }

  /** Sees a batch through. One that a limit on spending stopped still gives its cases. */
  async run(order: BatchOrder, { signal, onProgress }: BatchControl): Promise<BatchResult & { cases: CaseResult[] }> {
    const { http } = this;
    const { jobId } = await this.post<{ jobId: string }>('batches', order);
    for await (const event of followJob(http, jobId, signal))
      if (event.type === 'progress' && event.progress) onProgress(event.progress);
    if (signal.aborted) {
      await http.call('DELETE', `jobs/${jobId}`);
      throw new MaestroSmithError('JOB_CANCELLED', 'The batch was cancelled. The same command goes on from here.');
    }
    const { data: job } = await http.call<{ data: Job<'batch'> }>('GET', `jobs/${jobId}`);
    if (!job.result || (job.error && !OUT_OF_MONEY.includes(job.error.code))) throw noResultError(job, 'result');
    const cases: CaseResult[] = [];
    for (let offset = 0; offset < job.result.total; offset += CASES_PER_PAGE) {
      const route = `maestro/batches/${jobId}/cases?limit=${CASES_PER_PAGE}&offset=${offset}`;
      cases.push(...(await http.call<Page<CaseResult>>('GET', route)).data);
    }
    const withCause = (each: CaseResult): CaseResult =>
      each.status === 'cancelled' && job.error ? { ...each, error: job.error } : each;
    return { ...job.result, cases: cases.map(withCause) };
  }

  private async post<Data>(route: string, order: BatchOrder): Promise<Data> {
    const body = { ...order, projectId: this.projectId };
    return (await this.http.call<{ data: Data }>('POST', `maestro/${route}`, { body })).data;
  }
}
