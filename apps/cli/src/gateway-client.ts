import {
  type EditedFlow,
  type EditRequest,
  type ErrorBody,
  type GeneratedFlow,
  type GenerateRequest,
  MaestroSmithError,
  readSettings,
  requireSetting,
  rootCause,
  type Usage,
} from '@maestrosmith/contracts';
import { Catalog, type Registry, toRegistry } from '@maestrosmith/registry';
import type { Terminal } from './terminal.ts';

export interface RegistryOptions {
  registry?: string;
  server?: string;
  project: string;
}

/** The gateway's routes, for one project. */
export class GatewayClient {
  readonly projectId: string;
  private readonly url: string;
  private readonly token: string;

  constructor(url: string, token: string, projectId: string) {
    this.url = url.replace(/\/+$/, '');
    this.token = token;
    this.projectId = projectId;
  }

  /** The gateway that `--server` names, if any. */
  static from({ server, project }: RegistryOptions, { env }: Terminal): GatewayClient | undefined {
    if (server === undefined) return undefined;
    if (!/^https?:\/\/[^@]+$/.test(server) || !URL.canParse(server)) {
      throw new MaestroSmithError('VALIDATION_ERROR', '--server takes an address such as http://127.0.0.1:4100.');
    }
    return new GatewayClient(
      server,
      requireSetting(readSettings(env), 'MAESTROSMITH_TOKEN', 'the gateway asks for it'),
      project,
    );
  }

  generate(request: GenerateRequest): Promise<{ data: GeneratedFlow; usage: Usage }> {
    return this.call('POST', 'generate', request);
  }

  edit(request: Omit<EditRequest, 'projectId'>): Promise<{ data: EditedFlow; usage: Usage }> {
    return this.call('POST', 'edit', { ...request, projectId: this.projectId });
  }

  /** The project's registry, if it has one. */
  async catalog(): Promise<Catalog | undefined> {
    const route = this.registryRoute.replace('?', '/widgets?');
    const { data: widgets } = await this.call<{ data: unknown[] }>('GET', route);
    return widgets.length === 0 ? undefined : new Catalog(toRegistry({ appId: '', widgets }, this.url));
  }

  async appId(): Promise<string | undefined> {
    return (await this.call<{ data: { appId?: string } }>('GET', this.registryRoute)).data.appId;
  }

  async upload(registry: Registry): Promise<void> {
    await this.call('PUT', this.registryRoute, registry);
  }

  private get registryRoute(): string {
    return `registry?projectId=${encodeURIComponent(this.projectId)}`;
  }

  private async call<Body>(method: string, route: string, body?: object): Promise<Body> {
    const headers = { authorization: `Bearer ${this.token}`, 'content-type': 'application/json' };
    const response = await fetch(`${this.url}/api/maestro/${route}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
    }).catch((cause: unknown) => {
      throw new MaestroSmithError(
        'EXTERNAL_SERVICE_ERROR',
        `The gateway at ${this.url} cannot be reached: ${rootCause(cause)}. Check --server.`,
      );
    });
    const answer = (await response.json().catch(() => undefined)) as
      { data?: unknown; error?: Partial<ErrorBody> } | undefined;
    if (response.ok && answer?.data) return answer as Body;
    if (answer?.error?.message) throw MaestroSmithError.from(answer.error as ErrorBody);
    throw new MaestroSmithError(
      'EXTERNAL_SERVICE_ERROR',
      `${this.url} answered ${response.status}, and not as a gateway does. Check --server.`,
    );
  }
}
