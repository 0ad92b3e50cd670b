import {
  type Command,
  COMMAND_TABLE,
  commandName,
  isError,
  parseFlow,
  type PlainCommand,
  type PlainMap,
  type PlainValue,
  toPlainCommand,
} from '@maestrosmith/flow';
import { pattern } from './wording.ts';
import { idsIn } from '@maestrosmith/generate';
import { escapeRegex } from '@maestrosmith/registry';
import { attempt, describe, elementOf, fillingOf, isTap, isTyping, plain, refuse } from './commands.ts';
import type { Draft, Side } from './draft.ts';
import { DEFAULT_WAIT_MS, DURATION, toMilliseconds } from './durations.ts';
import { findCommands, ON_IT } from './references.ts';

/** A step said as a noun, and the same said as an order. Every row that fits is applied, in turn. */
const NOUN_STEPS: [RegExp, string][] = [
  [/^(?:(?:new|final|extra|another|explicit|short|small|simple) )+/i, ''],
  [/^(?:step|command|action|line)s?(?::| to| that| which| for| where)? (?:the user |we )?/i, ''],
  [/^(tap|click|press|enter|type|check|assert|scroll|swipe|wait|take|hide|open)(?:p?ing|e?s)\b/i, '$1'],
  [/^verif(?:ies|ying)\b/i, 'verify'],
  [/^(?:assertNotVisible|negative assertion)(?: step)?(?: for| on| of)? (.+)/i, 'verify that $1 is not visible'],
  [
    /^(?:assertion|assert|check(?!.* check ?box$)|verification|validation|assertVisible|expectation)s?(?: step)?(?: (?:to (?:check|verify|ensure|confirm|make sure)|checking|verifying))?(?: (?:that|for|on|of|if|whether))?:? /i,
    'verify that ',
  ],
  [/^(?!verify |wait )(.+) (?:assertion|check)$/i, 'verify that $1 is visible'],
  [/^(?:tapOn|tap|click)(?: step| action)?(?: on| for)? /i, 'tap '],
  [/^doubleTapOn /i, 'double tap '],
  [/^longPressOn /i, 'long press '],
  [/^inputText /i, 'type '],
  [/^pressKey (.+)/i, 'press the $1 key'],
  [/^openLink /i, 'open '],
  [/^scrollUntilVisible(?: for| to| on)? /i, 'scroll to '],
  [/^extendedWaitUntil(?: for| on)? /i, 'wait for '],
  [/^(?:takeScreenshot|screenshots?)(?: step| command)?/i, 'take a screenshot'],
  [/^(?:keyboard dismiss(?:al)?)$/i, 'hide the keyboard'],
  [/^back (?:press|navigation|button press)$/i, 'go back'],
  [/^(\d+(?:\.\d+)?)[- ]?([a-z]+) (?:wait|delay|pause|sleep)/i, 'wait $1 $2'],
  [/^(?:wait|delay|pause|sleep)(?: of\b)?/i, 'wait'],
  [/ (?:step|command|action)$/i, ''],
];

const TIMED_WAIT = pattern`^wait (?:(?:for )?(?:up to |at most )?${DURATION} )?((?:for|until|till) .+?)(?:,? (?:for |with (?:an? )?(?:timeout (?:of )?)?|within |up to |timeout:? )+${DURATION}(?: timeout)?)?$`;

const PAUSE = pattern`^wait (?:for )?(?:about |around )?${DURATION}$`;

const NAMED_ID =
  /(?<=^\w+ |\b(?:that|on|for|to|until|into|in|the|with) )(?:(?:the |an? )?(?:(?:element|widget|button|field) )?with )?(?:the )?id:? ["'`]?(?!(?:is|field|box|button|of)\b)([\w./-]*\w)["'`]?/g;
const CLEARS_FIELD = /^(?:clear|erase|empty)(?: it| (?:the |any )?(?:existing |old )?(?:field|text|input|value))$/i;
const SIGN_IN =
  /^(?:the |a |(?:the )?user )?(?:successful )?(?:log(?:ging|s)?|sign(?:ing|s)?)[- ]?in(?: step| steps| succeeds| completes)?$/;

/** A command that the instruction spells in Maestro's own words: `hideKeyboard`, `- swipe: {direction: LEFT}`. */
function spelledCommand(text: string): PlainCommand[] | undefined {
  const yaml = text.replace(/^- /, '');
  const [, name = '', colon] = /^(\w+)(?:(:\s)|(?: step| command)?$)/.exec(yaml) ?? [];
  const spec = [...COMMAND_TABLE.values()].find((known) => known.name.toLowerCase() === name.toLowerCase());
  if (!spec || (!colon && !spec.bare)) return undefined;
  if (!colon) return [spec.name];
  const { commands, findings } = parseFlow(`appId: app\n---\n- ${spec.name}${yaml.slice(name.length)}`);
  const error = findings.find(isError);
  return error ? refuse(error.message) : commands.map(toPlainCommand);
}

/** An id that the flow or the registry has, as a selector. */
export function knownId({ flow, catalog }: Draft, id: string): string | undefined {
  const [widget] = catalog?.withId(id) ?? [];
  if (widget) return escapeRegex(widget.pattern ? id : widget.eventName);
  return idsIn(flow).find((used) => plain(used) === id || used === id);
}

export function looksLikeId(text: string): boolean {
  return /^[\w.-]*(?:\w_\w|\p{Ll}{2}\p{Lu})[\w.-]*$/u.test(text);
}

/** In an instruction `${NAME}` is a variable, where in a test case it would be text. */
export function keepVariables(text: string): string {
  return text.replace(
    /\\(\$\{[\w.]+\})|\\\$\\\{(\w+)\\\}/g,
    (_whole, typed?: string, name?: string) => typed ?? `\${${name}}`,
  );
}

/** The planner knows the registry only, and takes any other id for a text. */
function withOwnIds(draft: Draft, value: PlainValue, ids: string[]): PlainValue {
  if (typeof value === 'string') return keepVariables(value);
  if (typeof value !== 'object') return value;
  if (Array.isArray(value)) return value.map((item) => withOwnIds(draft, item, ids));
  const map = Object.fromEntries(
    Object.entries(value).flatMap(([key, inner]) =>
      inner === undefined ? [] : [[key, withOwnIds(draft, inner, ids)]],
    ),
  ) as PlainMap;
  const { text, ...others } = map;
  if (typeof text !== 'string') return map;
  const label = plain(text.replace(/^\.\*|\.\*$/g, ''));
  const asId = ids.includes(label);
  const id = asId || looksLikeId(label) ? knownId(draft, label) : undefined;
  if (id === undefined && (asId || /^\w+_\w+$/.test(label))) draft.refuseId(label);
  return id === undefined ? map : { id, ...others };
}

function plan(draft: Draft, step: string): PlainCommand[] {
  const ids: string[] = [];
  const quoted = step.replace(NAMED_ID, (_whole, id: string) => {
    ids.push(id);
    return `"${id}"`;
  });
  const drafted = draft.steps.get(quoted);
  if ('reason' in drafted) refuse(drafted.reason);
  const { commands: actions, warnings } = drafted;
  if (actions.length === 0) refuse('It names nothing to add.');
  draft.warnings.push(...warnings);
  return actions.map((command) => withFreshName(draft, withOwnIds(draft, command, ids) as PlainCommand));
}

/** The commands for a step that an instruction words, such as "an assertion that X is shown". */
export function planAddition(draft: Draft, phrase: string): PlainCommand[] {
  const noun = phrase.replace(/^(?:the|an?) (?=\S)/i, '');
  const spelled = spelledCommand(draft.wording.content(noun.replace(/^(?:step|command|line):? /i, '')));
  if (spelled) return spelled;
  const [, subflow] =
    /^(?:runFlow|run|call)(?: to| of| for)?(?: the)?(?: sub-?flow| flow)? ["']?(\S+\.ya?ml)["']?$/i.exec(
      draft.wording.original(noun),
    ) ?? [];
  if (subflow !== undefined) return [{ runFlow: subflow }];
  const [, optional] = /^optional(?:ly)? (.+)/i.exec(noun) ?? [];
  if (optional !== undefined) return planAddition(draft, optional).map(asOptional);

  const step = NOUN_STEPS.reduce((text, [form, verb]) => text.replace(form, verb), noun);
  const [, amount, unit = '', awaited, laterAmount = '', laterUnit = ''] = TIMED_WAIT.exec(step) ?? [];
  const [, length = '', lengthUnit = ''] = PAUSE.exec(step) ?? [];
  const pause = toMilliseconds(length, lengthUnit);
  if (pause) return plan(draft, 'wait a moment').map((command) => withTimeout(command, pause));
  if (awaited === undefined || /^for \d/.test(awaited)) return plan(draft, draft.wording.original(step));
  const timeout = toMilliseconds(amount ?? laterAmount, amount ? unit : laterUnit) ?? DEFAULT_WAIT_MS;
  // A still screen has Maestro's own limit, unless the instruction gives one.
  return plan(draft, `wait ${draft.wording.original(awaited)}`).map((command) =>
    command === 'waitForAnimationToEnd' && !amount && !laterAmount ? command : withTimeout(command, timeout),
  );
}

function argumentsOf(command: PlainCommand): PlainMap {
  const value = typeof command === 'string' ? undefined : command[commandName(command)];
  return typeof value === 'object' && !Array.isArray(value) ? value : {};
}

function asOptional(command: PlainCommand): PlainCommand {
  const name = commandName(command);
  return COMMAND_TABLE.get(name)?.takesSelector ? { [name]: { ...argumentsOf(command), optional: true } } : command;
}

function withTimeout(command: PlainCommand, timeout: number): PlainCommand {
  const [name, args] = [commandName(command), argumentsOf(command)];
  if (name === 'extendedWaitUntil' || name === 'waitForAnimationToEnd') return { [name]: { ...args, timeout } };
  if (!/^assert(?:Not)?Visible$/.test(name)) return command;
  return { extendedWaitUntil: { [name === 'assertVisible' ? 'visible' : 'notVisible']: args, timeout } };
}

/** The command at whose side an addition goes. Nothing that moves the focus comes between a field's tap and its typing. */
function edgeOf(draft: Draft, command: Command, side: Side, anchor: string, added: PlainCommand[]): Command {
  const filling = fillingOf(draft.flow, command);
  const keepsFocus = added.every((one) =>
    /^(?:erase|wait|extendedWait|assert|takeScreenshot|input|paste|pressKey)/.test(commandName(one)),
  );
  // A wait for an element is of no use once the field has been tapped.
  const looks = added.some((one) => /^(?:extendedWait|assert)/.test(commandName(one))) && !/\d|inputText/.test(anchor);
  const exact =
    side === 'before'
      ? keepsFocus && !looks
      : /\b(?:tap|click|press|line|step \d|command)/i.test(anchor) && (keepsFocus || /\d/.test(anchor));
  return (exact ? undefined : filling?.at(side === 'before' ? 0 : -1)) ?? command;
}

/** A wait or a scroll that names nothing, placed before a command, is for that command's element. */
function aimedAt(draft: Draft, what: string, command: Command): PlainCommand[] | undefined {
  if (isTyping(command) && CLEARS_FIELD.test(what)) return ['eraseText'];
  const element = elementOf(draft.flow, command);
  if (!element) return undefined;
  const [scrolls, up] =
    /^(?:an? )?scroll(?:ing|UntilVisible)?(?: down| (up))?(?: step| to it| until (?:it is )?visible)?$/i.exec(what) ??
    [];
  if (scrolls) return [{ scrollUntilVisible: { element, direction: up ? 'UP' : 'DOWN' } }];
  const waits =
    /^(?:an? )?(?:explicit )?(?:wait|extendedWaitUntil)(?: step| for it| for the (?:element|button))?$/i.test(what);
  return waits ? [{ extendedWaitUntil: { visible: element, timeout: DEFAULT_WAIT_MS } }] : undefined;
}

/** "After login" is after the tap that submits a secret, whatever else has "login" in its name. */
function endOfSignIn({ flow }: Draft): Command | undefined {
  const isButton = (command: Command): boolean => isTap(command) && !fillingOf(flow, command);
  const secret = flow.commands.findLastIndex(
    (command) => fillingOf(flow, command) && /pass|otp|pin\b/i.test(describe(flow, command)),
  );
  return secret < 0 ? undefined : flow.commands.slice(secret).find(isButton);
}

/** Maestro overwrites a screenshot of the same name. */
function withFreshName({ flow }: Draft, command: PlainCommand): PlainCommand {
  const name = typeof command === 'string' ? undefined : command.takeScreenshot;
  if (typeof name !== 'string') return command;
  const taken = new Set(flow.allCommands.map(({ args }) => args.text('path')));
  let fresh = name;
  for (let count = 2; taken.has(fresh); count++) fresh = `${name}_${count}`;
  return { takeScreenshot: fresh };
}

/** The element that an addition is about: "X" of "scroll until X is visible". */
function topicOf(what: string): string {
  return what
    .replace(/^(?:an? )?\w+(?: down| up)?(?: (?:that|for|to|until|till))? /i, '')
    .replace(/ (?:is|to|appears|shows)\b(?! \p{Ll}+ is).*$/u, '');
}

function anchorsOf(draft: Draft, what: string, side: Side, anchor: string): Command[] {
  const own =
    ON_IT.test(anchor) && !/\bit\b/i.test(what)
      ? attempt(() => findCommands(draft, `tapping ${topicOf(what)}`))
      : undefined;
  const signIn = SIGN_IN.test(anchor) && (side === 'after' || /ing/.test(anchor)) ? endOfSignIn(draft) : undefined;
  return own ?? (signIn ? [signIn] : findCommands(draft, anchor, isTap));
}

export function addBeside(draft: Draft, what: string, side: Side, anchor: string): void {
  const found = anchorsOf(draft, what, side, anchor);
  // A step of several commands gets one addition, at its edge.
  const anchors = /\b(?:all|every|each|both|any)\b/i.test(anchor)
    ? found
    : found.slice(side === 'before' ? 0 : -1).slice(0, 1);
  draft.each(anchors, (command) => {
    const commands = (side === 'before' && aimedAt(draft, what, command)) || planAddition(draft, what);
    draft.insert(commands, side, edgeOf(draft, command, side, anchor, commands));
  });
}

export function addAtStart(draft: Draft, what: string): void {
  const commands = planAddition(draft, what);
  const [first] = draft.flow.commands;
  const needsApp = !/^(?:launchApp|clear|stopApp|killApp|setPermissions|startRecording)/.test(
    commandName(commands[0] ?? ''),
  );
  draft.insert(commands, first?.name === 'launchApp' && needsApp ? 'after' : 'before', first);
}
