import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { validateFlow } from '@maestrosmith/flow';
import { sharedData } from '@maestrosmith/testing/shared-data';
import { describe, expect, it } from 'vitest';
import { editFlow } from '../src/edit.ts';
import { rulesEditor } from '../src/rules-editor.ts';
import { CATALOG } from './catalog.ts';

const realFlows = sharedData('real-flows');

describe.skipIf(!realFlows)('editing public flows', () => {
  it.each([
    'Add a screenshot after the last tap',
    'Add a wait before the first tap',
    'Add a comment "why" above the first tap',
    'Add tag nightly-2',
    'Duplicate the last step',
  ])('only adds lines for "%s"', async (instruction) => {
    const folder = realFlows ?? '';
    let edited = 0;
    for (const file of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /\.ya?ml$/.test(name),
    )) {
      const source = readFileSync(join(folder, file), 'utf8');
      if (!validateFlow(source).valid) continue;
      const { yaml } = (await editFlow({ yaml: source, instruction }, rulesEditor(), { catalog: CATALOG })).edit;
      const lines = yaml.split(/\r?\n/);
      let at = -1;
      const changed = source
        .split(/\r?\n/)
        .filter((line) => !/^tags: *\[/.test(line) && (at = lines.indexOf(line, at + 1)) < 0);
      expect([...changed, ...validateFlow(yaml).errors], file).toEqual([]);
      if (yaml !== source) edited++;
    }
    expect(edited).toBeGreaterThan(100);
  });
});
