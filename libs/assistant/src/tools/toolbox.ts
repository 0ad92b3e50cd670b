import { AppInHand } from './app-in-hand.ts';
import { generate, listTests, searchRegistry, validate } from './authoring.ts';
import type { Answer, Call } from './call.ts';
import { listCases } from './cases.ts';
import type { Machine } from './machine.ts';
import { diagnose, heal, run } from './running.ts';
import type { Arguments, ToolName } from './table.ts';

export { wrongCall } from './call.ts';
export type * from './machine.ts';

type Handler<Name extends ToolName> = (args: Arguments<Name>, call: Call) => Promise<Answer>;

/** Every tool of the table, at work on one machine. */
export class Toolbox {
  private readonly machine: Machine;
  private readonly live: AppInHand;
  private readonly handlers: { [Name in ToolName]: Handler<Name> };
  private readonly closing = new AbortController();
  private lastOnApp: Promise<unknown> = Promise.resolve();

  constructor(machine: Machine) {
    this.machine = machine;
    const live = (this.live = new AppInHand(machine));
    const alone = (call: Call, work: () => Promise<Answer>): Promise<Answer> =>
      this.inTurn(call, () => live.makeWay().then(work));
    const onCase: AppInHand['onCase'] = (call, work) => this.inTurn(call, () => live.onCase(call, work));
    this.handlers = {
      list_tests: async (args) => listTests(machine, args),
      list_cases: async (args) => listCases(machine, args),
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
      gesture: (args, call) => this.inTurn(call, () => live.gesture(args, call)),
      verify_case: (args, call) => this.inTurn(call, () => live.verify(args, call)),
      check: (args, call) => onCase(call, (open) => open.check(args)),
      go_on: (args, call) => onCase(call, (open) => open.goOn(args)),
      undo: (_args, call) => onCase(call, (open) => open.undo()),
      teach_step: (args, call) => onCase(call, (open) => open.teach(args)),
      save_flow: (args, call) => this.inTurn(call, () => live.save(args, call)),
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
