import path from 'node:path';
import { DriverError } from '@maestrosmith/runtime';
import { type Environment, findProgram, ProgramError, type ProgramOptions, runProgram } from '../programs.ts';
import type { ProgramResult } from '../programs.ts';

const TIMEOUT_MS = 60_000;
const CLEANUP_TIMEOUT_MS = 5000;
/** What adb says when it could not even pick the device. */
const UNREACHED =
  /^(?:adb|error): (?:error: )?(?:device (?:'.*' )?not found|device offline|device unauthorized|device still \w+|no devices|insufficient permissions|cannot connect to daemon).*/m;
const CUT_OFF = /^(?:adb|error): (?:error: )?(?:closed|protocol fault|connection reset).*/m;
/** The exit code of `adb shell` when the device goes away in the middle of a command. */
const DISCONNECTED = 255;
/** `am`, `pm` and `input` report many failures with exit code 0. */
const COMPLAINT = /^(?:Error(?! type)\b|Failure\b|Failed\b|Killed\b|Security exception|[\w.]+Exception\b.*:).*/m;

export interface AdbCall extends Pick<ProgramOptions, 'timeoutMs' | 'maxBytes' | 'onLine'> {
  /** The call is a whole input, so it may be repeated if it never reached the device. */
  input?: boolean;
}

export interface ShellResult {
  ok: boolean;
  /** Both streams, as old devices do not keep them apart. */
  output: string;
}

export function findAdb(env: Environment): string | undefined {
  const given = env.MAESTROSMITH_ADB?.trim();
  const sdks = [env.ANDROID_HOME, env.ANDROID_SDK_ROOT].flatMap((sdk) =>
    sdk ? path.join(sdk, 'platform-tools/adb') : [],
  );
  return findProgram(given ? [given] : ['adb', ...sdks], env);
}

export function complaintIn({ ok, output }: ShellResult): string | undefined {
  const complaint = COMPLAINT.exec(output)?.[0] ?? (ok ? undefined : output.trim().split('\n')[0] || 'no reason given');
  return complaint?.trim().replace(/\.$/, '').slice(0, 300);
}

/** The line to one device. */
export class Adb {
  readonly serial: string;
  private readonly program: string;
  private readonly env: Environment;
  private readonly signal: AbortSignal;

  constructor(program: string, serial: string, env: Environment, signal: AbortSignal) {
    this.program = program;
    this.serial = serial;
    this.env = env;
    this.signal = signal;
  }

  /** Rejects if adb or the device could not be reached. What the command itself did is left to the caller. */
  async run(args: string[], { input, ...limits }: AdbCall = {}, script?: string): Promise<ProgramResult> {
    const options = { env: this.env, signal: this.signal, timeoutMs: TIMEOUT_MS, ...limits, input: script };
    const result = await runProgram(this.program, ['-s', this.serial, ...args], options).catch((error: unknown) => {
      if (!(error instanceof ProgramError)) throw error;
      throw this.lost(error.message, input && error.fault === 'not-started');
    });
    if (result.code === 0) return result;
    const unreached = UNREACHED.exec(result.stderr)?.[0];
    const silent =
      result.code === undefined || (result.code === DISCONNECTED && !result.stderr && !result.stdout.length);
    const cause = unreached ?? CUT_OFF.exec(result.stderr)?.[0] ?? (silent ? 'the connection broke' : undefined);
    if (cause !== undefined) throw this.lost(cause, input && unreached !== undefined);
    return result;
  }

  /**
   * `line` is parsed by the device's shell: make it with `shellLine`. It may hold a secret, so it is adb's input and no
   * argument. Before Android 7, the end of the input does not end the shell.
   */
  async shell(line: string, call?: AdbCall): Promise<ShellResult> {
    const { code, stdout, stderr } = await this.run(['shell'], call, `${line}\nexit\n`);
    return { ok: code === 0, output: `${stdout.toString()}${stderr}`.replace(/\r+\n/g, '\n') };
  }

  /** Runs a line that has to work. `what` completes "Could not ...". */
  async must(what: string, line: string, advice: string, call?: AdbCall): Promise<string> {
    const result = await this.shell(line, call);
    const complaint = complaintIn(result);
    if (complaint !== undefined) throw this.refusal(what, complaint, advice);
    return result.output;
  }

  /** Binary output, which `shell` may alter. */
  async bytes(line: string, call?: AdbCall): Promise<Buffer> {
    return (await this.run(['exec-out', line], call)).stdout;
  }

  /** Takes back what we left on the device. Works after an abort, and never rejects. */
  async cleanUp(line: string): Promise<void> {
    const options = { env: this.env, timeoutMs: CLEANUP_TIMEOUT_MS };
    await runProgram(this.program, ['-s', this.serial, 'shell', line], options).catch(() => undefined);
  }

  refusal(what: string, cause: string, advice: string): DriverError {
    return new DriverError('refused', `Could not ${what} on ${this.serial}: ${cause}. ${advice}`);
  }

  private lost(cause: string, notSent = false): DriverError {
    return new DriverError(
      notSent ? 'not-sent' : 'device',
      `Lost ${this.serial}: ${cause.trim().replace(/\.$/, '')}. Check its cable or emulator, and that "adb devices" lists it.`,
    );
  }
}
