// Races whole suites on real apps, from the command's start to its exit, against maestro-runner and the real Maestro.
import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs, promisify } from 'node:util';
import { MAESTRO_MIN_WIDTH } from '@maestrosmith/drivers';
import { printCommands, SEMANTICS_ARGUMENTS } from '@maestrosmith/flow';
import { parse, stringify } from 'yaml';
import { serveBuild } from '../../tools/maestro/changed-apps.ts';
import { install } from '../../tools/maestro/install.ts';
import { runThere } from '../../tools/maestro/runners.ts';
import { printTable } from '../apps.ts';
import { leaveTheNetwork, runPeer, SEMANTICS_ON } from '../peer.ts';
import { median } from '../timing.ts';

const USAGE = `Usage: npm run bench:suite -- BUILDS MAESTRO_RUNNER [--rounds N] [--app NAME] [--maestro]
BUILDS/NAME is the web build of an app in bench/suite/flows. --maestro also times the real Maestro, once.`;
const FLOWS = path.join(import.meta.dirname, 'flows');
const CLI = path.join(import.meta.dirname, '../../bin/maestrosmith.js');
const PAGE = { width: MAESTRO_MIN_WIDTH, height: 860 };
const LAUNCH = stringify([{ launchApp: { clearState: true } }]);

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    rounds: { type: 'string', default: '3' },
    app: { type: 'string', multiple: true },
    maestro: { type: 'boolean', default: false },
  },
});
const [builds, peer] = positionals;
if (builds === undefined || peer === undefined) {
  console.error(USAGE);
  process.exit(2);
}
// Maestro's jars are fetched while there is still a network.
if (flags.maestro) install();
leaveTheNetwork();

/** Each flow of an app's file is a name, and the commands that follow a launch with a clean state. */
function flowsOf(app: string, url: string, launch: string): string[] {
  const flows = parse(readFileSync(path.join(FLOWS, `${app}.yaml`), 'utf8')) as Record<string, unknown[]>;
  return Object.entries(flows).map(([name, steps]) => `${stringify({ url, name })}---\n${launch}${stringify(steps)}`);
}

async function secondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

async function maestro(app: string, url: string): Promise<void> {
  // Without this argument it cannot see a button's name.
  const launch = printCommands([{ launchApp: { clearState: true, arguments: SEMANTICS_ARGUMENTS } }]).join('\n');
  const failed = (await runThere(flowsOf(app, url, `${launch}\n`), PAGE)).filter(({ passed }) => !passed);
  for (const { error } of failed) console.error(`${app}: under Maestro: ${error}`);
}

function ours(home: string, args: string[]): Promise<unknown> {
  const command = [CLI, 'run', 'flows', '--screen-size', `${PAGE.width}x${PAGE.height}`, ...args];
  return promisify(execFile)(process.execPath, command, { cwd: home });
}

const cores = `${availableParallelism()}`;
const contenders = {
  peer: (home: string) => runPeer(peer, home, PAGE, ['flows']),
  ours: (home: string) => ours(home, []),
  oursAlone: (home: string) => ours(home, ['--parallel', '1']),
  peerSideBySide: (home: string) => runPeer(peer, home, PAGE, ['--parallel', cores, 'flows']),
};
type Times = Record<keyof typeof contenders, number[]>;

/** Every run starts in a new folder, so that none profits from what an earlier one left. */
async function timeIn(work: string, flows: string[], run: (home: string) => Promise<unknown>): Promise<number> {
  const home = mkdtempSync(path.join(work, 'run-'));
  mkdirSync(path.join(home, 'flows'));
  for (const [at, flow] of flows.entries()) writeFileSync(path.join(home, 'flows', `${at + 1}.yaml`), flow);
  return secondsOf(() => run(home));
}

async function race(app: string, build: string): Promise<string[]> {
  const work = mkdtempSync(path.join(tmpdir(), 'maestrosmith-bench-'));
  const [folder, page] = [path.join(work, 'web'), path.join(work, 'web/index.html')];
  cpSync(build, folder, { recursive: true });
  writeFileSync(page, readFileSync(page, 'utf8').replace('</body>', `${SEMANTICS_ON}</body>`));
  const site = await serveBuild({ folder, script: 'main.dart.js' });
  const flows = flowsOf(app, `${site.origin}/`, LAUNCH);
  const times: Times = { peer: [], ours: [], oursAlone: [], peerSideBySide: [] };
  const names = Object.keys(times) as (keyof Times)[];
  for (let round = 0; round < Number(flags.rounds); round++)
    for (const name of round % 2 === 0 ? names : names.toReversed())
      times[name].push(await timeIn(work, flows, contenders[name]));
  const ofMaestro = flags.maestro ? `${(await secondsOf(() => maestro(app, `${site.origin}/`))).toFixed(0)} s` : '';
  await site.close();
  rmSync(work, { recursive: true });
  console.error(
    app,
    JSON.stringify(times, (_key, value: unknown) => (typeof value === 'number' ? +value.toFixed(1) : value)),
  );
  const versus = (theirs: number[], mine: number[]): string =>
    `${(median(theirs) / median(mine)).toFixed(2)}x (${median(mine).toFixed(1)} s, ${median(theirs).toFixed(1)} s)`;
  const { peer: alone, peerSideBySide } = times;
  return [
    app,
    versus(alone, times.ours),
    versus(alone, times.oursAlone),
    versus(peerSideBySide, times.ours),
    ofMaestro,
  ];
}

const rows: string[][] = [];
for (const app of flags.app ?? readdirSync(FLOWS).map((file) => path.parse(file).name))
  rows.push(await race(app, path.join(builds, app)));
printTable(['App', 'Default settings', 'One at a time', `${cores} at a time`, 'Maestro'], rows);
