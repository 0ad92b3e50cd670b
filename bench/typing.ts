// Adds two tasks to a public to-do app, again and again with every core busy, and counts the runs that lose text.
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { Runner } from '@maestrosmith/drivers';
import { memoryTree } from '@maestrosmith/flow';
import { printTable } from './apps.ts';
import { median } from './timing.ts';

const [build, count = '100'] = process.argv.slice(2);
const runs = Number(count);
if (!build || !Number.isInteger(runs) || runs < 1)
  throw new Error('Give the web build of Aishu-2006/Todo_flutter: npm run bench:typing BUILD [RUNS]');

const TASKS = ['Buy milk', 'Walk the dog'];
const commands = [
  'launchApp',
  ...TASKS.flatMap((task) => ['tapOn: Add a new task...', `inputText: ${task}`, 'pressKey: Enter']),
  ...TASKS.map((task) => `assertVisible: ${task}`),
];
const tree = memoryTree({ 'tasks.yaml': `appId: todo\n---\n${commands.map((command) => `- ${command}\n`).join('')}` });
const typingSteps = commands.flatMap((command, at) => (command.startsWith('inputText') ? at : []));

const spinners = Array.from({ length: availableParallelism() }, () => new Worker('for (;;);', { eval: true }));
const runner = new Runner({ env: process.env, allowed: 'any' });
const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };
const typingMs: number[] = [];
let passed = 0;
try {
  for (let run = 1; run <= runs; run++) {
    const request = { tree, paths: ['/tasks.yaml'], root: '/', url: build, viewport: { width: 480, height: 860 } };
    const [flow] = (await runner.run(request, control)).flows;
    if (flow?.status !== 'passed') {
      console.error(`Run ${run}: ${flow?.error}`);
      continue;
    }
    passed++;
    typingMs.push(typingSteps.reduce((sum, at) => sum + (flow.steps[at]?.durationMs ?? NaN), 0));
  }
} finally {
  await Promise.all([runner.close(), ...spinners.map((spinner) => spinner.terminate())]);
}
printTable(['Runs', 'Both texts arrived', 'Median ms to type both'], [[runs, passed, Math.round(median(typingMs))]]);
process.exitCode = passed === runs ? 0 : 1;
