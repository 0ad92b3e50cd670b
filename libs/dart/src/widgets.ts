import type { Widget } from '@maestrosmith/registry';
import type { Node } from 'web-tree-sitter';
import { literalParts } from './strings.ts';

const KINDS: [RegExp, string][] = [
  [/Field$|Input$/, 'field'],
  [/Switch|Checkbox|Radio/, 'toggle'],
  [/^Tab$|Destination$/, 'tab'],
  [/Button$|^InkWell$|^GestureDetector$|^Tappable|Tile$|Chip$/, 'button'],
];

function literalOf(node: Node | null | undefined): string | undefined {
  if (node?.type !== 'string_literal' || node.nextNamedSibling) return undefined;
  return node.descendantsOfType('template_substitution').length > 0 ? undefined : literalParts(node.text, [])[0];
}

function calleeOf(list: Node): string {
  const call = list.parent;
  if (call?.type !== 'argument_part')
    return call?.descendantsOfType('type_identifier', call.startPosition, list.startPosition).at(-1)?.text ?? '';
  const before = call.parent?.previousNamedSibling;
  const name = before?.text.replace(/^\./, '') ?? '';
  return /^[A-Z]/.test(name) ? name : (before?.previousNamedSibling?.text ?? name);
}

function namedLiteral(list: Node, names: RegExp): string | undefined {
  const named = list.descendantsOfType('named_argument').filter((node) => names.test(node.firstNamedChild?.text ?? ''));
  return named.map((node) => literalOf(node.namedChild(1))).find((text) => text !== undefined);
}

function describe(list: Node): Pick<Widget, 'kind' | 'label' | 'hint'> {
  const calls = list.descendantsOfType('arguments');
  const kind = calls.map((call) => KINDS.find(([name]) => name.test(calleeOf(call)))?.[1]).find(Boolean);
  const text = calls.find((call) => calleeOf(call) === 'Text')?.firstNamedChild?.firstNamedChild;
  return {
    kind,
    label: namedLiteral(list, /^(?:label|labelText|text|tooltip):$/) ?? literalOf(text),
    hint: namedLiteral(list, /^hintText:$/),
  };
}

function closest(node: Node, test: (ancestor: Node) => boolean): Node | undefined {
  for (let at = node.parent; at; at = at.parent) if (test(at)) return at;
  return undefined;
}

/** The literal `identifier:` of each `Semantics`, and every literal `eventName:`. */
export function widgetsIn(root: Node, file: string): Widget[] {
  return root.descendantsOfType('named_argument').flatMap((argument): Widget[] => {
    const name = argument.firstNamedChild?.text;
    const list = argument.parent;
    if (!list || (name !== 'eventName:' && (name !== 'identifier:' || calleeOf(list) !== 'Semantics'))) return [];
    const eventName = literalOf(argument.namedChild(1));
    if (!eventName) return [];
    const owner = /Event|Analytics/.test(calleeOf(list))
      ? (closest(list, ({ type }) => type === 'arguments') ?? list)
      : list;
    const screen = closest(list, ({ type }) => type === 'class_definition')
      ?.childForFieldName('name')
      ?.text.replace(/^_|State$/g, '');
    return [{ eventName, file, line: argument.startPosition.row + 1, ...describe(owner), screen }];
  });
}
