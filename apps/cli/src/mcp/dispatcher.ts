import type { McpOptions } from '../commands/mcp.ts';
import type { Terminal } from '../terminal.ts';
import { generate, listTests, searchRegistry, validate } from './authoring.ts';
import { heal } from './healing.ts';
import { LiveSession } from './live-session.ts';
import { McpContext } from './mcp-context.ts';
import { diagnose, run } from './running.ts';
import type { Answer, Arguments, Call, ToolName } from './tools.ts';

type Handler<Name extends ToolName> = (args: Arguments<Name>, call: Call) => Promise<Answer>;

/** Gives each tool its code. */
export class Dispatcher {
  private readonly mcp: McpContext;
  private readonly live: LiveSession;
  private readonly handlers: { [Name in ToolName]: Handler<Name> };
  private readonly closing = new AbortController();
  private lastOnApp: Promise<unknown> = Promise.resolve();

  constructor(folder: string, options: McpOptions, terminal: Terminal) {
    const mcp = (this.mcp = new McpContext(folder, options, terminal));
    const live = (this.live = new LiveSession(mcp));
    const alone = (call: Call, work: () => Promise<Answer>): Promise<Answer> =>
      this.inTurn(call, () => live.makeWay().then(work));
    this.handlers = {
      list_tests: async (args) => listTests(mcp, args),
      list_devices: async () => ({ result: { devices: await mcp.runner.devices() } }),
      search_registry: (args) => searchRegistry(mcp, args),
      generate: (args, call) => generate(mcp, args, call),
      validate: (args) => validate(mcp, args),
      run: (args, call) => alone(call, () => run(mcp, args, call)),
      diagnose: (args, call) => alone(call, () => diagnose(mcp, args, call)),
      heal: (args, call) => alone(call, () => heal(mcp, args, call)),
      inspect_screen: (args, call) => this.inTurn(call, () => live.inspect(args, call)),
      press: (args, call) => this.inTurn(call, () => live.press(args, call)),
      type_text: (args, call) => this.inTurn(call, () => live.type(args, call)),
      close_app: (_args, call) => this.inTurn(call, async () => ({ result: { closed: await live.close() } })),
    };
  }

  /** The SDK has checked `args` against the tool's schema. */
  perform(name: ToolName, args: unknown, call: Call): Promise<Answer> {
    const signal = AbortSignal.any([call.signal, this.closing.signal]);
    return this.handlers[name](args as never, { ...call, signal });
  }

  /** Waits for the call in hand, which may have a trial fix to take back. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.lastOnApp;
    await this.live.close().finally(() => this.mcp.runner.close());
  }

  /** Clients send calls side by side, and an app takes one at a time. */
  private inTurn({ signal }: Call, work: () => Promise<Answer>): Promise<Answer> {
    const turn = this.lastOnApp.then(() => {
      signal.throwIfAborted();
      return work();
    });
    this.lastOnApp = turn.catch(() => {});
    return turn;
  }
}
