import type {
  CaseResult,
  CaseStatus,
  Device,
  HealRecord,
  Job,
  JobFilter,
  JobKind,
  Page,
  JudgedScript,
  Script,
  TestCase,
} from '@maestrosmith/contracts';
import { GatewayHttp } from './http.ts';
import { JobHandle } from './job-handle.ts';
import { Project } from './project.ts';
import { route, sending, withQuery } from './routes.ts';
import type { BatchRetry, Paging, RequestOptions } from './shapes.ts';

export interface ClientOptions {
  /** The gateway's address, such as `http://127.0.0.1:4100`. */
  url: string;
  /** `MAESTROSMITH_TOKEN`, an API key or a TestForge JWT. */
  token: string;
}

/** The client of a gateway. Every refusal is thrown as a `MaestroSmithError`, with the gateway's `code`. */
export class MaestroSmith {
  readonly #http: GatewayHttp;

  constructor({ url, token }: ClientOptions) {
    this.#http = new GatewayHttp(url, token);
  }

  /** A project exists from its first use. */
  project(id: string): Project {
    return new Project(this.#http, id);
  }

  job<Kind extends JobKind = JobKind>(id: string): JobHandle<Kind> {
    return new JobHandle(this.#http, id);
  }

  jobs(filter: Partial<JobFilter> = {}): Promise<Page<Job>> {
    return this.#http.call('GET', withQuery('jobs', filter));
  }

  script(id: string): Promise<JudgedScript> {
    return this.#http.data('GET', route`maestro/scripts/${id}`);
  }

  /** Takes a flow out of the suite, by the id of any of its versions. They all stay. */
  removeFlow(id: string): Promise<Script> {
    return this.#http.data('DELETE', route`maestro/flows/${id}`);
  }

  /** Without `name` it gets its own, with a number if another flow has taken that. */
  restoreFlow(id: string, name?: string): Promise<Script> {
    return this.#http.data('POST', route`maestro/flows/${id}/restore`, { body: { name } });
  }

  /** The flows that call it are changed too. */
  renameFlow(id: string, name: string): Promise<Script> {
    return this.#http.data('POST', route`maestro/flows/${id}/rename`, { body: { name } });
  }

  devices(): Promise<Device[]> {
    return this.#http.data('GET', 'maestro/devices');
  }

  /** Reads the test cases in a spreadsheet or another file. `name` tells its format. */
  readCases(name: string, content: Uint8Array, sheet?: string): Promise<{ cases: TestCase[]; warnings: string[] }> {
    return this.#http.data('POST', withQuery('maestro/cases', { name, sheet }), { body: content });
  }

  batchCases(batchId: string, filter: Paging & { status?: CaseStatus } = {}): Promise<Page<CaseResult>> {
    return this.#http.call('GET', withQuery(route`maestro/batches/${batchId}/cases`, filter));
  }

  /** A ZIP archive of the flows, as a Maestro workspace. */
  batchWorkspace(batchId: string): Promise<Uint8Array> {
    return this.#http.bytes(route`maestro/batches/${batchId}/workspace.zip`);
  }

  async retryBatch(batchId: string, retry: BatchRetry = {}, options?: RequestOptions): Promise<JobHandle<'batch'>> {
    const path = route`maestro/batches/${batchId}/retry`;
    return this.job((await this.#http.data<{ jobId: string }>('POST', path, sending(retry, options))).jobId);
  }

  /** `approval` is in the heal's result, and ties the approval to the diff that was shown. */
  approveHeal(healId: string, approval: string): Promise<HealRecord> {
    return this.#http.data('POST', route`maestro/heals/${healId}/approve`, { body: { approval } });
  }

  /** Without `approval`, every diff of the heal that still waits. */
  rejectHeal(healId: string, approval?: string): Promise<HealRecord> {
    return this.#http.data('POST', route`maestro/heals/${healId}/reject`, { body: { approval } });
  }
}
