import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

// Each was written by that commit: four cases verified on an app, and then one flow edited and its case changed.
describe.each(['66c9fe6', '4978246'])('a workspace of commit %s', (commit) => {
  function opened() {
    const folder = scratchFolder();
    cpSync(new URL(`fixtures/workspace-${commit}`, import.meta.url), folder, { recursive: true });
    const text = (name: string) => readFileSync(`${folder}/${name}`, 'utf8');
    return {
      folder,
      text,
      flows: () => readdirSync(folder).flatMap((name) => (name.includes('.yaml') ? [[name, text(name)]] : [])),
      generate: (...flags: string[]) =>
        cli(folder, ['generate', '@/cases.json', '--app-id', 'todo', '--out', '@', '--json', ...flags]),
    };
  }

  it('opens whole, changes no flow, and still has its conflict', async () => {
    const { folder, flows, generate } = opened();
    const before = flows();
    for (const _run of [1, 2]) {
      const { status, json } = await generate();
      expect({ status, conflicts: json.conflicts }).toEqual({ status: 1, conflicts: [`${folder}/empty_state.yaml`] });
      expect(json.flows).toMatchObject([
        { name: 'empty_state.yaml', standing: 'edited' },
        { name: 'add_a_task.yaml', standing: 'verified', verdict: 'verified' },
        { name: 'the_title.yaml', standing: 'verified' },
        { name: 'the_title_2.yaml', standing: 'verified' },
      ]);
      expect(flows().filter(([name]) => !name?.endsWith('.new'))).toEqual(
        before.filter(([name]) => !name?.endsWith('.new')),
      );
    }
    rmSync(`${folder}/empty_state.yaml.new`);
    expect((await generate()).status).toBe(0);
  });

  it('takes a line that a stopped run added for a result, and not for what the file holds', async () => {
    const { folder, text, generate } = opened();
    const ledger = '.maestrosmith-suite.jsonl';
    const made = JSON.parse(
      text(ledger)
        .split('\n')
        .find((line) => line.includes('"id:2"')) ?? '',
    );
    const flow = { ...made.flow, yaml: 'appId: todo\n---\n- back\n', verdict: 'draft', verified: false, steps: [] };
    appendFileSync(`${folder}/${ledger}`, `{"format":1}\n${JSON.stringify({ ...made, flow })}\n`);
    const proved = text('add_a_task.yaml');
    expect((await generate()).json.flows[1].standing).toBe('verified');
    expect(text('add_a_task.yaml')).toBe(proved);
  });
});
