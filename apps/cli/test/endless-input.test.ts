import { execFileSync, spawn } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { readInput } from '@maestrosmith/project';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

describe.skipIf(process.platform === 'win32')('a size limit', () => {
  function pipeOf(bytes: number): string {
    const pipe = `${scratchFolder()}/pipe`;
    execFileSync('mkfifo', [pipe]);
    spawn('dd', ['if=/dev/zero', `of=${pipe}`, `bs=${bytes}`, 'count=1'], { stdio: 'ignore' });
    return pipe;
  }

  it('holds for a pipe, to the byte', () => {
    expect(readInput(pipeOf(200_000), 200_000)).toHaveLength(200_000);
    expect(() => readInput(pipeOf(200_001), 200_000)).toThrow('is over');
  });

  it.each([
    ['case file', ['cases', '/dev/zero']],
    ['flow', ['validate', '/dev/zero']],
    ['flow to edit', ['edit', '/dev/zero', 'Add a screenshot at the end']],
    ['registry', ['validate', '@/flow.yaml', '--registry', '/dev/zero']],
    ['sub-flow', ['validate', '@/caller.yaml']],
    ['config', ['validate', '@/workspace']],
    ['settings file', ['validate', '@/project/flow.yaml']],
  ])('holds for a device as the %s', async (_what, args) => {
    const flow = 'appId: a\n---\n- launchApp\n';
    const caller = `${flow}- runFlow: endless.yaml\n`;
    const files = { 'flow.yaml': flow, 'caller.yaml': caller, 'workspace/flow.yaml': flow, 'project/flow.yaml': flow };
    const folder = scratchFolder(files);
    for (const name of ['endless.yaml', 'workspace/config.yaml', 'project/maestrosmith.json'])
      symlinkSync('/dev/zero', `${folder}/${name}`);
    const { status, out, err } = await cli(folder, args);
    expect(status).not.toBe(0);
    expect(out + err).toMatch(/\bover \d|too (?:long|large)/);
  });
});
