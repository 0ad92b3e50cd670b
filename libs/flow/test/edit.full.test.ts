import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { sharedData } from '@maestrosmith/testing/shared-data';
import { describe, expect, it } from 'vitest';
import { type Command, validateFlow } from '../src/index.ts';
import { expectSplice, NEW_COMMANDS, OPERATIONS } from './splice.ts';

const realFlows = sharedData('real-flows');

describe.skipIf(!realFlows)('splicing public flows', () => {
  it('holds for a command of each', () => {
    const folder = realFlows ?? '';
    const flows = readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.ya?ml$/.test(file))
      .map((file) => validateFlow(readFileSync(join(folder, file), 'utf8')))
      .filter(({ valid, flow }) => valid && flow.commands.length > 0);
    expect(flows.length).toBeGreaterThan(100);
    for (const [at, { flow }] of flows.entries()) {
      const command = flow.allCommands[at % flow.allCommands.length] as Command;
      for (const operation of OPERATIONS)
        expectSplice(flow, command, operation, NEW_COMMANDS[at % NEW_COMMANDS.length] ?? 'back');
    }
  });
});
