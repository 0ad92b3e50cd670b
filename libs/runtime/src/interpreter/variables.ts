import { expand, expressionsIn, type Fields, type Platform } from '@maestrosmith/flow';
import type { FlowLog } from '../flow-log.ts';
import type { Sandbox } from '../host.ts';

const GLOBALS = new Set(['output', 'maestro', 'http', 'json', 'relativePoint', 'faker']);

/** A flow's variables, and the JavaScript that reads them. */
export class Variables {
  copiedText?: string;
  private values: Record<string, string> = {};
  private readonly sandbox: Sandbox;
  private readonly log: FlowLog;
  private readonly platform: Platform;

  constructor(sandbox: Sandbox, log: FlowLog, platform: Platform) {
    this.sandbox = sandbox;
    this.log = log;
    this.platform = platform;
  }

  define(values: Record<string, string>): void {
    this.log.secrets.learn(values);
    const usable = Object.entries(values).filter(([name]) => !GLOBALS.has(name));
    this.values = { ...this.values, ...Object.fromEntries(usable) };
  }

  /** A map is expanded as a whole, so an entry sees outer values and not its siblings. */
  async expandMap(map: Fields | undefined): Promise<Record<string, string>> {
    const entries: [string, string][] = [];
    for (const name of map?.byName.keys() ?? []) entries.push([name, await this.expand(map?.text(name) ?? '')]);
    return Object.fromEntries(entries);
  }

  /** Does some work with more variables, which are gone afterwards. */
  async scoped<Result>(env: Fields | undefined, work: () => Promise<Result>): Promise<Result> {
    const outer = this.values;
    try {
      this.define(await this.expandMap(env));
      return await work();
    } finally {
      this.values = outer;
    }
  }

  async expand(text: string): Promise<string> {
    if (!text.includes('${')) return text;
    const results: string[] = [];
    for (const source of expressionsIn(text).map((each) => each.trim())) {
      if (source === '') continue;
      // Most expressions are a variable's name, which needs no sandbox to be started.
      const known = /^[A-Za-z_]\w*$/.test(source) && Object.hasOwn(this.values, source);
      const result = known ? (this.values[source] ?? '') : await this.evaluate(source);
      if (/^[\w.]+$/.test(source) && this.log.secrets.isSecretName(source)) this.log.secrets.add(result);
      results.push(result);
    }
    return expand(text, () => results.shift() ?? '');
  }

  evaluate(source: string, name?: string): Promise<string> {
    const { values: variables, platform, copiedText, log } = this;
    const scope = { variables, platform, copiedText, log: (line: string) => log.print(line) };
    return log.spend('scripts', () => this.sandbox.evaluate(source, scope, name));
  }
}
