import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { type ProgramCall, standInProgram } from './stand-in-program.ts';

const ESCAPES: Record<string, string | undefined> = { n: '\n', r: '\r' };

/** One run of the stand-in `maestro test`, with the ways in which the real one reports. */
export class MaestroRun {
  readonly call: ProgramCall;
  /** With those of an `@file` in its place. */
  readonly args: string[];
  readonly flowFile: string;

  constructor(call: ProgramCall) {
    this.call = call;
    this.args = call.args.flatMap((arg) => {
      if (!arg.startsWith('@')) return arg;
      const quoted = readFileSync(arg.slice(1), 'utf8').matchAll(/"((?:[^"\\\r\n]|\\.)*)"/g);
      return [...quoted].map(([, text = '']) => text.replace(/\\(.)/g, (_all, char: string) => ESCAPES[char] ?? char));
    });
    this.flowFile = this.args.at(-1) ?? '';
  }

  options(name: string): string[] {
    return this.args.flatMap((arg) => (arg.startsWith(`${name}=`) ? arg.slice(name.length + 1) : []));
  }

  /** Reaches the console only with `--verbose`, in the pattern that the environment gives. */
  log(logger: string, message: string): void {
    if (this.args[0] !== '--verbose') return;
    const line = (this.call.env.MAESTRO_CLI_LOG_PATTERN_CONSOLE ?? '[ INFO] %m%n')
      .replace('%c{1}', logger)
      .replace(/(?:%ex\{0\})?%n/, '\n')
      .replace(/%enc\{%m\}\{JSON\}|%m/, (field) => (field === '%m' ? message : JSON.stringify(message).slice(1, -1)));
    this.call.print(line);
  }

  /** Each is a description and a state, such as `Press back RUNNING`. */
  steps(...lines: string[]): void {
    for (const line of lines) this.log('CliConsoleListener', line);
  }

  /** Writes a file into the flow's folder of artifacts. */
  keep(name: string, content: Uint8Array | object): void {
    const file = path.join(this.options('--debug-output')[0] ?? '', path.parse(this.flowFile).name, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content instanceof Uint8Array ? content : JSON.stringify(content));
  }

  /** Writes the JUnit report, and gives the exit code. */
  report(failure?: string): number {
    const text = failure?.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
    const status =
      text === undefined ? 'status="SUCCESS"/>' : `status="ERROR">\n<failure>${text}</failure>\n</testcase>`;
    const suite = `<testsuite name="Test Suite" tests="1">\n<testcase id="flow" name="flow" time="1.0" ${status}\n</testsuite>`;
    writeFileSync(
      this.options('--output')[0] ?? '',
      `<?xml version='1.0' encoding='UTF-8'?>\n<testsuites>\n${suite}\n</testsuites>\n`,
    );
    return text === undefined ? 0 : 1;
  }
}

/** The value for `MAESTROSMITH_MAESTRO_CLI`. It interprets no flow: `script` says what happens, and gives the exit code. */
export function standInMaestro(script: (run: MaestroRun) => Promise<number> | number): Promise<string> {
  return standInProgram('maestro', async (call) => script(new MaestroRun(call)));
}
