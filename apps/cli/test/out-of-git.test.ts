import { execFileSync } from 'node:child_process';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { RunFolder } from '../src/runs/run-folder.ts';
import { keptSecret } from '../src/serve/data-folder.ts';

function addable(cwd: string): string[] {
  execFileSync('git', ['init', '--quiet'], { cwd });
  return execFileSync('git', ['ls-files', '--others', '--exclude-standard'], { cwd }).toString().trim().split('\n');
}

it.each([
  ['a new folder', 'data', {}, ['a.yaml']],
  ['the folder of an earlier release', '.maestrosmith', { '.maestrosmith/runs/1/a.png': '' }, ['a.yaml']],
  ["a folder with the user's files", '.', { '.gitignore': 'build', build: '' }, ['.gitignore', 'a.yaml']],
])("keeps serve's token and key out of git in %s", (_what, dataDir, files, expected) => {
  const folder = scratchFolder({ 'a.yaml': '', ...files });
  for (const name of ['token', 'encryption-key']) keptSecret(`${folder}/${dataDir}/${name}`);
  expect(addable(folder)).toEqual(expected);
});

it("keeps artifacts out of git, and leaves a folder with the user's files alone", async () => {
  const folder = scratchFolder({ '.maestrosmith/runs/old/a.png': '', 'docs/page.md': '' });
  for (const out of ['.maestrosmith/runs/new', 'out', 'docs'])
    await new RunFolder(`${folder}/${out}`).saveArtifact('b.png', new Uint8Array());
  expect(addable(folder)).toEqual(['docs/b.png', 'docs/page.md']);
});
