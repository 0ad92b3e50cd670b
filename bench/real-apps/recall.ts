// How many of the ids that public apps' own flows use are in the extracted registry.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { extractRegistry } from '@maestrosmith/dart';
import { Catalog } from '@maestrosmith/registry';
import { checkoutOf, printTable } from '../apps.ts';

const lists = process.argv[3];
if (!lists) throw new Error('Give the folder of the apps, and then the folder with apps.tsv and ids/.');
const linesOf = (name: string): string[] => readFileSync(path.join(lists, name), 'utf8').trim().split('\n');

const rows: (string | number)[][] = [];
for (const [repo = '', commit = '', , dartRoot = ''] of linesOf('apps.tsv')
  .slice(1)
  .map((line) => line.split('\t'))) {
  const checkout = checkoutOf({ repo, commit });
  if (!checkout) continue;
  const { registry } = await extractRegistry(path.join(checkout, dartRoot));
  const catalog = new Catalog(registry);
  const found = linesOf(`ids/${repo.replace('/', '+')}.txt`).map((id) => catalog.withId(id));
  const exact = found.filter((widgets) => widgets.some(({ pattern }) => pattern === undefined)).length;
  const missed = found.filter((widgets) => widgets.length === 0).length;
  rows.push([repo, found.length, exact, found.length - exact - missed, missed, registry.widgetCount]);
}
printTable(['App', 'Listed ids', 'Found', 'By a pattern', 'Missed', 'Widgets extracted'], rows);
