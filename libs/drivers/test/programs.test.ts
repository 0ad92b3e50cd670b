import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { findProgram, type ProgramOptions, runProgram } from '../src/programs.ts';

const FOREVER = 'setInterval(() => {}, 1000);';
const node = (code: string, options: Partial<ProgramOptions> = {}, ...args: string[]) =>
  runProgram(process.execPath, ['-e', code, ...args], { env: {}, ...options });

function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A container may have nothing that reaps orphans.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

it('finds the first name that can be run, and passes over folders and plain files', () => {
  const folder = scratchFolder({ 'a/tool/x': '', 'b/tool': '', 'c/tool': '', 'a/other': '' });
  for (const file of ['c/tool', 'a/other']) chmodSync(path.join(folder, file), 0o755);
  const PATH = ['a', 'b', 'c'].map((name) => path.join(folder, name)).join(path.delimiter);
  expect(findProgram(['absent', 'tool', 'other'], { PATH })).toBe(path.join(folder, 'c/tool'));
  expect(findProgram([path.join(folder, 'a/other')], {})).toBe(path.join(folder, 'a/other'));
  expect(findProgram(['tool', 'node'], {})).toBeUndefined();
});

it('passes arguments as they are, and gives both outputs and the exit code', async () => {
  const result = await node('console.log(process.argv[1]); console.error("no"); process.exitCode = 3', {}, '$HOME; *');
  expect({ ...result, stdout: String(result.stdout) }).toEqual({ code: 3, stdout: '$HOME; *\n', stderr: 'no\n' });
});

it('gives a program its input, and does not mind one that reads none of it', async () => {
  expect(String((await node('process.stdin.pipe(process.stdout)', { input: 'a\nb' })).stdout)).toBe('a\nb');
  expect((await node('', { input: 'x'.repeat(1_000_000) })).code).toBe(0);
});

it('stops a program with the signal that it tidies up on', async () => {
  const control = new AbortController();
  const cwd = scratchFolder();
  const code = `process.on('SIGINT', () => process.exit(require('fs').writeFileSync('tidied', 'yes')));
    console.error('ready'); ${FOREVER}`;
  const onErrorLine = (): void => control.abort(new Error('cancelled'));
  const options = { cwd, signal: control.signal, stopSignal: 'SIGINT', graceMs: 60_000, onErrorLine } as const;
  await expect(node(code, options)).rejects.toThrow('cancelled');
  expect(readFileSync(path.join(cwd, 'tidied'), 'utf8')).toBe('yes');
});

it('stops a program that passes a limit, and names one that cannot start', async () => {
  await expect(node(FOREVER, { timeoutMs: 50 })).rejects.toMatchObject({ fault: 'timeout' });
  await expect(node(`console.log("x".repeat(99)); ${FOREVER}`, { maxBytes: 9 })).rejects.toMatchObject({
    fault: 'too-much-output',
  });
  await expect(runProgram(path.join(scratchFolder(), 'absent'), [], { env: {} })).rejects.toMatchObject({
    fault: 'not-started',
  });
});

it.each([undefined, 50])('ends its children on abort, even if it ignores SIGTERM (grace %s)', async (graceMs) => {
  const control = new AbortController();
  let pids: number[] = [];
  const code = `process.on('SIGTERM', () => {}); ${FOREVER}
    console.log(process.pid, require('child_process').spawn(process.execPath, ['-e', '${FOREVER}']).pid);`;
  const onLine = (line: string) => {
    pids = line.split(' ').map(Number);
    control.abort(new Error('cancelled'));
  };
  await expect(node(code, { signal: control.signal, graceMs, onLine })).rejects.toThrow('cancelled');
  await expect.poll(() => pids.map(isRunning), { timeout: 10_000 }).toEqual([false, false]);
});
