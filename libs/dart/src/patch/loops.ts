import { textOf } from '../source/declarations.ts';
import type { Program } from '../source/program.ts';
import { type Call, type Expression, isCallback, lastName } from '../syntax/ast.ts';
import { child, childrenOf, type Node } from '../syntax/tree.ts';
import type { Tracer } from '../trace/tracer.ts';
import { withReach } from '../trace/tracing.ts';
import { type Tree, treeAt } from './syntax.ts';

/** A `for`, or a callback that a list runs for each item, with its variables. */
interface Loop {
  tree: Tree;
  node: Node;
  index?: string;
  item?: string;
}

const STEPS_PER_ITEM = 2000;

function ofFor(tree: Tree, node: Node): Loop {
  const head = tree.text(child(node, 'for_loop_parts') ?? node);
  const [, counter] = /^\(\s*(?:int|var) ([\w$]+) =/.exec(head) ?? [];
  const [, position] = /\(\s*(?:int )?([\w$]+),[^()]*\) in [^]*\.indexed\s*\)$/.exec(head) ?? [];
  const [, item, source = ''] = /([\w$]+) in ([^]*)\)$/.exec(head) ?? [];
  return { tree, node, index: counter ?? position ?? keyOf(item, source), item };
}

function keyOf(entry: string | undefined, source: string): string | undefined {
  return entry !== undefined && /\.asMap\(\)\s*\.entries\s*$/.test(source) ? `${entry}.key` : undefined;
}

function ofCallback(tree: Tree, node: Node, call: Call, under: string | undefined): Loop | undefined {
  const [first, second] = childrenOf(child(node, 'formal_parameter_list'), 'formal_parameter').map((parameter) =>
    tree.text(child(parameter, 'identifier') ?? parameter),
  );
  const method = lastName(call.callee);
  if (method === 'SliverChildBuilderDelegate' || (under === 'itemBuilder' && second))
    return {
      tree,
      node,
      index: /^(?:i|idx|\w*[iI]ndex|pos\w*)$/.test(second ?? '') ? second : undefined,
      item: second,
    };
  if (under !== undefined || call.callee.kind !== 'get') return undefined;
  if (method === 'generate' || method === 'mapIndexed') return { tree, node, index: first };
  const source = textOf(call.callee.target ?? call);
  return /^(?:map|expand|forEach)$/.test(method ?? '')
    ? { tree, node, index: keyOf(first, source), item: first }
    : undefined;
}

/** The loops of its own function that make a widget again and again, from the outermost in. */
export function loopsAround(program: Program, call: Call): Loop[] {
  const tree = treeAt(program, call);
  const loops: (Loop | undefined)[] = [];
  for (const node of tree?.at(call.end - 1) ?? []) {
    if (!tree || node.type === 'lambda_expression') break;
    const isInBody = (child(node, 'for_loop_parts')?.end ?? Infinity) <= call.start;
    if (isInBody) loops.unshift(ofFor(tree, node));
    if (node.type !== 'function_expression') continue;
    const argument = tree.operand(node).parent;
    const host = tree.callTaking(argument);
    const under = host?.args.find(({ start }) => start === argument.start)?.name;
    if (isCallback(under)) break;
    loops.unshift(host && ofCallback(tree, node, host, under));
  }
  return loops.filter((loop) => loop !== undefined);
}

/** Whether a name means the loop's variable all through the loop. */
function isPlain({ tree, node }: Loop, name: string): boolean {
  return /^[A-Za-z]\w*$/.test(name) && tree.binders(node, name).length <= 1;
}

function readsOf({ tree, node }: Loop, name: string): Expression[] {
  const calls = (tree.declaration.parsed?.calls ?? []).filter(
    ({ start, end }) => start > node.start && end <= node.end,
  );
  const found = calls.flatMap(({ args, callee }) => [callee, ...args.map(({ value }) => value)]);
  for (const expression of found) {
    if (expression.kind === 'string') found.push(...expression.holes);
    if (expression.kind === 'get' && expression.target) found.push(expression.target);
    if (expression.kind === 'operation') found.push(...expression.operands);
  }
  return found.filter((expression) => expression.kind === 'name' && expression.name === name);
}

function distinction(tracer: Tracer, loop: Loop): string | undefined {
  const { tree, node, index, item } = loop;
  if (index !== undefined) return isPlain(loop, index.replace('.key', '')) ? index : undefined;
  if (item === undefined || !isPlain(loop, item)) return undefined;
  const [read] = readsOf(loop, item);
  const values = read
    ? tracer.within(STEPS_PER_ITEM, () => withReach(tracer, 1, () => tracer.evaluate(read, undefined, undefined)))
        .answer
    : [];
  const printsWell = values.every(({ value }) =>
    value.kind === 'unknown'
      ? /^(?:String|int)$/.test(value.type ?? '') || tracer.program.typeNamed(value.type, tree.file)?.kind === 'enum'
      : value.kind === 'string' || value.kind === 'constant' || (value.kind === 'instance' && value.case),
  );
  if (values.length > 0 && printsWell) return item;
  // The loop's own `item.id` shows that the item has one, unless a test had first to narrow its type.
  const code = tree.text(node);
  const isNarrowed = new RegExp(`\\b${item}\\s*(?:[!=]= null|is\\b|case\\b|[?!]\\.)|switch \\(${item}\\)`).test(code);
  const hasId = readsOf(loop, item).some(({ file, end }) => /^\.id\b(?!\()/.test(file.source.slice(end, end + 4)));
  return hasId && !isNarrowed ? `${item}.id` : undefined;
}

/** What an identifier must end in to differ from one round to the next, as Dart interpolation. */
export function roundOf(tracer: Tracer, call: Call): { suffix: string; isShared: boolean } {
  const parts = loopsAround(tracer.program, call).map((loop) => distinction(tracer, loop));
  const suffix = parts.map((part) => (part === undefined ? '' : `_\${${part}}`)).join('');
  return { suffix, isShared: parts.includes(undefined) };
}
