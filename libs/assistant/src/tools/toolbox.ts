import { generate, listTests, searchRegistry, validate } from './authoring.ts';
import type { Answer, Call } from './call.ts';
import { LookAround } from './look-around.ts';
import type { Machine } from './machine.ts';
import { diagnose, heal, run } from './running.ts';
import type { Arguments, ToolName } from './table.ts';

export { wrongCall } from './call.ts';
export type * from './machine.ts';

type Handler<Name extends ToolName> = (args: Arguments<Name>, call: Call) => Promise<Answer>;

/** Every tool of the table, at work on one machine. */
export class Toolbox {
  private readonly machine: Machine;
  private readonly live: LookAround;
  private readonly handlers: { [Name in ToolName]: Handler<Name> };
  private readonly closing = new AbortController();
  private lastOnApp: Promise<unknown> = Promise.resolve();

  constructor(machine: Machine) {
    this.machine = machine;
    const live = (this.live = new LookAround(machine));
    const alone = (call: Call, work: () => Promise<Answer>): Promise<Answer> =>
      this.inTurn(call, () => live.makeWay().then(work));
    this.handlers = {
      list_tests: async (args) => listTests(machine, args),
      list_devices: async () => ({ result: { devices: await machine.devices() } }),
      search_registry: (args) => searchRegistry(machine, args),
      generate: (args, call) => generate(machine, args, call),
      validate: (args) => validate(machine, args),
      run: (args, call) => alone(call, () => run(machine, args, call)),
      diagnose: (args, call) => alone(call, () => diagnose(machine, args, call)),
      heal: (args, call) => alone(call, () => heal(machine, args, call)),
      inspect_screen: (args, call) => this.inTurn(call, () => live.inspect(args, call)),
      press: (args, call) => this.inTurn(call, () => live.press(args, call)),
      type_text: (args, call) => this.inTurn(call, () => live.type(args, call)),
      close_app: (_args, call) => this.inTurn(call, async () => ({ result: { closed: await live.close() } })),
    };
  }

  /** The caller has checked `args` against the tool's schema. */
  perform(name: ToolName, args: unknown, call: Call): Promise<Answer> {
    const signal = AbortSignal.any([call.signal, this.closing.signal]);
    return this.handlers[name](args as never, { ...call, signal });
  }

  /** Waits for the call in hand, which may have a trial fix to take back. */
  async close(): Promise<void> {
    this.closing.abort();
    await this.lastOnApp;
    await this.live.close().finally(() => this.machine.close());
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
