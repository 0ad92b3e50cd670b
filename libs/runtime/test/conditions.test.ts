import { runInNewContext } from 'node:vm';
import { FakeDevice } from '@maestrosmith/testing/fake-device';
import { describe, expect, it } from 'vitest';

function run(commands: string) {
  const device = new FakeDevice();
  device.host.openSandbox = () => ({ evaluate: async (source) => String(runInNewContext(source)), async close() {} });
  return device.run(commands);
}

describe('a condition that Maestro takes for text', () => {
  it.each([
    ["${'$7' == '$' + 9}", 'assertion'],
    ["${'$9' == '$' + 9}", undefined],
    ['${1 > 2}\n', 'assertion'],
    ['${1} == ${2}', 'invalid_flow'],
    ['1 == 2', 'invalid_flow'],
    ['true', undefined],
  ])('in assertTrue %j ends in %s', async (condition, kind) => {
    expect((await run(`- assertTrue: ${JSON.stringify(condition)}`)).failure?.kind).toBe(kind);
  });

  it('stays true in a "when", with a warning', async () => {
    const { steps, warnings } = await run('- runFlow: {when: {true: "${1} == 2"}, commands: [back]}');
    expect(steps.map(({ command }) => command)).toEqual(['runFlow', 'back']);
    expect(warnings).toEqual([expect.stringContaining('always true')]);
  });

  it('is refused in a selector, where it would always be absent', async () => {
    expect((await run(`- assertNotVisible: "\${'$' + 9}"`)).failure?.kind).toBe('invalid_flow');
  });
});
