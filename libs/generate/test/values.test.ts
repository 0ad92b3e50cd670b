import { accessTo, caseWith } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import { expect, it } from 'vitest';
import { generateFlow, rulesPlanner } from '../src/index.ts';

async function verdictOf(step: string, draw: () => Widget[], launch = async () => {}) {
  const device = new FakeDevice();
  device.draw = draw;
  Object.assign(device.driver, { launch });
  const input = { source: caseWith(step), appId: 'app' };
  return (await generateFlow(input, rulesPlanner(), { app: accessTo(device) })).flow.verdict;
}

it.each([
  ['Week\n12\n24\n3\nRuns\n7\nLaps', 'Runs is 3 and Laps is 7', 'verified'],
  ['Week\n12\n24\n3\nRuns\n7\nLaps', 'Runs is 7', 'mismatch'],
  ['Runs\n3\nLaps\n7', 'Runs is 3 and Laps is 7', 'verified'],
  ['Runs\n3\nLaps\n7', 'Laps is 3', 'mismatch'],
  ['Week\n3\nRuns\n7\nLaps', 'Runs is 7', 'unproven'],
  ['Runs\n3\nLaps', 'Laps is 3', 'unproven'],
])('gives each number of the card %j to its own caption: %s is %s', async (card, claim, verdict) => {
  expect(await verdictOf(`Open the app => ${claim}`, () => [label(card, { y: 50, height: 300 })])).toBe(verdict);
});

it.each([
  ['Check Laps => Laps shows 7', 'verified'],
  ['Check Laps => Laps shows 3', 'mismatch'],
])('reads a number above its caption: %s is %s', async (step, verdict) => {
  const tile = (value: string, caption: string, x: number) => [
    label(value, { x, y: 100, width: 80, height: 20 }),
    label(caption, { x, y: 120, width: 80, height: 14 }),
  ];
  const draw = () => [label('Today', { role: 'heading', y: 0 }), ...tile('3', 'Runs', 0), ...tile('7', 'Laps', 100)];
  expect(await verdictOf(step, draw)).toBe(verdict);
});

it.each([
  ['Select "Large" for Size => Size shows "Large"', 'verified'],
  ['Open the Size dropdown and pick Large => The Size field displays Large', 'verified'],
  ['Select "Large" for Size => Colour shows "Large"', 'mismatch'],
])('takes the button under a caption for its dropdown: %s is %s', async (step, verdict) => {
  let chosen: Record<string, string> = {};
  let open = '';
  const choose = (option: string) => () => {
    chosen[open] = option;
    open = '';
  };
  const chooser = (caption: string, y: number) => [
    label(caption, { y, width: 60, height: 20 }),
    button(chosen[caption] ?? `Pick a ${caption}`, { y: y + 35, onTap: () => void (open = caption) }),
  ];
  const draw = () =>
    open
      ? ['Small', 'Large'].map((option, at) => button(option, { y: 200 + 50 * at, onTap: choose(option) }))
      : [...chooser('Size', 100), ...chooser('Colour', 250)];
  expect(await verdictOf(step, draw, async () => void (chosen = {}))).toBe(verdict);
});
