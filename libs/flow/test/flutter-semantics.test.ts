import { expect, test } from 'vitest';
import { parseFlow, printCommands, SEMANTICS_ARGUMENTS, toPlainCommand, withoutSemanticsScript } from '../src/index.ts';

test('the script that turns semantics on is printed as lines, and read back unchanged', () => {
  const launch = { launchApp: { clearState: true, arguments: SEMANTICS_ARGUMENTS } };
  const lines = printCommands([launch]);
  const { commands, findings } = parseFlow(['url: http://localhost/', '---', ...lines].join('\n'));
  expect(lines).toContain('      ? |-');
  expect(findings).toEqual([]);
  expect(commands.map((command) => toPlainCommand(command))).toEqual([launch]);
});

test('a description of the launch names the argument, and leaves its script out', () => {
  const described = `Launch app (launch arguments: {${Object.keys(SEMANTICS_ARGUMENTS).join()}=on})`;
  expect(withoutSemanticsScript(described)).toBe('Launch app (launch arguments: {flutterSemantics=on})');
});
