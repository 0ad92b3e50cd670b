import { type DumpNode, printDump } from '@maestrosmith/testing/uiautomator';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { readDump } from '../src/android/dump.ts';

// Every dump here is synthetic.
const SIZE = { width: 400, height: 800 };
const SEEDED = { seed: 20_260, numRuns: 300 };
const node = (attributes: Record<string, string>, ...children: DumpNode[]): DumpNode => ({
  attributes: { bounds: '[0,0][100,100]', ...attributes },
  children,
});
const nodesOf = (...roots: DumpNode[]) => readDump(printDump(roots), SIZE)!.nodes;
const flatten = (roots: DumpNode[], depth = 0): [DumpNode, number][] =>
  roots.flatMap((root) => [[root, depth] as [DumpNode, number], ...flatten(root.children, depth + 1)]);

const TRAPS = ['&#10;', '&amp;', '</hierarchy>', '<!--', ']]>', '\n', '\r', '\t', ' ', '"', "'", '007', '1e3', 'true'];
const anyText = fc.string({ unit: fc.oneof(fc.constantFrom(...TRAPS), fc.string({ unit: 'grapheme', maxLength: 2 })) });
const treesWith = (bounds: fc.Arbitrary<string>) =>
  fc.letrec<{ trees: DumpNode[]; tree: DumpNode }>((tie) => ({
    trees: fc.oneof({ maxDepth: 4 }, fc.constant([]), fc.array(tie('tree'), { minLength: 1, maxLength: 3 })),
    tree: fc.record({
      attributes: fc.record({ text: anyText, 'content-desc': anyText, 'resource-id': anyText, hint: anyText, bounds }),
      children: tie('trees'),
    }),
  })).trees;
const onScreen = treesWith(fc.constant('[0,0][10,10]'));

it('gives back every text and the shape of any tree', () => {
  const property = fc.property(onScreen, (roots) => {
    const nodes = nodesOf(...roots);
    const depthOf = (index: number): number => (index < 0 ? -1 : depthOf(nodes[index]!.parent) + 1);
    expect(
      nodes.map(({ text = '', label = '', id = '', hint = '' }, at) => [text, label, id, hint, depthOf(at)]),
    ).toEqual(
      flatten(roots).map(([{ attributes: a }, depth]) => [a.text, a['content-desc'], a['resource-id'], a.hint, depth]),
    );
  });
  fc.assert(property, SEEDED);
});

it('keeps any bounds inside the screen, and no leaf that hardly shows', () => {
  const edge = fc.integer({ min: -900, max: 1800 });
  const bounds = fc.oneof(
    fc.tuple(edge, edge, edge, edge).map(([a, b, c, d]) => `[${a},${b}][${c},${d}]`),
    anyText,
  );
  const property = fc.property(treesWith(bounds), (roots) => {
    const nodes = nodesOf(...roots);
    for (const [at, { box, shown = 1 }] of nodes.entries()) {
      expect(Math.min(...Object.values(box), 400 - box.x - box.width, 800 - box.y - box.height)).toBeGreaterThanOrEqual(
        0,
      );
      expect(shown >= 0.1 || nodes[at + 1]?.parent === at).toBe(true);
    }
  });
  fc.assert(property, SEEDED);
});

it('never reads a dump that was cut off', () => {
  const property = fc.property(onScreen, fc.nat(), (roots, cut) => {
    const xml = printDump(roots);
    expect(readDump(xml.slice(0, cut % xml.length), SIZE)).toBeUndefined();
  });
  fc.assert(property, SEEDED);
});

it('drops a node with under 10% on screen, unless a child stays', () => {
  const nodes = nodesOf(
    node({ text: 'nine', bounds: '[0,791][100,891]' }),
    node({ text: 'ten', bounds: '[0,790][100,890]' }),
    node({ text: 'holder', bounds: '[0,0][0,0]' }, node({ text: 'child' })),
    node({ text: 'huge', bounds: '[-5000,-5000][5000,5000]' }),
  );
  expect(nodes.map(({ text, shown }) => [text, shown])).toEqual([
    ['ten', 0.1],
    ['holder', 0],
    ['child', undefined],
    ['huge', undefined],
  ]);
  expect(nodes[0]?.box).toEqual({ x: 0, y: 790, width: 100, height: 10 });
});

it('tells roles, passwords and the parts of the system', () => {
  const classes = ['RadioButton', 'ImageButton', 'SeekBar', 'ProgressBar', 'ImageView', 'TextView'];
  const roles = nodesOf(...classes.map((name) => node({ class: `android.widget.${name}` }))).map(({ role }) => role);
  expect(roles).toEqual(['toggle', 'button', 'slider', 'progress', 'image', undefined]);
  const nodes = nodesOf(
    node({ class: 'android.widget.EditText', password: 'true' }),
    node({ class: 'android.widget.Button', checkable: 'true', 'content-desc': 'A\nTab 1 of 2' }),
    node({ class: 'android.widget.Button', 'content-desc': 'A\nTab 1 of 2' }),
    node({ 'resource-id': 'com.android.systemui:id/status_bar' }, node({ text: '9:41' })),
    node({ package: 'com.google.android.inputmethod.latin' }),
    node({ package: 'com.android.systemui', text: 'Use fingerprint' }),
  );
  expect(nodes.slice(0, 3)).toMatchObject([{ role: 'field', secure: true }, { role: 'toggle' }, { role: 'tab' }]);
  expect(nodes.map(({ system }) => Number(system ?? 0)).join('')).toBe('0001110');
});

it('reads a deep tree, surrogate entities, and XML with text around it', () => {
  const deep = Array.from({ length: 300 }).reduce<DumpNode>((child) => node({}, child), node({ text: 'EMOJI' }));
  const xml = printDump([deep]).replace('EMOJI', '&#55357;&#56832;&#x1F600;');
  expect(readDump(`\uFEFF${xml}UI hierchary dumped to: /dev/tty\n`, SIZE)?.nodes[300]?.text).toBe('😀😀');
});
