import { pathToFileURL } from 'node:url';
import { rootCause, VERSION } from '@maestrosmith/contracts';
import type { Client } from '@modelcontextprotocol/client';
import { z } from 'zod';

/** A first build takes minutes. */
const LAUNCH_TIMEOUT_MS = 600_000;
const CALL_TIMEOUT_MS = 60_000;
const LIFECYCLE = ['--enable', 'flutter_app_lifecycle'];

const launchedSchema = z.object({ pid: z.number(), dtdUri: z.string().optional(), appUri: z.string().optional() });
const devicesSchema = z.object({ devices: z.array(z.object({ id: z.string() })) });

type Arguments = Record<string, unknown>;
type Properties = Record<string, { description?: string } | undefined>;

export interface DartServer {
  dart: string;
  project: string;
  env: Record<string, string>;
  signal: AbortSignal;
}

export interface Reply {
  texts: string[];
  image?: Uint8Array;
  data: unknown;
}

/** `dart mcp-server`. Its tools were renamed between SDKs, so each call takes the form that the server lists. */
export class DartTools {
  private readonly client: Client;
  private readonly server: DartServer;
  private readonly tools: Map<string, Properties>;
  private app?: z.infer<typeof launchedSchema>;

  private constructor(client: Client, server: DartServer, tools: Map<string, Properties>) {
    this.client = client;
    this.server = server;
    this.tools = tools;
  }

  /** Newer servers launch apps only with a flag that older ones refuse. */
  static open(server: DartServer): Promise<DartTools> {
    return DartTools.start(server, LIFECYCLE).catch(() => DartTools.start(server, []));
  }

  private static async start(server: DartServer, flags: string[]): Promise<DartTools> {
    const { dart, project, env, signal } = server;
    signal.throwIfAborted();
    const [{ Client }, { StdioClientTransport }] = await Promise.all([
      import('@modelcontextprotocol/client'),
      import('@modelcontextprotocol/client/stdio'),
    ]);
    const args = ['mcp-server', ...flags];
    const transport = new StdioClientTransport({ command: dart, args, env, cwd: project, stderr: 'pipe' });
    let said = '';
    transport.stderr?.on('data', (chunk) => (said = `${said}${String(chunk)}`.slice(0, 2000)));
    const client = new Client({ name: 'maestrosmith', version: VERSION });
    try {
      await client.connect(transport, { signal, timeout: CALL_TIMEOUT_MS });
      const { tools } = await client.listTools(undefined, { signal, timeout: CALL_TIMEOUT_MS });
      const known = tools.map(({ name, inputSchema }) => [name, (inputSchema.properties ?? {}) as Properties] as const);
      return new DartTools(client, server, new Map(known));
    } catch (error) {
      await transport.close();
      const why = said.trim().split('\n').slice(0, 2).join(' ') || rootCause(error);
      throw new Error(`"dart mcp-server" did not start (${why}). It needs Dart 3.9 or later`);
    }
  }

  async devices(): Promise<string[]> {
    return devicesSchema.parse((await this.call({ list_devices: {} })).data).devices.map(({ id }) => id);
  }

  async allowProject(): Promise<void> {
    const uri = pathToFileURL(this.server.project).href;
    if (this.tools.has('roots') || this.tools.has('add_roots'))
      await this.call({ roots: { command: 'add', uris: [uri] }, add_roots: { roots: [{ uri }] } });
  }

  get takesArguments(): boolean {
    return this.tools.get('launch_app')?.args !== undefined;
  }

  async launch(device: string, target: string, args: string[]): Promise<void> {
    const { project } = this.server;
    const properties = this.tools.get('launch_app') ?? {};
    const given = {
      root: /\bURI\b|file:/.test(properties.root?.description ?? '') ? pathToFileURL(project).href : project,
      device,
      target,
      ...(properties.args && { args }),
      ...(properties.timeout && { timeout: LAUNCH_TIMEOUT_MS }),
    };
    const { data } = await this.call({ launch_app: given }, LAUNCH_TIMEOUT_MS + CALL_TIMEOUT_MS);
    this.app = launchedSchema.safeParse(data).data;
  }

  /** A launch does not connect the server to the app's tooling daemon, so this has to follow it. */
  async connect(): Promise<void> {
    const uri = this.app?.dtdUri;
    if (uri === undefined)
      throw new Error('the app has no tooling daemon on this device. Choose another with --device');
    await this.call({ dtd: { command: 'connect', uri }, connect_dart_tooling_daemon: { uri } });
  }

  async drive(command: Record<string, string>): Promise<Reply> {
    const reply = await this.call({ flutter_driver_command: command, flutter_driver: command });
    // An error in the app arrives inside a successful reply.
    if (/"isError":\s*true/.test(reply.texts[0] ?? '')) throw new Error(reply.texts[0]);
    return reply;
  }

  /** The whole tree, as the summary can hide text. */
  async widgetTree(): Promise<string> {
    const forms = {
      widget_inspector: { command: 'get_widget_tree', summaryOnly: false },
      get_widget_tree: { summaryOnly: false },
    };
    return (await this.call(forms)).texts.join('');
  }

  async runtimeErrors(): Promise<string[]> {
    const { texts } = await this.call({ get_runtime_errors: {} });
    return texts.filter((text) => !/^(?:No runtime errors found\.|Found \d+ errors?(?:\(s\))?:)\s*$/.test(text));
  }

  /** The server kills its apps as it ends, so a failure to stop one loses nothing. */
  async close(): Promise<void> {
    const pid = this.app?.pid;
    if (pid !== undefined && this.tools.has('stop_app'))
      await this.client.callTool({ name: 'stop_app', arguments: { pid } }, { timeout: 10_000 }).catch(() => undefined);
    await this.client.close();
  }

  /** Calls the first of these tools that the server has. */
  private async call(forms: Record<string, Arguments>, timeout = CALL_TIMEOUT_MS): Promise<Reply> {
    const name = Object.keys(forms).find((each) => this.tools.has(each));
    if (name === undefined)
      throw new Error(`"dart mcp-server" has no tool ${Object.keys(forms)[0]}. Use the dart of a current Flutter SDK`);
    const appUri = this.tools.get(name)?.appUri && this.app?.appUri;
    const { content, isError, structuredContent } = await this.client.callTool(
      { name, arguments: { ...forms[name], ...(appUri && { appUri }) } },
      { signal: this.server.signal, timeout },
    );
    const texts = content.flatMap((item) => (item.type === 'text' ? item.text : []));
    if (isError) throw new Error(`${name} failed: ${texts.join(' ')}`);
    const [image] = content.flatMap((item) => (item.type === 'image' ? [Buffer.from(item.data, 'base64')] : []));
    return { texts, image, data: structuredContent };
  }
}
