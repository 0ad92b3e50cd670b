// Races the runner on Dart DevTools against the real Maestro, maestro-runner and a bare Playwright script, in alternating runs.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { findChromium, Runner } from '@maestrosmith/drivers';
import { memoryTree, printCommands, SEMANTICS_ARGUMENTS } from '@maestrosmith/flow';
import type { FlowOptions } from '@maestrosmith/runtime';
import { serveDevTools } from '@maestrosmith/testing/devtools';
import { chromium } from 'playwright-core';
import { install } from '../tools/maestro/install.ts';
import { runThere } from '../tools/maestro/runners.ts';
import { printTable } from './apps.ts';
import { leaveTheNetwork, runPeer, SEMANTICS_ON } from './peer.ts';
import { median } from './timing.ts';

const [sdk, peer, rounds = '7'] = process.argv.slice(2);
const executablePath = findChromium(process.env);
if (!sdk || !peer || !executablePath)
  throw new Error('With Chromium installed: npm run bench:race DART_SDK MAESTRO_RUNNER [ROUNDS]');

// Maestro's jars are fetched while there is still a network.
install();
leaveTheNetwork();

const TABS = [
  ['Performance', 'Open a performance data file'],
  ['CPU Profiler', 'Open a CPU profile'],
  ['Network', 'Open a network data file'],
] as const;
const STEPS = Array.from({ length: 20 }, (_, at) => TABS[at % TABS.length] ?? TABS[0]);
/** The launch, and the wait for the first screen. */
const OPENING_COMMANDS = 2;

const site = await serveDevTools(sdk, SEMANTICS_ON);
const flowAfter = (launch: string): string => `url: ${site.url}
---
${launch}
- extendedWaitUntil:
    visible: "No client connection"
    timeout: 30000
${STEPS.map(([tab, text]) => `- tapOn: "${tab}"\n- assertVisible: "${text}.*"`).join('\n')}
`;
const flow = flowAfter('- launchApp');

async function maestro(): Promise<number> {
  // Without this argument it cannot see a tab's name.
  const launch = printCommands([{ launchApp: { arguments: SEMANTICS_ARGUMENTS } }]).join('\n');
  const [result] = await runThere([flowAfter(launch)], { width: 1280, height: 800 });
  if (!result?.passed) throw new Error(result?.error);
  return (result.commandsMs ?? []).slice(OPENING_COMMANDS).reduce((sum, ms) => sum + ms, 0);
}

async function ours(lostTaps: FlowOptions['lostTaps']): Promise<number> {
  const runner = new Runner({ env: process.env, allowed: 'any' });
  const control = { signal: new AbortController().signal, emit() {}, async saveArtifact() {} };
  const { flows } = await runner.run(
    { tree: memoryTree({ 'tabs.yaml': flow }), paths: ['/tabs.yaml'], root: '/', lostTaps },
    control,
  );
  await runner.close();
  const [first, last] = [flows[0]?.steps[OPENING_COMMANDS], flows[0]?.steps.at(-1)];
  if (flows[0]?.status !== 'passed' || !first || !last) throw new Error(flows[0]?.error);
  return last.startMs + last.durationMs - first.startMs;
}

async function maestroRunner(): Promise<number> {
  const home = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
  writeFileSync(path.join(home, 'tabs.yaml'), flow);
  await runPeer(`${peer}`, home, { width: 1280, height: 800 }, ['tabs.yaml']);
  const report = readFileSync(path.join(home, 'out/flows/flow-000.json'), 'utf8');
  rmSync(home, { recursive: true, force: true });
  const { commands } = JSON.parse(report) as { commands: { duration: number }[] };
  return commands.slice(-2 * STEPS.length).reduce((sum, { duration }) => sum + duration, 0);
}

/** The least that does the job: it checks nothing before a click. */
async function bare(): Promise<number> {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' });
  const shown = (text: string): Promise<unknown> =>
    page.waitForFunction((wanted) => {
      const host = document.querySelector('flt-semantics-host');
      return host?.textContent?.includes(wanted) || host?.querySelector(`[aria-label*="${wanted}"]`) ? true : false;
    }, text);
  await page.goto(site.url);
  await shown('No client connection');
  const start = performance.now();
  for (const [tab, text] of STEPS) {
    const box = await page.evaluate(
      (name) => document.querySelector(`[role=tab][aria-label="${name}"]`)?.getBoundingClientRect().toJSON(),
      tab,
    );
    await page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    await shown(text);
  }
  const taken = performance.now() - start;
  await browser.close();
  return taken;
}

const contenders = [
  { name: 'maestro-runner', run: maestroRunner },
  { name: 'A bare Playwright script', run: bare },
  { name: 'MaestroSmith', run: () => ours('repeat') },
  { name: 'MaestroSmith, lost-tap detection off', run: () => ours('ignore') },
  { name: 'Maestro', run: maestro },
].map((contender) => ({ ...contender, perStep: [] as number[] }));
for (let round = 0; round < Number(rounds); round++)
  for (const { run, perStep } of round % 2 === 0 ? contenders : contenders.toReversed())
    perStep.push((await run()) / STEPS.length);
site.close();

const medians = contenders.map(({ perStep }) => median(perStep));
const [ofPeer = NaN, , detecting = NaN, blind = NaN, ofMaestro = NaN] = medians;
printTable(
  ['Runner', 'ms a step', 'Range', 'Faster than maestro-runner', 'Faster than Maestro'],
  contenders.map(({ name, perStep }) => [
    name,
    median(perStep).toFixed(0),
    `${Math.min(...perStep).toFixed(0)} to ${Math.max(...perStep).toFixed(0)}`,
    `${(ofPeer / median(perStep)).toFixed(2)}x`,
    `${(ofMaestro / median(perStep)).toFixed(1)}x`,
  ]),
);
console.log(`Lost-tap detection costs ${(100 * (detecting / blind - 1)).toFixed(1)}%.`);
