// Generates flows for journeys of public apps, and compares each tap with the one in the app's own flow.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { rulesEngine } from '@maestrosmith/claude';
import type { TestStep } from '@maestrosmith/contracts';
import { extractRegistry } from '@maestrosmith/dart';
import { parseFlow } from '@maestrosmith/flow';
import { generateFlow } from '@maestrosmith/generate';
import { Catalog, compileWhole, literalOf } from '@maestrosmith/registry';
import { checkoutOf, printTable } from '../apps.ts';

interface Tap {
  id?: string;
  text?: string;
}

interface AppCases {
  repo: string;
  commit: string;
  dartRoot: string;
  cases: { id: string; title: string; steps: (Omit<TestStep, 'expected'> & { expected?: string; taps?: Tap[] })[] }[];
}

const VERDICTS = [
  'same, by id',
  'same, by text',
  'unresolved',
  'text not shown',
  'wrong widget',
  'dropped',
  'extra',
] as const;
type Verdict = (typeof VERDICTS)[number];

function tapsIn(stepYaml: string): Tap[] {
  return parseFlow(`appId: app\n---\n${stepYaml}`)
    .allCommands.filter(({ name }) => /apOn$|PressOn$/.test(name))
    .map(({ args }) => ({ id: args.text('id'), text: args.text('text') }));
}

/** Either side may be a pattern. */
function agree(ours: string | undefined, theirs: string | undefined): boolean {
  if (ours === undefined || theirs === undefined) return false;
  const selects = (pattern: string, other: string): boolean =>
    compileWhole(pattern)?.(literalOf(other) ?? other) === true;
  return ours === theirs || selects(ours, theirs) || selects(theirs, ours);
}

function judge(ours: Tap | undefined, theirs: Tap | undefined, unresolved: boolean, catalog: Catalog): Verdict {
  if (!theirs) return 'extra';
  if (!ours) return unresolved ? 'unresolved' : 'dropped';
  if (ours.id === undefined) return agree(ours.text, theirs.text) ? 'same, by text' : 'text not shown';
  const captions = catalog.selectedBy(ours.id)?.flatMap(({ label, hint }) => [label, hint]) ?? [];
  const same =
    theirs.id === undefined ? captions.some((caption) => agree(caption, theirs.text)) : agree(ours.id, theirs.id);
  return same ? 'same, by id' : 'wrong widget';
}

async function verdictsFor({ dartRoot, cases }: AppCases, checkout: string): Promise<Verdict[]> {
  const catalog = new Catalog((await extractRegistry(path.join(checkout, dartRoot))).registry);
  const verdicts: Verdict[] = [];
  for (const testCase of cases) {
    const source = { ...testCase, steps: testCase.steps.map((step) => ({ expected: '', ...step })) };
    const { flow } = await generateFlow({ source, appId: 'app' }, rulesEngine(), { catalog });
    for (const [at, { order, action, taps = [] }] of testCase.steps.entries()) {
      const ours = tapsIn(flow.steps[at]?.yaml ?? '');
      const unresolved = flow.unresolved.some((step) => step.order === order);
      for (let tap = 0; tap < Math.max(ours.length, taps.length); tap++) {
        const verdict = judge(ours[tap], taps[tap], unresolved, catalog);
        if (process.argv.includes('--verbose') && !verdict.startsWith('same'))
          console.error(verdict, JSON.stringify([action, ours[tap], taps[tap]]));
        verdicts.push(verdict);
      }
    }
  }
  return verdicts;
}

const folder = new URL('cases/', import.meta.url);
const results: [string, Verdict[]][] = [];
for (const file of readdirSync(folder)) {
  const app = JSON.parse(readFileSync(new URL(file, folder), 'utf8')) as AppCases;
  const checkout = checkoutOf(app);
  if (checkout) results.push([app.repo, await verdictsFor(app, checkout)]);
}
results.push(['All', results.flatMap(([, verdicts]) => verdicts)]);
printTable(
  ['App', 'taps', ...VERDICTS],
  results.map(([name, verdicts]) => [
    name,
    verdicts.filter((verdict) => verdict !== 'extra').length,
    ...VERDICTS.map((wanted) => verdicts.filter((verdict) => verdict === wanted).length),
  ]),
);
