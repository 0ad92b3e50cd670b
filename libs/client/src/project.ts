import type {
  AppliedImpact,
  BatchEstimate,
  Coverage,
  JobKind,
  JobResults,
  Lessons,
  ListedFlow,
  Page,
  PushedSuite,
  SuiteFolder,
  ProjectConfig,
  RegistryIntake,
  RegistryVersion,
  JudgedScript,
  ScriptImpact,
  SyncResult,
} from '@maestrosmith/contracts';
import type { GatewayHttp } from './http.ts';
import { JobHandle } from './job-handle.ts';
import { sending, withQuery } from './routes.ts';
import type {
  BatchOrder,
  EditOrder,
  GenerateOrder,
  HealOrder,
  Paging,
  RegistryStatus,
  RequestOptions,
  RunOrder,
  ValidateOrder,
  Verdict,
  Widget,
} from './shapes.ts';

/** The routes that belong to one project. */
export class Project {
  readonly id: string;
  readonly #http: GatewayHttp;

  constructor(http: GatewayHttp, id: string) {
    this.#http = http;
    this.id = id;
  }

  async configure(config: ProjectConfig): Promise<void> {
    await this.#post('config', { config });
  }

  /** A sync that fails does not throw: `success` is false, and `error` says why. */
  sync(options?: RequestOptions): Promise<SyncResult> {
    return this.#post('sync', {}, options);
  }

  /** `registry` is the content of `maestro_registry.json`. An empty one, or another app's, needs `force`. */
  uploadRegistry(registry: object, options: { force?: boolean } = {}): Promise<RegistryStatus & RegistryIntake> {
    return this.#http.data('PUT', this.#route('registry', options), { body: registry });
  }

  registry(): Promise<RegistryStatus> {
    return this.#http.data('GET', this.#route('registry'));
  }

  registryVersions(paging?: Paging): Promise<Page<RegistryVersion>> {
    return this.#http.call('GET', this.#route('registry/versions', paging));
  }

  widgets(query?: string): Promise<Widget[]> {
    return this.#http.data('GET', this.#route('registry/widgets', { query }));
  }

  /** The stored scripts that the change between two registry versions breaks. With none, that the current one does. */
  impact(from?: string, to?: string): Promise<ScriptImpact> {
    return this.#http.data('GET', this.#route('impact', { from, to }));
  }

  applyRenames(from?: string, to?: string): Promise<AppliedImpact> {
    return this.#post('impact/apply', { from, to });
  }

  coverage(): Promise<Coverage> {
    return this.#http.data('GET', this.#route('coverage'));
  }

  stepBook(): Promise<Lessons> {
    return this.#http.data('GET', this.#route('step-book'));
  }

  /** Replaces the project's step files, own names and lists of controls. */
  saveStepBook(stepBook: Lessons): Promise<Lessons> {
    return this.#http.data('PUT', 'maestro/step-book', { body: { projectId: this.id, stepBook } });
  }

  /** With a `target`, the flow is verified on the live app. */
  generate(order: GenerateOrder, options?: RequestOptions): Promise<JobResults['generate']> {
    const { appId, includeAssertions, engine, force, overwrite, ...source } = order;
    const inputMethod = 'testCase' in source ? 'test_case' : 'description';
    const body = {
      ...source,
      inputMethod,
      options: { projectId: this.id, appId, includeAssertions, engine, force, overwrite },
    };
    return this.#withUsage('generate', body, options);
  }

  edit(order: EditOrder, options?: RequestOptions): Promise<JobResults['edit']> {
    return this.#withUsage('edit', { ...order, projectId: this.id }, options);
  }

  validate(order: ValidateOrder): Promise<Verdict> {
    return this.#post('validate', order);
  }

  scripts(filter?: Paging & { testCaseId?: string }): Promise<Page<JudgedScript>> {
    return this.#http.call('GET', this.#route('scripts', filter));
  }

  /** The newest version of each flow of the suite, or of each that was removed. */
  flows(filter?: Paging & { query?: string; removed?: boolean }): Promise<Page<ListedFlow>> {
    return this.#http.call('GET', this.#route('flows', filter));
  }

  /** The whole suite, as the files of a workspace. */
  pullSuite(): Promise<SuiteFolder> {
    return this.#http.data('GET', this.#route('suite'));
  }

  /** The same files, as a ZIP archive. */
  suiteArchive(): Promise<Uint8Array> {
    return this.#http.bytes(this.#route('suite.zip'));
  }

  /** Stores what has changed in a folder since it was pulled. Write the answer's `base` into the folder. */
  pushSuite(folder: SuiteFolder & { overwrite?: boolean }): Promise<PushedSuite> {
    return this.#post('suite', folder);
  }

  estimateBatch(order: BatchOrder, options?: RequestOptions): Promise<BatchEstimate> {
    return this.#post('batches/estimate', order, options);
  }

  startBatch(order: BatchOrder, options?: RequestOptions): Promise<JobHandle<'batch'>> {
    return this.#start('batches', order, options);
  }

  startRun(order: RunOrder, options?: RequestOptions): Promise<JobHandle<'run'>> {
    return this.#start('runs', order, options);
  }

  startDiagnosis(order: RunOrder, options?: RequestOptions): Promise<JobHandle<'diagnose'>> {
    return this.#start('diagnoses', order, options);
  }

  startHeal(order: HealOrder, options?: RequestOptions): Promise<JobHandle<'heal'>> {
    return this.#start('heals', order, options);
  }

  #route(name: string, query?: object): string {
    return withQuery(`maestro/${name}`, { ...query, projectId: this.id });
  }

  #post<Data>(name: string, body: object, options?: RequestOptions): Promise<Data> {
    return this.#http.data('POST', `maestro/${name}`, sending({ ...body, projectId: this.id }, options));
  }

  async #start<Kind extends JobKind>(name: string, body: object, options?: RequestOptions): Promise<JobHandle<Kind>> {
    return new JobHandle(this.#http, (await this.#post<{ jobId: string }>(name, body, options)).jobId);
  }

  async #withUsage<Result>(name: string, body: object, options?: RequestOptions): Promise<Result> {
    type Answer = { data: object; usage: object };
    const { data, usage } = await this.#http.call<Answer>('POST', `maestro/${name}`, sending(body, options));
    return { ...data, usage } as Result;
  }
}
