import { GatewayHttp } from '@maestrosmith/client/transport';
import {
  type ListedFlow,
  MaestroSmithError,
  type Page,
  parseInput,
  type PushedSuite,
  readSettings,
  requireSetting,
  type Script,
  type SuiteFolder,
  suiteFilesSchema,
} from '@maestrosmith/contracts';
import { withEnding } from '@maestrosmith/suite';
import type { Terminal } from '../terminal.ts';

const FLOWS_PER_PAGE = 100;

/** The suite of one project on a gateway. Flows go by their file names. */
export class RemoteFlows {
  private readonly http: GatewayHttp;
  private readonly projectId: string;

  constructor(server: string, projectId: string, { env }: Terminal) {
    const token = requireSetting(readSettings(env), 'MAESTROSMITH_TOKEN', 'the gateway asks for it');
    this.http = new GatewayHttp(server, token);
    this.projectId = projectId;
  }

  async list(removed: boolean, query?: string): Promise<ListedFlow[]> {
    const flows: ListedFlow[] = [];
    for (let offset = 0; offset === flows.length; offset += FLOWS_PER_PAGE) {
      const filter = {
        removed: `${removed}`,
        limit: `${FLOWS_PER_PAGE}`,
        offset: `${offset}`,
        ...(query && { query }),
      };
      flows.push(...(await this.http.call<Page<ListedFlow>>('GET', this.routeOf('flows', filter))).data);
    }
    return flows;
  }

  async remove(flow: string): Promise<string> {
    return (await this.http.data<Script>('DELETE', await this.flowRoute(flow, false))).name;
  }

  async restore(flow: string, name: string | undefined): Promise<string> {
    const body = { name: name === undefined ? name : withEnding(name) };
    return (await this.http.data<Script>('POST', `${await this.flowRoute(flow, true)}/restore`, { body })).name;
  }

  async rename(flow: string, name: string): Promise<string> {
    const body = { name: withEnding(name) };
    return (await this.http.data<Script>('POST', `${await this.flowRoute(flow, false)}/rename`, { body })).name;
  }

  async pull(): Promise<SuiteFolder> {
    return parseInput(suiteFilesSchema, await this.http.data('GET', this.routeOf('suite')), "The gateway's suite");
  }

  async hasScript(id: string): Promise<boolean> {
    try {
      await this.http.data('GET', `maestro/scripts/${encodeURIComponent(id)}`);
      return true;
    } catch (error) {
      if (error instanceof MaestroSmithError && error.code === 'NOT_FOUND') return false;
      throw error;
    }
  }

  push(folder: SuiteFolder, overwrite: boolean): Promise<PushedSuite> {
    return this.http.data('POST', 'maestro/suite', { body: { ...folder, projectId: this.projectId, overwrite } });
  }

  private async flowRoute(flow: string, removed: boolean): Promise<string> {
    const name = withEnding(flow);
    const found = (await this.list(removed, name)).find((each) => each.name === name);
    if (found) return `maestro/flows/${encodeURIComponent(found.id)}`;
    const [kind, flag] = removed ? ['removed flow', ' --removed'] : ['flow', ''];
    throw new MaestroSmithError(
      'NOT_FOUND',
      `${this.projectId} has no ${kind} ${name}. "suite list${flag}" shows them.`,
    );
  }

  private routeOf(route: string, filter: Record<string, string> = {}): string {
    return `maestro/${route}?${new URLSearchParams({ projectId: this.projectId, ...filter })}`;
  }
}
