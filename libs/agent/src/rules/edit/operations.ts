import {
  type Command,
  escapeExpressions,
  type PlainCommand,
  type PlainMap,
  type SelectorUse,
  toPlainMap,
} from '@maestrosmith/flow';
import { captionKey, contentWords, escapeRegex } from '@maestrosmith/registry';
import { byText, byWidget, idsIn } from '../../selectors.ts';
import { parseTarget } from '../grammar/target.ts';
import { dropArticle } from '../grammar/vocabulary.ts';
import { quotedParts, type Wording } from '../grammar/wording.ts';
import { StepPlanner } from '../step-planner.ts';
import { bestOf, rankTarget, resolveTarget } from '../targets.ts';
import type { Draft } from './draft.ts';
import { findCommands, plain, type Refusal, selectorsOf, typingAfter } from './references.ts';

/** Nothing when it was done. */
export type Attempt = Refusal | undefined;

const NOUN_STEPS: [RegExp, string][] = [
  [
    /^(?:assertion|assert|check|verification|assertVisible|expectation)(?: step)?(?: (?:that|for|on|of|to (?:check|verify)(?: that)?))? /i,
    'verify that ',
  ],
  [/^(?:step|command|action) (?:to|that|which|for) /i, ''],
  [/^(?:tapOn|tap)(?: step)?(?: on| for)? /i, 'tap '],
  [/^(?:takeScreenshot|screenshot)(?: step)?/i, 'take a screenshot'],
  [/^hideKeyboard(?: step| command)?$/i, 'hide the keyboard'],
  [/^waitForAnimationToEnd(?: step| command)?$/i, 'wait'],
  [/^(\d+)[- ]seconds? (?:wait|delay|pause)$/i, 'wait $1 seconds'],
  [/^(?:wait|delay|pause) of /i, 'wait '],
  [/^(scroll|back|wait) (?:step|command)$/i, '$1'],
];

/** The commands for a step that an instruction words, such as "an assertion that X is shown". */
export function planAddition(draft: Draft, phrase: string, wording: Wording): PlainCommand[] | Refusal {
  const noun = dropArticle(phrase).replace(/^(?:new|final|extra|another) /i, '');
  const [form, verb = ''] = NOUN_STEPS.find(([candidate]) => candidate.test(noun)) ?? [];
  const step = wording.original(form ? noun.replace(form, verb) : noun);
  const { actions, unresolved, warnings } = new StepPlanner(draft.catalog, idsIn(draft.flow).join(' ')).planStep(step);
  if (unresolved || actions.length === 0) return { reason: unresolved?.reason ?? 'It names nothing to add.' };
  draft.warnings.push(...warnings);
  return actions;
}

export function onCommands(
  draft: Draft,
  phrase: string,
  wording: Wording,
  change: (command: Command) => void,
): Attempt {
  const found = findCommands(phrase, wording, draft.flow, draft.catalog);
  if ('reason' in found) return found;
  draft.each(found, change);
  return undefined;
}

export function addStep(draft: Draft, what: string, side: string, anchor: string, wording: Wording): Attempt {
  const commands = planAddition(draft, what, wording);
  if ('reason' in commands) return commands;
  if (/^(?:start|beginning|top)$/i.test(side)) {
    const [first] = draft.flow.commands;
    return void draft.insert(commands, first?.name === 'launchApp' ? 'after' : 'before', first);
  }
  if (anchor === '') return void draft.insert(commands, 'after', undefined);
  const found = findCommands(anchor, wording, draft.flow, draft.catalog);
  if ('reason' in found) return found;
  const before = /before/i.test(side);
  // A step of several commands gets one addition, at its edge.
  const anchors = /^(?:the )?step\b/i.test(anchor) ? found.slice(before ? 0 : -1).slice(0, 1) : found;
  return void draft.each(anchors, (command) => draft.insert(commands, before ? 'before' : 'after', command));
}

/** Gives an assertion or a wait its own timeout, and puts such a wait before a tap. */
export function giveTimeout(draft: Draft, command: Command, timeout: number): void {
  const what = `waits up to ${timeout} ms`;
  const { optional, label, ...selector } = toPlainMap(command.args);
  if ('timeout' in command.spec.keys) draft.setKeys(command, { timeout }, what);
  else if (command.name === 'assertVisible' || command.name === 'assertNotVisible') {
    const key = command.name === 'assertVisible' ? 'visible' : 'notVisible';
    draft.replace(command, [{ extendedWaitUntil: { [key]: selector, timeout, label, optional } }], what);
  } else if (command.spec.takesSelector)
    draft.insert([{ extendedWaitUntil: { visible: elementOf(command), timeout } }], 'before', command);
}

export function elementOf({ args }: Command): PlainMap {
  const { id, text, index } = toPlainMap(args);
  return { id, text, index };
}

export function preferIds(draft: Draft, commands: Command[]): Attempt {
  const recorded = draft.changes.length;
  draft.each(commands, (command) => {
    const use = selectorsOf(draft.flow, command).find(({ selector }) => selector.has('text') && !selector.has('id'));
    const text = plain(use?.selector.text('text') ?? '');
    const target = {
      label: text,
      quoted: true,
      alternatives: [],
      role: typingAfter(draft.flow, command) ? ('field' as const) : undefined,
    };
    const [best, tied] = use
      ? bestOf(rankTarget(target, { catalog: draft.catalog, context: contentWords(idsIn(draft.flow).join(' ')) }))
      : [];
    // An assertion on a text stays one, unless the text is that widget's own label.
    const sure =
      best &&
      !tied &&
      !best.widget.pattern &&
      best.unexplained.length === 0 &&
      (!command.name.startsWith('assert') || captionKey(best.widget.label ?? '') === captionKey(text));
    if (use && sure) draft.retarget(use, byWidget(best.widget), `uses the id ${best.widget.eventName}`);
    else if (use) draft.warnings.push(`No single widget fits the text "${text}", so it stays.`);
  });
  return draft.changes.length > recorded
    ? undefined
    : { reason: 'No text selector there fits exactly one widget of the registry.' };
}

function newSelector(draft: Draft, use: SelectorUse, phrase: string, wording: Wording): PlainMap | Refusal {
  const asksForId = /^(?:the )?id\b/i.test(phrase);
  const target = parseTarget(phrase.replace(/^(?:the )?(?:id|text):? /i, ''), wording);
  const [widget] = draft.catalog?.withId(target.label) ?? [];
  if (widget && (asksForId || use.selector.has('id')))
    return widget.pattern ? { id: escapeRegex(target.label) } : byWidget(widget);
  if (asksForId || (use.selector.has('id') && /^\S*(?:_|\p{Ll}\p{Lu})\S*$/u.test(target.label))) {
    const near = draft.catalog?.closestId(target.label);
    return {
      reason: `The registry has no id "${target.label}".${near ? ` Did you mean "${near}"?` : ' Sync it if the widget is new.'}`,
    };
  }
  if (!use.selector.has('id') && !target.noun) return byText(wording.content(phrase.replace(/^(?:the )?text:? /i, '')));
  const found = resolveTarget(target, { catalog: draft.catalog, context: contentWords(idsIn(draft.flow).join(' ')) });
  return 'reason' in found ? found : found.selector;
}

function changeCommand(draft: Draft, command: Command, to: string, wording: Wording, valueWanted: boolean): Attempt {
  const typing = command.name === 'inputText' ? command : valueWanted ? typingAfter(draft.flow, command) : undefined;
  const key = typing ? 'text' : command.spec.takesSelector ? undefined : command.spec.short?.key;
  if (key !== undefined) {
    const value = wording.content(to);
    return void draft.setKeys(typing ?? command, { [key]: escapeExpressions(value) }, `now "${value}"`);
  }
  const [use] = selectorsOf(draft.flow, command);
  if (!use) return { reason: `${command.name} has no text or id to change.` };
  const selector = newSelector(draft, use, to, wording);
  if (typeof selector.reason === 'string') return { reason: selector.reason };
  return void draft.retarget(use, selector as PlainMap, `now ${wording.original(to)}`);
}

/** "Change X to Y", where X is a value, a selector, a field, or a whole command. */
export function changeTo(draft: Draft, what: string, to: string, wording: Wording): Attempt {
  const old = /\bfrom (.+)$/i.exec(what)?.[1] ?? quotedParts(what).at(-1) ?? what.split(' ').at(-1) ?? what;
  const said = [wording.content(what), wording.content(old)].map((text) => text.toLowerCase());
  const exact = draft.flow.strings.filter(({ value, command }) => command && said.includes(plain(value).toLowerCase()));
  // "the password" names a field even where its label is that very word.
  const namesValue =
    exact.length > 0 &&
    (old !== what.split(' ').at(-1) ||
      quotedParts(what).length > 0 ||
      /\d|_/.test(old) ||
      (what === old && !/^\p{Ll}+$/u.test(old)));
  const found = namesValue
    ? [...new Set(exact.flatMap(({ command }) => command ?? []))]
    : findCommands(what, wording, draft.flow, draft.catalog);
  if ('reason' in found) return found;

  const isStep =
    /^(?:an? )?(?:(?:double|long)[- ]?)?(?:tap|press|assert|wait|scroll|swipe|check that|verify that)\w* /.test(to);
  const replacement = isStep ? planAddition(draft, to, wording) : undefined;
  if (replacement && 'reason' in replacement) return replacement;
  let refusal: Attempt;
  draft.each(found, (command) => {
    if (replacement) draft.replace(command, replacement, `now ${wording.original(to)}`);
    else
      refusal ??= changeCommand(
        draft,
        command,
        to,
        wording,
        !namesValue && !/\b(?:id|selector|tap|label)\b/i.test(what),
      );
  });
  return refusal;
}
