import { type Command, commandName, escapeExpressions, type PlainValue, toPlainCommand } from '@maestrosmith/flow';
import { pattern, QUOTED, quotedParts } from './wording.ts';
import { addAtStart, addBeside, planAddition } from './additions.ts';
import { changeTo, matchInPart } from './changes.ts';
import { attempt, elementOf, isTap, refuse } from './commands.ts';
import type { Draft, Side } from './draft.ts';
import { mendStaleIds } from './failure.ts';
import { ADD, CHANGE, type Form, type Order, REMOVE } from './form.ts';
import {
  addComment,
  commentOut,
  moveSteps,
  preferIds,
  removeDuplicates,
  removeSteps,
  setKey,
  swapSteps,
} from './operations.ts';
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

/** A prohibition, a question or a change. Read as a step, its words would end up in a selector. */
const NOT_A_STEP =
  /^(?:do not|don't|never|keep|leave|ignore|undo|revert|should|shall|why|what|how|is|does)\b|\b(?:instead|rather than|except)\b/i;
const NAMES_A_COMMAND = /\bthe .+ (?:assertion|check|step|tap)$/i;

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

function retry([subject = '', ...times]: string[], { draft }: Order): void {
  const maxRetries = countOf(times.join('')) ?? 2;
  if (maxRetries > 3 || maxRetries < 1) refuse('Maestro retries one to three times.');
  onEach(draft, subject, (command) => {
    if (command.parent?.name === 'retry') draft.setKeys(command.parent, { maxRetries }, `maxRetries is ${maxRetries}`);
    else draft.wrap(command, 'retry', { maxRetries }, 'retried on failure');
  });
}

function add(what: string, side: string, anchor: string, edge: string, { draft, text }: Order): void | false {
  if (NOT_A_STEP.test(what) || (!pattern`^${ADD}\b`.test(text) && NAMES_A_COMMAND.test(what))) return false;
  if (/\b(?:shown|visible|displayed|appears|is) at the (?:very )?(?:top|bottom)\W*$/i.test(text))
    refuse('That can be a place on the screen or in the flow. For the flow, say "at the start" or "at the end".');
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
  const [only, more] = commands.filter((command) => /On$|^repeat$/.test(commandName(command)));
  const bare = edge === '' && !pattern`^${ADD}\b|\bagain$`.test(text) && commands.length === 1;
  const [existing] =
    (bare &&
      only &&
      !more &&
      attempt(() =>
        findCommands(draft, what.replace(/\b(?:the (?:first|second|third|last)|twice|\w+ times)\b/gi, '')),
      )) ||
    [];
  if (existing)
    refuse(`The flow already has ${draft.place(existing)}. Say "add ..." for another, or "change ... to ...".`);
  draft.insert(commands, 'after', undefined);
}

function onlyOn([subject = '', word = '']: string[], { draft, text }: Order): void | false {
  if (!/\bonly\b/i.test(text) || !attempt(() => findCommands(draft, subject, isTap))) return false;
  const platform = { android: 'Android', ios: 'iOS' }[word.toLowerCase()] ?? 'Web';
  onEach(draft, subject, (command) =>
    draft.wrap(command, 'runFlow', { when: { platform } }, `runs only on ${platform}`),
  );
}

function makeConditional([subject = '']: string[], { draft }: Order): void | false {
  if (!attempt(() => findCommands(draft, subject, isTap))) return false;
  onEach(draft, subject, (command) => {
    const visible =
      (isTap(command) && elementOf(draft.flow, command)) || refuse('Only a tap can depend on its own element.');
    draft.wrap(command, 'runFlow', { when: { visible } }, 'runs only if its element is visible');
  });
}

function duplicate([subject = '']: string[], { draft }: Order): void {
  const commands = findCommands(draft, subject, isTap);
  draft.insert(commands.map(toPlainCommand), 'after', commands.at(-1));
}

export const STEP_FORMS: Form[] = [
  [
    pattern`^(?:${CHANGE}|sync) (?:all )?(?:the )?(?:(?:stale|old|outdated|broken|renamed|unknown) (?:ids?|selectors?)|(?:ids|selectors) (?:to match|from|with|against) the (?:new |latest |current )?registry)$`,
    (_groups, { draft }) => mendStaleIds(draft),
  ],
  [
    pattern`^${ADD} (?:an? |the )?comment (?:saying |that says )?(${QUOTED}) (?:above|before|to|on|for) (.+)$`,
    ([words = '', subject = ''], { draft }) => addComment(draft, subject, words),
  ],
  [
    pattern`^${ADD} (?:an? |the )?comment (?:above|before|to|on|for) (.+?)(?: saying| that says|:)? (${QUOTED})$`,
    ([subject = '', words = ''], { draft }) => addComment(draft, subject, words),
  ],
  [
    pattern`^(?:${ADD}|${REMOVE}) (?:an? |the |all |some )*comments?\b`,
    () => refuse('Comments can only be added, as in: add a comment "why" above the last tap.'),
  ],
  [
    pattern`^(?:make|${CHANGE}) (.+?) (?:to |into )?(?:use )?(?:an? )?(?:partial|contains|substring) match$`,
    ([subject = ''], { draft }) => matchInPart(draft, subject),
  ],
  [pattern`^(?:only )?(?:run |do |make )?(.+?)(?: run)?(?: only)? (?:on|for) (android|ios|web)(?: only)?$`, onlyOn],
  [pattern`^duplicate (.+)$`, duplicate],
  [
    pattern`^(long[- ]?press|double[- ]?(?:tap|click))(?: on)? (.+?) instead(?: of (?:an? )?(?:tap|click)\w*(?: on)?(?: it)?)?$`,
    ([how = '', what], { draft }) => changeTo(draft, `tapping ${what}`, how.toLowerCase()),
  ],
  [
    pattern`^${REMOVE} (?:the |all )?timeouts?(?: (?:from|on|of) (.+))?$`,
    ([subject], { draft }) => setKey(draft, subject || 'all waits', 'timeout', undefined),
  ],
  [
    pattern`^swipe (up|down|left|right) (?:instead(?: of (\w+))?|rather than (\w+))$`,
    ([to = '', ...old], { draft }) => changeTo(draft, `the swipe ${old.join('')}`.trim(), to),
  ],
  [
    pattern`^(?:use|prefer|switch to) ${IDS}(?: (?:instead of|rather than|in place of|over) ${TEXTS})?${ANYWHERE}(?: (?:for|on|in) (.+?))?(?: instead(?: of ${TEXTS})?)?$`,
    useIds,
  ],
  [
    pattern`^(?:${CHANGE}|make|migrate) (?:${TEXTS}|the flow|(.+?))(?: (?:with|to|into|by))?(?: use)? ${IDS}(?: instead of ${TEXTS})?${ANYWHERE}$`,
    useIds,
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
    makeConditional,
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
  [pattern`^(?:use|enter|type) (.+) (\S+) instead$`, ([what = '', to = ''], { draft }) => changeTo(draft, what, to)],
  [
    pattern`^if (.+?) (?:is (?:visible|shown|displayed|present)|appears|shows(?: up)?),? (?:then )?(tap|click)(?: on)? it$`,
    ([element = '', verb = ''], order) =>
      makeConditional([`${verb} ${element}`], order) === false
        ? add(`${verb} ${element} if it appears`, '', '', 'end', order)
        : undefined,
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
    pattern`^(?:${ADD} )?(.+?) before and after (.+)$`,
    ([what = '', anchor = ''], order) =>
      add(what, 'before', anchor, '', order) ?? add(what, 'after', anchor, '', order),
  ],
  [
    pattern`^(?:${ADD} )?(.+?) ${SIDE} (.+?),? and ${SIDE} (.+)$`,
    ([what = '', side = '', anchor = '', otherSide = '', other = ''], order) =>
      add(what, side, anchor, '', order) ?? add(what, otherSide, other, '', order),
  ],
  [
    pattern`^(?:${ADD} )?(.*screenshot) (?:${SIDE} (.+?)|${EDGE}),? (?:and )?(?:called|named|call it|name it) (.+)$`,
    ([what, side = '', anchor = '', edge, nth, name], order) =>
      add(`${what} named ${name}`, side, anchor, `${edge}${nth}`, order),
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
