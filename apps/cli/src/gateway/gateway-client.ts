import { GatewayHttp } from '@maestrosmith/client/transport';
import {
  type Device,
  type Diagnosis,
  type EditedFlow,
  type EditRequest,
  type JobResults,
  type Script,
  type GenerateRequest,
  type HealRecord,
  type Job,
  type ListedTest,
  type Lessons,
  lessonsSchema,
  parseInput,
  readSettings,
  requireSetting,
  type RunReport,
  type Usage,
} from '@maestrosmith/contracts';
import type { RunControl, RunRequest } from '@maestrosmith/drivers';
import type { PatrolRequest } from '@maestrosmith/patrol/runner';
import { Catalog, type Registry, toRegistry } from '@maestrosmith/registry';
import type { Terminal } from '../terminal.ts';
import type { RemoteHealRequest } from './remote-heal.ts';
import type { JobControl } from './remote-job.ts';

export interface RegistryOptions {
  registry?: string;
  server?: string;
  project: string;
}

/** The gateway's routes, for one project. */
export class GatewayClient {
  readonly projectId: string;
  private readonly http: GatewayHttp;

  constructor(url: string, token: string, projectId: string) {
    this.http = new GatewayHttp(url, token);
    this.projectId = projectId;
  }

  /** The gateway that `--server` names, if any. */
  static from({ server, project }: RegistryOptions, { env }: Terminal): GatewayClient | undefined {
    if (server === undefined) return undefined;
    return new GatewayClient(
      server,
      requireSetting(readSettings(env), 'MAESTROSMITH_TOKEN', 'the gateway asks for it'),
      project,
    );
  }

  generate(request: GenerateRequest): Promise<{ data: Omit<JobResults['generate'], 'usage'>; usage: Usage }> {
    return this.call('POST', 'generate', request);
  }

  async stepBook(): Promise<Lessons> {
    const query = new URLSearchParams({ projectId: this.projectId });
    return parseInput(
      lessonsSchema,
      await this.http.data('GET', `maestro/step-book?${query}`),
      "The gateway's step book",
    );
  }

  edit(request: Omit<EditRequest, 'projectId'>): Promise<{ data: EditedFlow; usage: Usage }> {
    return this.call('POST', 'edit', { ...request, projectId: this.projectId });
  }

  /**
   * Runs flows on the gateway's runners, as `Runner.run` does on this machine. The project's registry takes the place
   * of `catalog`. A Patrol test goes by its name in `tests()`.
   */
  async run(request: RunRequest | PatrolRequest, control: RunControl): Promise<RunReport> {
    const { runRemotely } = await import('./remote-run.ts');
    return runRemotely(this.http, this.projectId, request, control);
  }

  /** `paths` names one flow. */
  async diagnose(request: RunRequest | PatrolRequest, control: JobControl): Promise<Diagnosis> {
    const { diagnoseRemotely } = await import('./remote-heal.ts');
    return diagnoseRemotely(this.http, this.projectId, request, control);
  }

  /** It writes nothing. The changes name their files relative to `root`. */
  async heal(request: RemoteHealRequest, control: JobControl): Promise<HealRecord> {
    const { healRemotely } = await import('./remote-heal.ts');
    return healRemotely(this.http, this.projectId, request, control);
  }

  /** Nothing until the job has ended. */
  async resultOf(jobId: string): Promise<unknown> {
    return (await this.http.data<Job>('GET', `jobs/${encodeURIComponent(jobId)}`)).result;
  }

  /** The Patrol tests of the gateway's runners. */
  async tests(): Promise<ListedTest[]> {
    return (await this.call<{ data: ListedTest[] }>('GET', 'tests')).data;
  }

  async devices(): Promise<Device[]> {
    return (await this.call<{ data: Device[] }>('GET', 'devices')).data;
  }

  /** The project's registry, if it has one. */
  async catalog(): Promise<Catalog | undefined> {
    const route = this.registryRoute.replace('?', '/widgets?');
    const { data: widgets } = await this.call<{ data: unknown[] }>('GET', route);
    return widgets.length === 0 ? undefined : new Catalog(toRegistry({ appId: '', widgets }, this.http.url));
  }

  async appId(): Promise<string | undefined> {
    return (await this.call<{ data: { appId?: string } }>('GET', this.registryRoute)).data.appId;
  }

  /** The latest texts that a case's script has had. */
  async textsOf(testCaseId: string): Promise<string[]> {
    const query = new URLSearchParams({ projectId: this.projectId, testCaseId, limit: '500' });
    return (await this.call<{ data: Script[] }>('GET', `scripts?${query}`)).data.map(({ code }) => code);
  }

  async upload(registry: Registry): Promise<void> {
    await this.call('PUT', this.registryRoute, registry);
  }

  private get registryRoute(): string {
    return `registry?projectId=${encodeURIComponent(this.projectId)}`;
  }

  private call<Body>(method: string, route: string, body?: object): Promise<Body> {
    return this.http.call(method, `maestro/${route}`, { body });
  }
}
