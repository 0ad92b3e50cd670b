import { type Command, commandName, escapeExpressions, type PlainValue } from '@maestrosmith/flow';
import { pattern, quotedParts } from '../grammar/wording.ts';
import { addAtStart, addBeside, planAddition } from './additions.ts';
import { changeTo } from './changes.ts';
import { attempt, elementOf, isTap, refuse } from './commands.ts';
import type { Draft, Side } from './draft.ts';
import { ADD, CHANGE, type Form, type Order, REMOVE } from './form.ts';
import { commentOut, moveSteps, preferIds, removeDuplicates, removeSteps, setKey, swapSteps } from './operations.ts';
import { findCommands } from './references.ts';

const IDS =
  '(?:the |their |its |an? )?(?:widget |registry |semantics? )?(?:ids?|identifiers?)(?:[- ]based)?(?: selectors?| ones)?(?: from the registry)?';
const TEXTS = '(?:all )?(?:the )?(?:text(?:[- ]based)?(?: selectors?| locators?)?|selectors?|locators?)';
const ANYWHERE = '(?: where(?:ver)? (?:possible|available)| everywhere)?';
const KEY =
  '(optional|enabled|checked|focused|selected|index|retryTapIfNoChange|waitToSettleTimeoutMs|clearKeychain|stopApp|centerElement|maxRetries|times|speed|duration|label)';
const TIMES = '(?:up to |at most )?(?:(\\d+|two|three) times|(once|twice))';
const EDGE =
  '(?:(?:at|to) the (?:very )?(end|bottom|start|beginning|top)|as the (first|last|final) (?:step|command))(?: of the (?:flow|test))?';
const SIDE = '(?:right |just |immediately |directly )?(before|after|following|prior to)';

function sideOf(word: string): Side {
  return /^(?:before|above|prior)/i.test(word) ? 'before' : 'after';
}

function isStart(edge: string): boolean {
  return /start|beginning|top|first/i.test(edge);
}

function countOf(word: string): number | undefined {
  return word === '' ? undefined : ({ once: 1, twice: 2, two: 2, three: 3 }[word.toLowerCase()] ?? Number(word));
}

function keyValue({ wording }: Draft, phrase: string): PlainValue {
  if (/^(?:true|false|)$/i.test(phrase)) return !/false/i.test(phrase);
  return /^\d{1,9}$/.test(phrase) ? Number(phrase) : escapeExpressions(wording.content(phrase));
}

function onEach(draft: Draft, phrase: string, change: (command: Command) => void): void {
  draft.each(findCommands(draft, phrase, isTap), change);
}

function useIds(subjects: string[], { draft }: Order): void {
  const subject = subjects.join('');
  if (!draft.catalog) refuse('There is no registry to take ids from. Sync or pass one.');
  if (preferIds(draft, subject ? findCommands(draft, subject, isTap) : draft.flow.allCommands) === 0)
    refuse('No text selector there fits exactly one widget of the registry.');
}

function setClearState(_groups: string[], { draft, text }: Order): void | false {
  if (/\b(?:after|end)\b/i.test(text)) return false;
  const negated = pattern`\b(?:not|don't|never|no longer|${REMOVE}|without|false|stop|disable|off)\b`.test(text);
  const clearState = negated === /\b(?:keep|preserve)\b/i.test(text);
  const wipes = clearState ? [] : draft.flow.allCommands.filter(({ name }) => name === 'clearState');
  const launches = draft.flow.allCommands.filter(({ name }) => name === 'launchApp');
  if (launches.length + wipes.length === 0) refuse('The flow has no launchApp.');
  const chosen = clearState
    ? launches.slice(0, /\b(?:all|every|each)\b/i.test(text) ? undefined : 1)
    : launches.filter(({ args }) => args.get('clearState')?.value);
  draft.each(chosen, (command) => draft.setKeys(command, { clearState }, `clearState is ${clearState}`));
  draft.each(wipes, (command) => draft.remove(command));
}

function retry([subject = '', ...times]: string[], { draft }: Order): void {
  const maxRetries = countOf(times.join('')) ?? 2;
  if (maxRetries > 3 || maxRetries < 1) refuse('Maestro retries one to three times.');
  onEach(draft, subject, (command) => {
    if (command.parent?.name === 'retry') draft.setKeys(command.parent, { maxRetries }, `maxRetries is ${maxRetries}`);
    else draft.wrap(command, 'retry', { maxRetries }, 'retried on failure');
  });
}

function add(what: string, side: string, anchor: string, edge: string, { draft, text }: Order): void | false {
  // Without a word for adding or a place, only what is plainly a step counts as one.
  const plainly =
    pattern`^${ADD}\b`.test(text) ||
    side + edge !== '' ||
    quotedParts(what).length > 0 ||
    / \p{Lu}|\d|_|\b(?:visible|shown|displayed|appears?|button|field)\b/u.test(what);
  if (side !== '') return addBeside(draft, what, sideOf(side), anchor);
  if (isStart(edge)) return addAtStart(draft, what);
  const commands =
    plainly && (edge !== '' || pattern`^${ADD}\b`.test(text))
      ? planAddition(draft, what)
      : attempt(() => planAddition(draft, what));
  if (
    !commands ||
    (!plainly && commands.some((command) => /On$|^assert|^input|Visible$|Until$/.test(commandName(command))))
  )
    return false;
  draft.insert(commands, 'after', undefined);
}

export const STEP_FORMS: Form[] = [
  [
    pattern`^(?:use|prefer|switch to) ${IDS}(?: (?:instead of|rather than|in place of|over) ${TEXTS})?${ANYWHERE}(?: (?:for|on|in) (.+?))?(?: instead(?: of ${TEXTS})?)?$`,
    useIds,
  ],
  [
    pattern`^(?:${CHANGE}|make|migrate) (?:${TEXTS}|the flow|(.+?))(?: (?:with|to|into|by))?(?: use)? ${IDS}(?: instead of ${TEXTS})?${ANYWHERE}$`,
    useIds,
  ],
  [
    /\bclear(?:ing|s)? ?state\b|\b(?:clear(?:ing)?|keep|preserve|wipe|reset) (?:the )?(?:app(?:'s)? )?(?:state|data)\b|\b(?:fresh|clean) (?:state|install)\b/i,
    setClearState,
  ],
  [
    pattern`^(?:make|mark|set) (.+?) (?:as |to )?(?:required|mandatory|non-optional|not optional)$`,
    ([subject = ''], { draft }) => setKey(draft, subject, 'optional', undefined),
  ],
  [
    pattern`^(?:(?:make|mark|set) (.+?) (?:as |to )?|(.+) (?:should|must) be )optional$`,
    (subjects, { draft }) => setKey(draft, subjects.join(''), 'optional', true),
  ],
  [
    pattern`^${REMOVE} (?:the )?${KEY}(?:: \S+| flag)? (?:from|on|of) (.+)$`,
    ([key = '', subject = ''], { draft }) => setKey(draft, subject, key, undefined),
  ],
  [
    pattern`^(?:${ADD}|set|use) (?:an? |the )?${KEY}(?:(?::| to| =)? (\S+))? (?:to|on|for) (.+)$`,
    ([key = '', value = '', subject = ''], { draft }) =>
      !/^(?:tap|click|assert\w*|check|wait|step)$/i.test(value) && setKey(draft, subject, key, keyValue(draft, value)),
  ],
  [
    pattern`^${CHANGE} (?:the )?${KEY} (?:of|on|for) (.+) to (\d+|true|false)$`,
    ([key = '', subject = '', value = ''], { draft }) => setKey(draft, subject, key, keyValue(draft, value)),
  ],
  [
    pattern`^${CHANGE} (?:the )?(?:repeat|loop)(?: count)?(?: from \d+)? to (\d{1,9})(?: times)?$`,
    ([times = ''], { draft }) => setKey(draft, 'repeat', 'times', Number(times)),
  ],
  [
    pattern`^(?:retry|add (?:an? )?retr(?:y|ies)(?: logic| block)? (?:to|for|around|on)) (.+?)(?: ${TIMES})?(?: if it fails| on failure)?$`,
    retry,
  ],
  [
    pattern`^(?:wrap|put) (.+?) in(?:side)? (?:an? )?retry(?: block)?(?:,? (?:with )?(\d+) (?:retries|attempts))?$`,
    retry,
  ],
  [
    pattern`^repeat (.+?) ${TIMES}$`,
    ([subject = '', ...times], { draft }) => {
      const [command, other] = findCommands(draft, subject, isTap);
      if (!command || other) refuse('Only one command at a time can be repeated.');
      draft.wrap(command, 'repeat', { times: countOf(times.join('')) }, 'repeated');
    },
  ],
  [
    pattern`^(?:only )?(.+?) (?:only )?(?:if|when) it(?: is|'s)? (?:visible|shown|displayed|present|there|appears|shows(?: up)?)$`,
    ([subject = ''], { draft }) =>
      attempt(() => findCommands(draft, subject, isTap)) !== undefined &&
      onEach(draft, subject, (command) => {
        const visible =
          (isTap(command) && elementOf(draft.flow, command)) || refuse('Only a tap can depend on its own element.');
        draft.wrap(command, 'runFlow', { when: { visible } }, 'runs only if its element is visible');
      }),
  ],
  [
    pattern`^${REMOVE} (?:the |all |any )*(?:duplicated?|repeated) (.+)$`,
    ([subject = ''], { draft }) => removeDuplicates(draft, subject),
  ],
  [
    pattern`^(?:${REMOVE}|skip|(?:do not|don't|no need to)(?= (?:tap|click|assert|check|verify|take|wait|scroll|hide|enter|type) )) (.+?)(?: any ?more)?$`,
    ([subject = ''], { draft }) => removeSteps(draft, subject),
  ],
  [
    pattern`^(?:comment out|disable(?=.*\b(?:step|line|assertion|tap|check)\b)) (.+)$`,
    ([subject = ''], { draft }) => commentOut(draft, subject),
  ],
  [
    pattern`^move (.+?) (?:to |so (?:that )?it (?:comes|runs|is) )?(?:right |just )?(before|after|above|below) (.+)$`,
    ([subject = '', side = '', anchor = ''], { draft }) => moveSteps(draft, subject, sideOf(side), anchor),
  ],
  [
    pattern`^move (.+?) ${EDGE}$`,
    ([subject = '', ...edge], { draft }) => {
      const launches = draft.flow.commands[0]?.name === 'launchApp';
      if (isStart(edge.join(''))) moveSteps(draft, subject, launches ? 'after' : 'before', 'first command');
      else moveSteps(draft, subject, 'after', 'last command');
    },
  ],
  [
    pattern`^(?:swap|switch) (?:the order of )?(step|line|command)s? (\d+) (?:and|with) (?:\1 )?(\d+)$`,
    ([unit, one, other], { draft }) => swapSteps(draft, `${unit} ${one}`, `${unit} ${other}`),
  ],
  [
    pattern`^(?:swap|switch) (?:the order of )?(.+?) and (.+)$`,
    ([one = '', other = ''], { draft }) => swapSteps(draft, one, other),
  ],
  [
    pattern`^(?:use|(tap|click|assert|check|verify|expect)(?: on| for)?|enter|type) (.+?) (?:instead of|rather than|in place of) (.+)$`,
    ([verb, to = '', what = ''], { draft }) =>
      changeTo(draft, verb ? `${verb.replace(/expect|verify/i, 'assert').toLowerCase()} from ${what}` : what, to),
  ],
  [pattern`^use (.+?) (?:for|as) (.+)$`, ([to = '', what = ''], { draft }) => changeTo(draft, what, to)],
  [
    pattern`^(?:in|on|for) (.+?), ${CHANGE} (.+?) (?:to|with) (.+)$`,
    ([place, what = '', to], { draft }) => changeTo(draft, what, `${to} in ${place}`),
  ],
  [
    pattern`^(?:replace|swap|substitute) (.+?) (?:with|by) (.+)$`,
    ([what = '', to = ''], { draft }) => changeTo(draft, what, to),
  ],
  [pattern`^${CHANGE} (.+? from .+?) to (.+)$`, ([what = '', to = ''], { draft }) => changeTo(draft, what, to)],
  [
    pattern`^${CHANGE} (.+?(?: (?:to|into) .+?)??) (?:to|into|with|->|=>|→) (.+)$`,
    (_groups, { draft, text }) => {
      // "Change Add to cart to Buy": each "to" may be the one that divides.
      const joints = [...text.matchAll(/ (?:to|into|with|->|=>|→) /gi)];
      const readings = joints.map(
        ({ index, 0: joint }) => [text.slice(text.indexOf(' ') + 1, index), text.slice(index + joint.length)] as const,
      );
      const known = readings.findLast(([what]) =>
        draft.flow.strings.some(({ value }) => value.toLowerCase() === what.toLowerCase()),
      );
      const [what, to] = known ?? readings[0] ?? ['', ''];
      changeTo(draft, what, to);
    },
  ],
  [
    pattern`^(.+?) (?:(?:was|has been|got|is|has) (?:renamed|changed)(?: (from .+?))? to|(?:renamed|changed)(?: (from .+?))? to|is now(?: called| labell?ed| named)?|now (?:says|reads)|should (?:be|say|read)(?! (?:visible|shown|displayed|hidden)\b)) (.+)$`,
    ([what, from, alsoFrom, to = ''], { draft }) => changeTo(draft, `${what} ${from}${alsoFrom}`.trim(), to),
  ],
  [
    pattern`^${SIDE} (.+?)(?:,? ${ADD}|,) (.+)$`,
    ([side = '', anchor = '', what = ''], order) => add(what, side, anchor, '', order),
  ],
  [pattern`^${EDGE},? (?:${ADD} )?(.+)$`, ([edge, nth, what = ''], order) => add(what, '', '', `${edge}${nth}`, order)],
  [
    pattern`^(?:${ADD} )?(.+?) between (?:(step|line)s (\d+)|(.+?)) and .+$`,
    ([what = '', unit, at, anchor], order) => add(what, 'after', anchor || `${unit} ${at}`, '', order),
  ],
  [
    pattern`^${ADD} (an? \w+|\w+) ${SIDE} (.+?) ((?:that|to (?:check|verify|make sure)) .+)$`,
    ([noun, side = '', anchor = '', what], order) => add(`${noun} ${what}`, side, anchor, '', order),
  ],
  [
    pattern`^${ADD} (an? \w+|\w+) ${EDGE},? (.+)$`,
    ([noun, edge, nth, what], order) => add(`${noun} ${what}`, '', '', `${edge}${nth}`, order),
  ],
  [
    pattern`^(?:${ADD}:? )?(.+?)(?:,? ${SIDE} (.+)| ${EDGE}| to the (?:flow|test))?$`,
    ([what = '', side = '', anchor = '', edge, nth], order) => add(what, side, anchor, `${edge}${nth}`, order),
  ],
];
