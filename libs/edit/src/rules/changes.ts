import {
  type Command,
  COMMAND_TABLE,
  escapeExpressions,
  type PlainMap,
  quote,
  type SelectorUse,
  type StringUse,
  toPlainMap,
} from '@maestrosmith/flow';
import { isQuoted, quotedParts } from './wording.ts';
import { draftTarget } from '@maestrosmith/generate';
import { readTargets } from '@maestrosmith/steps';
import { escapeRegex, literalOf } from '@maestrosmith/registry';
import { keepVariables, knownId, looksLikeId, planAddition } from './additions.ts';
import { attempt, contains, fillingOf, isTap, isTyping, plain, refuse, selectorsOf, stringsOf } from './commands.ts';
import type { Draft } from './draft.ts';
import { findCommands } from './references.ts';

const SAYS_ID =
  /^(?:use |using )?(?:the |an? )?(?:(?:widget|element|new) )?(?:id|identifier|eventName)(?: selector)?(?::| of)? /i;
const SAYS_TEXT = /^(?:use |using |say |read )?(?:the |a )?(?:text|label|value)(?: selector)?:? /i;
const IS_STEP =
  /^(?:(?:an? )?(?:(?:double|long)[- ]?)?(?:tap|click|press|assert|wait|scroll|swipe|(?:check|verify) (?:that|for))\w*(?: |$)|(?:an? )?(?:[a-z]+[A-Z]\w*:|go back$|back$))/;
const VAGUE = /^(?:(?:an?|some|any|another) \p{Ll}+|something|anything|whatever|(?:in)?valid |wrong |be |make |work)/u;

/** Words of the instruction, which an unquoted value must not swallow. */
const RUNS_ON =
  /^the \p{Ll}| (?:if|when|unless|before|after|instead|but|then|only|so|by id|and (?:verify|assert|check|expect|tap|click|wait|take|press|enter))\b/u;

/** Another command for the same element, as people name it. */
const COUSINS: [RegExp, string][] = [
  [/^(?:long[- ]?press|longPressOn)$/i, 'longPressOn'],
  [/^(?:double[- ]?(?:tap|click)|doubleTapOn)$/i, 'doubleTapOn'],
  [/^(?:(?:single |normal |regular )?(?:tap|click)|tapOn)$/i, 'tapOn'],
  [/^(?:assertNotVisible|(?:assert |be )?not visible|negative assertion)$/i, 'assertNotVisible'],
  [/^(?:assertVisible|(?:assert |be )?visible)$/i, 'assertVisible'],
];

function valueOf({ wording }: Draft, to: string): string {
  const phrase = to.replace(SAYS_TEXT, '');
  if (/^(?:an? )?(?:empty|blank)(?: string| value)?$/i.test(phrase)) return '';
  if (VAGUE.test(phrase) || RUNS_ON.test(phrase) || (!isQuoted(phrase) && quotedParts(phrase).length > 0))
    refuse(`"${wording.original(to)}" does not say the new value. Give it alone, in quotes.`);
  return wording.content(phrase);
}

function asTextPattern(text: string): string {
  return text.includes('.*') ? text : keepVariables(escapeRegex(text));
}

function newSelector(draft: Draft, { selector }: SelectorUse, to: string, saysId: boolean): PlainMap {
  const { wording } = draft;
  const asksForId = SAYS_ID.test(to) || (saysId && !SAYS_TEXT.test(to));
  const said = wording.content(to.replace(SAYS_ID, ''));
  const id = SAYS_TEXT.test(to) ? undefined : knownId(draft, said);
  if (id !== undefined && (asksForId || selector.has('id') || looksLikeId(said))) return { id };
  if (asksForId || (selector.has('id') && looksLikeId(said))) draft.refuseId(said);
  const phrase = wording.original(to);
  const namesSort = readTargets(phrase).some(({ noun, place }) => noun ?? place);
  if (SAYS_TEXT.test(to) || (!selector.has('id') && !namesSort)) return { text: asTextPattern(valueOf(draft, to)) };
  const found = draftTarget(phrase, 'tap', draft.draftContext);
  if ('reason' in found) refuse(found.reason);
  return found.selector;
}

function rewrite(draft: Draft, { node, command }: StringUse, value: string): void {
  const text = node.style === 'single' && /^[ -~]*$/.test(value) ? `'${value.replaceAll("'", "''")}'` : quote(value);
  if (value !== node.text) draft.change(command, [{ start: node.start, end: node.end, text }], `now "${plain(value)}"`);
}

function changeString(draft: Draft, use: StringUse, to: string, saysId: boolean): void {
  const holder = draft.flow.selectors.find(({ selector }) =>
    ['id', 'text'].some((key) => selector.get(key)?.node === use.node),
  );
  if (!holder) {
    const value = valueOf(draft, to);
    const isCode = use.spec.means === 'condition' || use.spec.means === 'script';
    return rewrite(draft, use, use.spec.expands && !isCode ? keepVariables(escapeExpressions(value)) : value);
  }
  const key = use.spec.means === 'idPattern' ? 'id' : 'text';
  const both = holder.selector.has('id') && holder.selector.has('text');
  const next =
    both && key === 'text' ? { text: asTextPattern(valueOf(draft, to)) } : newSelector(draft, holder, to, saysId);
  const [same, other] = [next[key], Object.keys(next)[1]];
  if (typeof same === 'string' && other === undefined) rewrite(draft, use, same);
  else draft.retarget(holder, next, `now ${next.id ? 'the id' : 'the text'} "${plain(String(next.id ?? next.text))}"`);
}

/** Runs `change` on each string, last first, so that the earlier ones keep their places. */
function eachString(draft: Draft, uses: StringUse[], change: (use: StringUse) => void): void {
  const recorded = draft.changes.length;
  for (const { node } of uses.toReversed()) {
    const use = draft.flow.strings.find((other) => other.node.start === node.start);
    if (use) change(use);
  }
  draft.changes.push(...draft.changes.splice(recorded).reverse());
}

function changeCommand(draft: Draft, command: Command, what: string, to: string): void {
  const { flow, wording } = draft;
  const aboutElement =
    /\b(?:id|selector|locator|tap\w*|click\w*|label|button|line|step \d+)\b/i.test(what) || SAYS_ID.test(to);
  const target = (aboutElement ? undefined : fillingOf(flow, command)?.at(-1)) ?? command;
  if (target.name.startsWith('inputRandom'))
    return draft.replace(target, [{ inputText: escapeExpressions(valueOf(draft, to)) }], 'types a fixed value');
  const setting = ['direction', 'key'].find(
    (key) => target.args.has(key) && (key === 'key' || /^(?:up|down|left|right)$/i.test(wording.content(to))),
  );
  if (setting) {
    const value = wording.content(to);
    return draft.setKeys(
      target,
      { [setting]: setting === 'key' ? value : value.toUpperCase() },
      `${setting} is ${value}`,
    );
  }
  const [selector] = selectorsOf(flow, target).map((use) => use.selector);
  const field = selector
    ? (/\b(?:text|label)\b/i.test(what) && selector.get('text')) || selector.get('id') || selector.get('text')
    : target.args.get(target.spec.short?.key ?? '');
  const use =
    stringsOf(flow, target).find(({ node }) => node === field?.node) ??
    refuse(`${target.name} has no text or id to change.`);
  // "Change the total to 25" keeps the words of "Total: 20".
  const [figure, ...moreFigures] =
    use.spec.means === 'textPattern' ? (literalOf(use.value)?.match(/\d(?:[\d,.]*\d)?/g) ?? []) : [];
  if (figure !== undefined && moreFigures.length === 0 && /^\d[\d,.]*$/.test(to))
    return rewrite(draft, use, use.value.replace(/\d(?:[\d,.\\]*\d)?/, escapeRegex(to)));
  const variable = /^\$\{(\w+)\}$/.exec(use.value)?.[1] ?? '';
  // The value lives in the header, where other commands may read it too.
  const defined = flow.header?.fields('env')?.get(variable)?.node;
  const source = wording.original(to).includes('${') ? undefined : flow.strings.find(({ node }) => node === defined);
  changeString(draft, source ?? use, to, /\bid\b/i.test(what));
}

/** The strings that say `old`: exactly, or else in another case. */
function stringsSaying(draft: Draft, old: string, what: string, to: string): StringUse[] {
  const strings = draft.flow.strings.filter(({ command, key }) => command || !/^(?:name|tags)$/.test(key));
  const exact = strings.filter(({ value }) => value === old || plain(value) === old);
  const all =
    exact.length > 0 ? exact : strings.filter(({ value }) => plain(value).toLowerCase() === old.toLowerCase());
  const ids = all.filter(({ spec }) => spec.means === 'idPattern');
  const texts = all.filter((use) => !ids.includes(use));
  if (/\b(?:text|label)\b/i.test(what) && texts.length > 0) return texts;
  const meansId =
    /\bid\b/i.test(what) || (!SAYS_ID.test(to) && knownId(draft, draft.wording.content(to)) !== undefined);
  return (meansId && ids.length > 0) || texts.length === 0 ? ids : texts;
}

/** Changes a value that the instruction spells out, wherever `scope` has it. False if the flow has no such value. */
function changeValue(draft: Draft, old: string, scope: string, to: string): boolean {
  const narrows =
    /\b(?:first|second|third|last|final|line \d|step \d|assert\w*|check|tap\w*|click|wait|input\w*|typ\w+)/i.test(
      scope,
    );
  const inScope = (uses: StringUse[]): StringUse[] => {
    if (!narrows || uses.length === 0) return uses;
    const said = `${scope} ${old}`;
    const commands =
      attempt(() => findCommands(draft, said)) ??
      attempt(() => findCommands(draft, `all ${said}`)) ??
      findCommands(draft, scope);
    return uses.filter(({ command }) => command && commands.some((one) => one === command || contains(one, command)));
  };
  const text = draft.wording.content(old);
  const whole = inScope(stringsSaying(draft, text, scope, to));
  eachString(draft, whole, (use) => changeString(draft, use, to, /\bid\b/i.test(scope)));
  if (whole.length > 0 || text === '' || !(isQuoted(old) || /[\d.@]/.test(old))) return whole.length > 0;

  const partOf = ({ spec }: StringUse, part: string): string =>
    spec.means === 'textPattern' ? escapeRegex(part) : part;
  const within = (use: StringUse): RegExp =>
    new RegExp(`(?<![\\p{L}\\d])${escapeRegex(partOf(use, text))}(?![\\p{L}\\d])`, 'gu');
  const holders = inScope(
    draft.flow.strings.filter(
      (use) => use.command && use.key !== 'timeout' && use.spec.means !== 'idPattern' && within(use).test(use.value),
    ),
  );
  eachString(draft, holders, (use) =>
    rewrite(
      draft,
      use,
      use.value.replace(within(use), () => partOf(use, valueOf(draft, to))),
    ),
  );
  return holders.length > 0;
}

function replaceSteps(draft: Draft, what: string, to: string): void {
  const found = findCommands(draft, what);
  const cousin = COUSINS.find(([words]) => words.test(to.replace(/^an? /i, '')))?.[1];
  if (cousin === undefined) {
    const commands = planAddition(draft, to);
    const every = /\b(?:all|every|each|both)\b/i.test(what);
    return draft.each(found, (command) =>
      every || command === draft.current(found[0] ?? command)
        ? draft.replace(command, commands, `now ${draft.wording.original(to)}`)
        : draft.remove(command),
    );
  }
  draft.each(found, (command) => {
    const awaited =
      cousin.startsWith('assert') && command.name === 'extendedWaitUntil'
        ? command.args.fields(cousin === 'assertVisible' ? 'visible' : 'notVisible')
        : undefined;
    if (!command.spec.takesSelector && !awaited) refuse(`${command.name} has no element for ${cousin}.`);
    draft.replace(command, [{ [cousin]: toPlainMap(awaited ?? command.args) }], `now ${cousin}`);
  });
}

/** Lets a text selector match more than the words that it gives. */
export function matchInPart(draft: Draft, phrase: string): void {
  const commands = findCommands(draft, phrase);
  const texts = draft.flow.strings.filter(
    ({ command, spec }) => command && commands.includes(command) && spec.means === 'textPattern',
  );
  if (texts.length === 0) refuse('That command selects by no text.');
  eachString(draft, texts, (use) => rewrite(draft, use, `.*${use.value.replace(/^\.\*|(?<!\\)\.\*$/g, '')}.*`));
}

/** "Change X to Y", where X is a value, a selector, a field, or a whole command. */
export function changeTo(draft: Draft, subject: string, target: string): void {
  const [, newValue = target, place] =
    /^(.+?) (?:everywhere|throughout(?: the flow)?|in (?:the|this) (?:whole )?(?:flow|test)|(?:in|on|at|for) ((?:the )?(?:step \d+|line \d+|.*\b(?:field|assertion|tap|step))))$/i.exec(
      target,
    ) ?? [];
  const to = newValue.replace(
    /^(?:check|expect|assert|look)(?: for)? (?=\uE000\d+\uE001$)|^(?:use|enter|type|say|read|be) (?=\uE000|\S*[\d@A-Z_])| instead$/g,
    '',
  );
  const what = subject.replace(/^(?:all |every )?(?:occurrences?|instances?|uses?) of /i, '');
  if (
    IS_STEP.test(to) ||
    COMMAND_TABLE.has(to) ||
    COUSINS.some(([words]) => /^\p{Ll}/u.test(to) && words.test(to.replace(/^an? /, '')))
  )
    return replaceSteps(draft, what, to);

  const [, before = '', from] = /^(.*?) ?\bfrom (.+)$/i.exec(what) ?? [];
  const [, kind = '', bare = what] =
    /^(?:the )?((?:id|text|label|value|selector):? )?(.+?)(?: (?:button|link|tab|label|text|id))?$/i.exec(what) ?? [];
  const quoted = quotedParts(what).at(-1);
  const last = what.split(' ').at(-1) ?? '';
  const old =
    from?.replace(SAYS_ID, '').replace(SAYS_TEXT, '') ??
    quoted ??
    (/^(?!(?:.* )?(?:step|line|command) \d+$).*(?:\d|_|@)/i.test(what) && /[\d_@]/.test(last) ? last : bare);
  // "The password" names a field's content, even where the field's label is that very word.
  const field =
    from === undefined &&
    kind === '' &&
    !/\b(?:id|label|selector|tap\w*)\b/i.test(what) &&
    !SAYS_ID.test(to) &&
    (quoted === undefined || /\b(?:field|box|value)\b/i.test(what)) &&
    !looksLikeId(draft.wording.content(to));
  const named = field && !/\d/.test(old) ? attempt(() => findCommands(draft, `typing ${what}`)) : undefined;
  if (!named && changeValue(draft, old, place ?? (from === undefined ? what.replace(old, '').trim() : before), to))
    return;
  // The old value may be a widget's label, which the flow knows only as an id.
  const [labelled] = (from !== undefined && attempt(() => findCommands(draft, `${before} ${old}`.trim(), isTap))) || [];
  if (labelled?.spec.takesSelector) return changeCommand(draft, labelled, 'selector', to);
  if (from !== undefined) refuse(`The flow has no "${draft.wording.content(old)}"${before && ' there'}.`);

  const phrase =
    place !== undefined && /^(?:the )?(?:value|text|id|selector|input)$/i.test(what)
      ? place
      : what.replace(/\bdirection\b/i, '');
  const aboutValue = !SAYS_ID.test(to) && !/\b(?:id|selector)\b/i.test(what);
  const found = named ?? findCommands(draft, phrase, aboutValue ? isTyping : isTap);
  const typing = found.filter(isTyping);
  const several = found.length > 1 && !/\b(?:all|every|each|both)\b/i.test(phrase);
  if (several && typing.length !== 1)
    refuse(`"${draft.wording.original(phrase)}" holds ${found.length} commands. Name one, or give its line.`);
  draft.each(several ? typing : found, (command) =>
    changeCommand(draft, command, several || named ? '' : `${what} ${phrase}`, to),
  );
}
