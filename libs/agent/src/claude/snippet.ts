import {
  applyEdits,
  escapeExpressions,
  type Flow,
  hasExpression,
  parseFlow,
  type PlainCommand,
  quote,
  type StringUse,
  toPlainCommand,
  validateFlow,
} from '@maestrosmith/flow';
import { type Catalog, escapeRegex, literalOf } from '@maestrosmith/registry';
import { idsIn, isRegistryId } from '../selectors.ts';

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

function asMaestroNeeds({ node, spec, value }: StringUse, { catalog, userText, existing }: SnippetRules): string {
  // The source text, not what Maestro would make of it: 0071 stays 0071.
  const { text } = node;
  if (existing?.strings.some((use) => use.node.text === text && use.spec.means === spec.means)) return value;
  const isVariable = /^\$\{[A-Z][A-Z0-9_]*\}$/.test(text) && (existing !== undefined || !userText.includes(text));
  if (spec.means === 'idPattern') {
    if (catalog?.registry.widgets.some(({ pattern }) => pattern === text)) return text;
    const id = [text, literalOf(text) ?? text].find((spelling) => catalog?.withId(spelling).length) ?? text;
    return escapeRegex(catalog?.withId(id).find(({ pattern }) => !pattern)?.eventName ?? id);
  }
  if (isVariable || !spec.expands || spec.means === 'condition' || spec.means === 'script') return text;
  if (spec.means !== 'textPattern') return escapeExpressions(text);
  const [, lead = '', literal = text, trail = ''] = userText.includes(text)
    ? []
    : (/^(\.\*)?(.*?)(\.\*)?$/s.exec(text) ?? []);
  return lead + escapeRegex(literal) + trail;
}

function breaches(flow: Flow, { catalog, existing }: SnippetRules): string[] {
  const had = new Set(existing ? idsIn(existing) : []);
  const known = new Set(existing?.strings.map(({ value }) => value));
  const problems = idsIn(flow)
    .filter((id) => !had.has(id) && !isRegistryId(id, catalog))
    .map((id) => {
      const near = catalog?.closestId(literalOf(id) ?? id);
      return `The id "${literalOf(id) ?? id}" is not in the registry.${near ? ` The nearest is "${near}".` : ''} Use a listed id, or the visible text.`;
    });
  for (const { name, spec, args } of flow.allCommands) {
    if (spec.avoid) problems.push(`${name} may not be used.`);
    if (!existing && args.get('optional')?.value === true)
      problems.push(`${name} may not be optional: it could never fail. Use runFlow with "when".`);
  }
  for (const { value, spec } of flow.strings.filter((use) => !known.has(use.value))) {
    if (spec.means?.endsWith('File'))
      problems.push(`The file "${value}" does not come with this flow. Write the commands out.`);
    if (spec.means === 'textPattern' && /^(?:\.\*)+$/.test(value))
      problems.push('A selector that matches any text checks nothing.');
    if (spec.means === 'condition' && (!hasExpression(value) || value === '${true}'))
      problems.push(`The condition "${value}" is always true.`);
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
  const problems = [...diagnostics.map(({ message }) => message), ...breaches(flow, rules)];
  return { commands: problems.length === 0 ? flow.commands.map(toPlainCommand) : [], problems };
}
