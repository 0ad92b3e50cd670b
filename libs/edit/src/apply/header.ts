// Edits of a flow's header, its variables and its launch.
import { type Command, escapeExpressions, toPlainMap } from '@maestrosmith/flow';
import type { Change, Draft } from '../draft.ts';
import { findCommands } from '../ground/commands.ts';
import { typingNamed } from '../ground/names.ts';
import { keepVariables } from '../ground/new-steps.ts';
import type { EditOf } from '../read/plan.ts';
import { said } from '../read/words.ts';
import { miss, refuse } from '../refusal.ts';
import { withHeader, withKeys } from './changes.ts';
import { removals } from './lines.ts';

const asWritten = (value: string): string => keepVariables(escapeExpressions(value));

function commandsCalled({ flow }: Draft, wanted: string): Command[] {
  return flow.allCommands.filter(({ name }) => name === wanted);
}

export function setHeader(draft: Draft, { key, value: given, ifThere }: EditOf<'header'>): void {
  const { header, allCommands } = draft.flow;
  const value = asWritten(given);
  if (ifThere && !header?.has(ifThere)) miss();
  if (key === 'name') return draft.apply([withHeader(draft, { name: value }, `name is "${given}"`)]);
  if (!/^\S+$/.test(value)) refuse(`"${value}" is not an app id or an address.`);
  const old = header?.text('appId');
  const name = /^https?:/.test(value) && old === undefined ? 'url' : 'appId';
  // A command that names the same app would go on driving the old one.
  const naming = allCommands.filter(({ args }) => old !== undefined && args.text('appId') === old);
  draft.apply([
    withHeader(draft, { url: undefined, [name]: value }, `${name} is "${value}"`),
    ...naming.map((command) => withKeys(draft, command, { appId: value }, `appId is "${value}"`)),
  ]);
}

export function setTags(draft: Draft, { added, removed }: EditOf<'tags'>): void {
  const had = draft.flow.header?.texts('tags') ?? [];
  const dropped = removed === 'all' ? had : removed;
  const absent = dropped.find((tag) => !had.includes(tag));
  if (absent !== undefined) refuse(`The flow has no tag "${absent}".`);
  const tags = [...new Set([...had.filter((tag) => !dropped.includes(tag)), ...added])];
  draft.apply([withHeader(draft, { tags: tags.length > 0 ? tags : undefined }, `tags are [${tags.join(', ')}]`)]);
}

function withVariable(draft: Draft, name: string, value: string | undefined, what: string): Change {
  const env = draft.flow.header?.fields('env');
  const entries = Object.entries({ ...(env && toPlainMap(env)), [name]: value }).filter(
    ([, each]) => each !== undefined,
  );
  return withHeader(draft, { env: entries.length > 0 ? Object.fromEntries(entries) : undefined }, what);
}

export function setVariable(draft: Draft, { name, value, ifThere }: EditOf<'variable'>): void {
  const isDefined = draft.flow.header?.fields('env')?.has(name);
  if (ifThere && !isDefined) miss();
  if (value !== undefined) return draft.apply([withVariable(draft, name, asWritten(value), `${name} is "${value}"`)]);
  if (!isDefined) refuse(`The header has no variable ${name}.`);
  draft.apply([withVariable(draft, name, undefined, `no variable ${name}`)]);
  if (draft.flow.source.includes(`\${${name}}`))
    draft.warnings.push(`The flow still reads ${name}. Give it when you run the flow.`);
}

/** Moves a typed value to the header. There it is a default, because a plain value would beat the run's own. */
export function extract(draft: Draft, { what, name: given }: EditOf<'extract'>): void {
  const typing = typingNamed(draft, what, draft.flow.allCommands);
  const [command, other] = typing.length > 0 ? typing : findCommands(draft, what);
  if (command?.name !== 'inputText' || other) refuse('Only one typed value at a time becomes a variable.');
  const value = command.args.text('text') ?? '';
  const words = what.filter(({ word }) => !/^(?:the|hard-?coded|value|field)$/.test(word));
  const name = given ?? said(words).toUpperCase().replaceAll(' ', '_');
  if (!/^[A-Za-z_]\w*$/.test(name)) refuse('Name the variable, as in "into a variable called PHONE".');
  if (value.includes('${')) refuse(`It already types ${value}.`);
  // Maestro does not evaluate an expression that holds a "$".
  const literal = `'${value.replace(/['\\]/g, '\\$&').replaceAll('$', '\\x24').replaceAll('\n', '\\n')}'`;
  const isDefined = draft.flow.header?.fields('env')?.has(name);
  draft.apply([
    ...(isDefined ? [] : [withVariable(draft, name, `\${${name} || ${literal}}`, `${name} defaults to "${value}"`)]),
    withKeys(draft, command, { text: `\${${name}}` }, `types \${${name}}`),
  ]);
}

export function setClearState(draft: Draft, { on, every }: EditOf<'clearState'>): void {
  const wipes = on ? [] : commandsCalled(draft, 'clearState');
  const launches = commandsCalled(draft, 'launchApp');
  if (launches.length + wipes.length === 0) refuse('The flow has no launchApp.');
  const chosen = on ? launches.slice(0, every ? undefined : 1) : launches.filter(({ args }) => args.flag('clearState'));
  const keys = chosen.map((command) => withKeys(draft, command, { clearState: on }, `clearState is ${on}`));
  draft.apply([...keys, ...removals(draft, wipes)]);
}

export function setPermission(draft: Draft, { name, allow }: EditOf<'permission'>): void {
  const [launch = miss('The flow has no launchApp.')] = commandsCalled(draft, 'launchApp');
  const value = allow ? 'allow' : 'deny';
  const given = launch.args.fields('permissions');
  // A given map replaces Maestro's default, which allows everything.
  const others = name === 'all' ? {} : given ? toPlainMap(given) : { all: 'allow' };
  draft.apply([
    withKeys(draft, launch, { permissions: { ...others, [name]: value } }, `permission ${name} is ${value}`),
  ]);
}
