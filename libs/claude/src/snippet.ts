import { matchesAnyText } from '@maestrosmith/edit';
import {
  applyEdits,
  escapeExpressions,
  type Flow,
  isConstantCondition,
  parseFlow,
  type PlainCommand,
  quote,
  type StringUse,
  toPlainCommand,
  validateFlow,
} from '@maestrosmith/flow';
import { idsIn, isRegistryId } from '@maestrosmith/generate';
import { type Catalog, escapeRegex, literalOf } from '@maestrosmith/registry';

export interface SnippetRules {
  catalog?: Catalog;
  /** What the user wrote. A `${NAME}` in it is the user's text, not a variable of the model's. */
  userText: string;
  /** The flow being edited. Its strings may be copied as they stand. */
  existing?: Flow;
}

export interface Snippet {
  commands: PlainCommand[];
  problems: string[];
}

const HEADER = 'appId: app\n---\n';
const LOCATING_KEY = /^(?:id|text|css|point|below|above|leftOf|rightOf|childOf|contains\w+)$/;
const VARIABLE = /(\$\{(?:[A-Z][A-Z0-9_]*|output\.\w+|maestro\.copiedText)\})/;

/** Escapes all but the variables. In a test case, a `${NAME}` that the user wrote is text. */
function escapeAround(text: string, escape: (literal: string) => string, { userText, existing }: SnippetRules): string {
  const isVariable = (part: string, at: number): boolean =>
    at % 2 === 1 && (existing !== undefined || !userText.includes(part));
  return text
    .split(VARIABLE)
    .map((part, at) => (isVariable(part, at) ? part : escape(part)))
    .join('');
}

function asMaestroNeeds({ node, spec }: StringUse, rules: SnippetRules): string {
  const { catalog, userText, existing } = rules;
  // The source text, not what Maestro would make of it: 0071 stays 0071.
  const { text } = node;
  const copied = existing?.strings.find((use) => use.node.text === text && use.spec.means === spec.means);
  if (copied) return copied.value;
  if (spec.means === 'idPattern') {
    if (catalog?.registry.widgets.some(({ pattern }) => pattern === text)) return text;
    const id = [text, literalOf(text) ?? text].find((spelling) => catalog?.withId(spelling).length) ?? text;
    return escapeRegex(catalog?.withId(id).find(({ pattern }) => !pattern)?.eventName ?? id);
  }
  if (!spec.expands || spec.means === 'condition' || spec.means === 'script') return text;
  if (spec.means !== 'textPattern') return escapeAround(text, escapeExpressions, rules);
  const [, lead = '', middle = text, trail = ''] =
    userText.includes(text) && !existing ? [] : (/^(\.\*)?(.*?)(\.\*)?$/s.exec(text) ?? []);
  // A model escapes out of habit, though told not to. Escaped twice, the text would never match.
  const literal = userText.includes(middle) ? middle : middle.replace(/\\([$.*+?()[\]{}|^])/g, '$1');
  return lead + escapeAround(literal, escapeRegex, rules) + trail;
}

function idBreaches(flow: Flow, { catalog, existing }: SnippetRules): string[] {
  const had = new Set(existing ? idsIn(existing) : []);
  return idsIn(flow)
    .filter((id) => !had.has(id) && !isRegistryId(id, catalog))
    .map((id) => {
      const near = catalog?.closestId(literalOf(id) ?? id);
      return `The id "${literalOf(id) ?? id}" is not in the registry.${near ? ` The nearest is "${near}".` : ''} Use a listed id, or the visible text.`;
    });
}

/** Valid Maestro that the model may not write: guesses, and commands that could never fail. */
function breaches(flow: Flow, rules: SnippetRules): string[] {
  const { existing, userText } = rules;
  const known = new Set(existing?.strings.map(({ value }) => value));
  const mayBeOptional =
    existing !== undefined &&
    /\boptional|\bif\b/i.test(userText + (existing.source.includes('optional') ? ' optional' : ''));
  const problems = idBreaches(flow, rules);
  for (const { name, spec } of flow.allCommands) if (spec.avoid) problems.push(`${name} may not be used.`);
  const options = [...flow.allCommands.map(({ args }) => args), ...flow.selectors.map(({ selector }) => selector)];
  if (!mayBeOptional && options.some((fields) => fields.get('optional')?.value === true))
    problems.push('A command may not be optional: it could never fail. Use runFlow with "when".');
  if (flow.selectors.some(({ selector }) => ![...selector.byName.keys()].some((key) => LOCATING_KEY.test(key))))
    problems.push('A selector must say which element it means, by id or text.');
  for (const { value, spec, key } of flow.strings.filter((use) => !known.has(use.value))) {
    const given = userText.includes(value);
    if (spec.means?.endsWith('File') && !(given && existing))
      problems.push(`The file "${value}" does not come with this flow. Write the commands out.`);
    if ((key === 'css' || key === 'point') && !given)
      problems.push(`The ${key} "${value}" is a guess. Use a listed id, or the visible text.`);
    if (spec.means === 'textPattern' && (value.trim() === '' || matchesAnyText(value)))
      problems.push('A selector that matches any text checks nothing.');
    if (spec.means === 'condition' && isConstantCondition(value))
      problems.push(`The condition "${value}" does not depend on the app.`);
  }
  return problems;
}

/** Reads commands that the model wrote with literal strings, escapes those, and lints the result. */
export function readSnippet(yaml: string, rules: SnippetRules): Snippet {
  if (yaml.trim() === '') return { commands: [], problems: [] };
  if (/^(?:---|\.\.\.)(?:\s|$)/m.test(yaml))
    return { commands: [], problems: ['Write only a list of commands, with no header.'] };
  const written = parseFlow(HEADER + yaml);
  const edits = written.strings
    .filter(({ command }) => command !== undefined)
    .map((use) => ({ start: use.node.start, end: use.node.end, text: quote(asMaestroNeeds(use, rules)) }));
  const { flow, diagnostics } = validateFlow(applyEdits(written.source, edits));
  // A marker that the flow has may be moved.
  const findings = diagnostics.filter(({ rule }) => rule !== 'unresolved-step');
  const problems = [...findings.map(({ message }) => message), ...breaches(flow, rules)];
  return { commands: problems.length === 0 ? flow.commands.map(toPlainCommand) : [], problems };
}
