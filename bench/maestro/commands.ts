// Runs small flows under our runner and under the real Maestro, and compares the verdicts. Arguments name groups of trials.
import Fastify from 'fastify';
import { runHere, runThere } from '../../tools/maestro/runners.ts';
import { printTable } from '../apps.ts';
import { type Trial, TRIALS } from './trials.ts';

const PAGE = { width: 800, height: 600 };

const wanted = process.argv.slice(2);
const unknown = wanted.find((group) => !(group in TRIALS));
if (unknown) throw new Error(`There is no group "${unknown}". Name some of: ${Object.keys(TRIALS).join(', ')}.`);
const groups = Object.entries(TRIALS).filter(([group]) => wanted.length === 0 || wanted.includes(group));
const trials = groups.flatMap(([, each]) => each);

const site = Fastify({ forceCloseConnections: true });
for (const [at, { page }] of trials.entries())
  site.get(`/${at}`, (_request, reply) => reply.type('text/html; charset=utf-8').send(`<!doctype html>${page}`));
const origin = await site.listen({ host: '127.0.0.1', port: 0 });

function flowOf({ header, commands }: Trial, at: number): string {
  const list = ['launchApp: { clearState: true }', ...commands].map((command) => `- ${command}`);
  const url = `${origin}/${at}`;
  return [`url: ${url}`, header ?? '', '---', ...list].join('\n').replaceAll('${PAGE}', url);
}

const flows = trials.map(flowOf);
const here = await runHere(flows, PAGE);
const there = await runThere(flows, PAGE);
await site.close();

const judged = trials.map((trial, at) => {
  const agree = here[at]?.passed === there[at]?.passed;
  const expected = there[at]?.passed === !trial.fails && agree === !trial.differs;
  if (!expected)
    console.error(
      `Unexpected: ${trial.name}\n  here: ${here[at]?.error ?? 'passed'}\n  there: ${there[at]?.error ?? 'passed'}`,
    );
  return { trial, kind: expected ? (agree ? 'same' : 'listed') : 'unexpected' };
});
printTable(
  ['Trials', 'Same verdict', 'Differ on purpose', 'Unexpected'],
  groups.map(([group, own]) => [
    group,
    ...['same', 'listed', 'unexpected'].map(
      (kind) => judged.filter((each) => each.kind === kind && own.includes(each.trial)).length,
    ),
  ]),
);
process.exitCode = judged.some(({ kind }) => kind === 'unexpected') ? 1 : 0;
