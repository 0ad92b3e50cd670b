// How the time and the memory of an edit of many places grow with the flow.
import { editFlow, rulesEditor } from '@maestrosmith/edit';
import { printTable } from './apps.ts';

const SIZES = [800, 3200];
const INSTRUCTIONS = [
  'Add a screenshot after each tap',
  'Add a wait before each tap',
  'Retry all taps',
  'Make all taps optional',
  'Remove all assertions',
  'Change Saved to Stored',
];

function flowOf(taps: number): string {
  const steps = Array.from({ length: taps }, (_step, at) => `- tapOn: Item ${at}\n- assertVisible: Saved\n`);
  return `appId: a.b\n---\n- launchApp\n${steps.join('')}`;
}

async function processorMs(instruction: string, taps: number): Promise<string> {
  const before = process.cpuUsage();
  const { edit } = await editFlow({ yaml: flowOf(taps), instruction }, rulesEditor());
  const { user, system } = process.cpuUsage(before);
  if (edit.changes.length !== taps) throw new Error(`"${instruction}" made ${edit.changes.length} changes.`);
  return `${Math.round((user + system) / 1000)} ms`;
}

for (const instruction of INSTRUCTIONS) await processorMs(instruction, 200);
const rows: string[][] = [];
for (const instruction of INSTRUCTIONS) {
  const times: string[] = [];
  for (const taps of SIZES) times.push(await processorMs(instruction, taps));
  rows.push([instruction, ...times]);
}
printTable(['Instruction', ...SIZES.map((taps) => `${taps} taps`)], rows);
console.log(`Peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`);
