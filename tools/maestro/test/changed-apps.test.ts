import { expect, it } from 'vitest';
import { changeAgainst, givenChange, literalsIn } from '../changed-apps.ts';

const SCRIPT = `Saved("Saved", 'Saved', "Saved all"); show("Total: " + n, "Pay (now)", "Tea\\n2 left", /"/)`;

function changed(...commands: string[]): string | undefined {
  const yaml = ['url: http://localhost/', '---', ...commands.map((command) => `- ${command}`)].join('\n');
  return changeAgainst(yaml, literalsIn(SCRIPT))?.apply(SCRIPT);
}

it('misspells the last text that is only asserted, in the strings that are that text and nowhere else', () => {
  expect(changed('assertVisible: Pay', 'assertVisible: Saved', 'tapOn: Tea', 'assertVisible: Tea')).toBe(
    SCRIPT.replace(`"Saved", 'Saved'`, '"Savex", "Savex"'),
  );
});

it.each([
  ['Total: 12', '"Totax: "'],
  [String.raw`Pay \(now\)`, '"Pay (nox)"'],
  [String.raw`Tea\n?2 left.*`, String.raw`"Tea\n2 lefx"`],
])('finds the wording of %s', (pattern, wording) => {
  expect(changed(`assertVisible: '${pattern}'`)).toContain(wording);
});

it('has no change for a text that was typed in, or is asserted to be absent', () => {
  expect(changed('assertVisible: Buy milk', 'assertNotVisible: Saved')).toBeUndefined();
});

it('refuses a given change that would change nothing', () => {
  expect(givenChange('703=>730').apply('w*703')).toBe('w*730');
  expect(() => givenChange('703=>730').apply('w*704')).toThrow('does not hold "703"');
});
