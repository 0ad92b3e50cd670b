import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { chatPrompt, PRINCIPLES, roomPrompt, skillText, TOOLS } from '@maestrosmith/assistant';
import { validateFlow } from '@maestrosmith/flow';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { parse } from 'yaml';
import { stamped } from '../src/skill/stamp.ts';
import { cli } from './cli.ts';

const FILE = '.claude/skills/maestrosmith/SKILL.md';
const ROOM = '../../../deploy/soliplex/rooms/test-runner';

const flagsIn = (text: string): string[] => text.match(/(?<![\w-])--?[a-z][a-z-]*/g) ?? [];

it('follows the Agent Skills format', async () => {
  const { text } = (await cli('', ['skill', 'show', '--json'])).json;
  const [, head, body] = /^---\n([^]*?)\n---\n([^]*)$/.exec(text)!;
  expect(parse(head!)).toEqual({
    name: FILE.split('/').at(-2),
    description: expect.stringMatching(/^.{1,1024}$/),
    compatibility: expect.stringMatching(/^.{1,500}$/),
    metadata: { digest: expect.any(String) },
  });
  expect(body!.split('\n').length).toBeLessThan(500);
  expect(validateFlow(/```yaml\n([^]*?)```/.exec(body!)![1]!).errors).toEqual([]);
});

it('names only commands and flags that exist', async () => {
  const calls = [...skillText().matchAll(/(?:^|`)maestrosmith ([a-z]+)([^`\n]*)/gm)];
  expect(new Set(calls.map(([, command]) => command)).size).toBeGreaterThan(9);
  const known: string[] = [];
  for (const [call, command, rest] of calls) {
    const { out } = await cli('', [command!, '--help']);
    expect(out, call).toContain(`Usage: maestrosmith ${command} `);
    expect(flagsIn(out), call).toEqual(expect.arrayContaining(flagsIn(rest!)));
    known.push(...flagsIn(out));
  }
  expect(known).toEqual(expect.arrayContaining(flagsIn(skillText())));
});

it("shares its rules with the chat and the room, whose prompt names the server's tools", async () => {
  for (const text of [skillText(), chatPrompt(), roomPrompt()]) expect(text).toContain(PRINCIPLES);
  for (const name of Object.keys(TOOLS)) expect(roomPrompt()).toContain(`\`${name}\``);
  await expect(roomPrompt()).toMatchFileSnapshot(`${ROOM}/prompt.txt`);
  const room = parse(readFileSync(new URL(`${ROOM}/room_config.yaml`, import.meta.url), 'utf8'));
  expect(room).toMatchObject({ id: 'test-runner', agent: { system_prompt: './prompt.txt' } });
  // Soliplex refuses a toolset with any key that it does not know.
  expect(room.mcp_client_toolsets).toEqual({
    maestrosmith: { kind: 'stdio', command: 'maestrosmith', args: ['mcp', 'env:FLUTTER_PROJECT'] },
  });
});

it('installs and updates itself, and keeps what a user changed', async () => {
  const folder = scratchFolder();
  const file = `${folder}/${FILE}`;
  const install = async (...flags: string[]) => {
    const { status, json } = await cli(folder, ['skill', 'install', '@', '--json', ...flags]);
    return [status, json.status];
  };
  expect([await install(), await install()]).toEqual([
    [0, 'installed'],
    [0, 'current'],
  ]);
  writeFileSync(file, stamped('---\nname: maestrosmith\n---\nAn older text.\n').replaceAll('\n', '\r\n'));
  expect(await install()).toEqual([0, 'updated']);
  appendFileSync(file, 'Our own rule.\n');
  expect([await install(), readFileSync(file, 'utf8')]).toEqual([
    [1, 'kept'],
    expect.stringContaining('Our own rule.'),
  ]);
  expect(await install('--force')).toEqual([0, 'replaced']);
  expect(readFileSync(`${file}.bak`, 'utf8')).toBe(`${readFileSync(file, 'utf8')}Our own rule.\n`);
  expect((await cli(folder, ['skill', 'install', '@/absent'])).status).toBe(2);
});
