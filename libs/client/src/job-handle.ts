import type { Job, JobEvent, JobKind, StoredArtifact } from '@maestrosmith/contracts';
import type { GatewayHttp } from './http.ts';
import { followJob } from './job-events.ts';
import { route } from './routes.ts';

/** A job on the gateway. It holds only the id, so it can be made again after a restart. */
export class JobHandle<Kind extends JobKind = JobKind> {
  readonly id: string;
  readonly #http: GatewayHttp;

  constructor(http: GatewayHttp, id: string) {
    this.#http = http;
    this.id = id;
  }

  get(): Promise<Job<Kind>> {
    return this.#http.data('GET', route`jobs/${this.id}`);
  }

  /** Each event once, from the job's start to its end. A stream that drops is resumed. */
  async *events(signal: AbortSignal = new AbortController().signal): AsyncGenerator<JobEvent> {
    yield* followJob(this.#http, encodeURIComponent(this.id), signal);
    signal.throwIfAborted();
  }

  /** The job once it has ended, be it well or badly: look at `status`. `signal` stops the wait and not the job. */
  async ended(signal?: AbortSignal): Promise<Job<Kind>> {
    for await (const _ of this.events(signal));
    return this.get();
  }

  cancel(): Promise<Job<Kind>> {
    return this.#http.data('DELETE', route`jobs/${this.id}`);
  }

  artifacts(): Promise<StoredArtifact[]> {
    return this.#http.data('GET', route`jobs/${this.id}/artifacts`);
  }

  artifact(name: string): Promise<Uint8Array> {
    return this.#http.bytes(route`jobs/${this.id}/artifacts/` + name.split('/').map(encodeURIComponent).join('/'));
  }

  /** The report of a run, as one page or for CI. */
  async report(format: 'report.html' | 'junit.xml' | 'results.csv'): Promise<string> {
    return (await this.#http.open('GET', route`jobs/${this.id}/${format}`)).text();
  }
}
