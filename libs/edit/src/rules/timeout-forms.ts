import { pattern } from './wording.ts';
import { attempt, refuse } from './commands.ts';
import { DURATION, giveTimeout, isWait, longerThan, toMilliseconds } from './durations.ts';
import { failedCommands } from './failure.ts';
import { ADD, CHANGE, type Form, type Order } from './form.ts';
import { findCommands } from './references.ts';

const RAISE = 'increase|raise|extend|bump(?: up)?|lengthen';
const LOWER = 'decrease|reduce|lower|shorten';
const NEW_AMOUNT = pattern`(?:^| )(?:(to|by|of|an?|=) )?${DURATION}(?= |$)`;
const OLD_AMOUNT = pattern` from ${DURATION}`;

function changeTimeout(subject: string, from: (current: number) => number, { draft, failure }: Order): void {
  const timed = draft.flow.allCommands.filter(({ args }) => args.has('timeout'));
  const failed = failure && attempt(() => failedCommands(draft.flow, failure).slice(0, 1));
  const commands = /^(?:all|every|each|both)?$/i.test(subject)
    ? (subject === '' && failed) || timed
    : findCommands(draft, subject, isWait);
  if (commands.length === 0)
    refuse('No command has a timeout. Say which one should wait, as in "wait 30 seconds for Dashboard".');
  const waits = commands.filter(isWait);
  draft.each(waits.length > 0 ? waits : commands.slice(0, 1), (command) => giveTimeout(draft, command, from));
}

/** "Increase the timeout of the last assertion from 5 to 20 seconds", with its parts in any order. */
function readTimeoutOrder([verb = '', words = '']: string[], order: Order): void {
  const [, oldAmount = '', oldUnit = ''] = OLD_AMOUNT.exec(words) ?? [];
  // A step's number is not an amount.
  const rest = words.replace(OLD_AMOUNT, '').replace(/\b(step|line|command) (?=\d)/gi, '$1#');
  const [phrase = '', joint, amount = '', unit = ''] = NEW_AMOUNT.exec(rest) ?? [];
  const subject = rest
    .replace(phrase, ' ')
    .replace(/\b(?:wait )?(?:time ?outs?|wait(?:ing)? times?|longer|shorter)\b/gi, ' ')
    .replace(/#(?=\d)/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:(?:the|an?|for|of|on|in|to)(?: |$))+|(?: the|'s)$/gi, '');
  const given = toMilliseconds(amount, unit);
  const old = toMilliseconds(oldAmount, oldUnit || unit);
  const lowers = pattern`^(?:${LOWER})`.test(verb) || /\bshorter\b/i.test(words);
  const raises = pattern`^(?:${RAISE})`.test(verb);
  const from = (current: number): number => {
    if (subject === '' && old !== undefined && current !== old) return current;
    if (/^(?:double|triple|halve)/i.test(verb))
      return Math.round(current * (/^d/i.test(verb) ? 2 : /^t/i.test(verb) ? 3 : 0.5));
    if (given === undefined)
      return lowers || (/ to /.test(` ${words}`) && !subject)
        ? refuse('Say how long, as in "to 5 seconds".')
        : longerThan(current);
    if (joint?.toLowerCase() === 'by') return current + (lowers ? -given : given);
    if (raises && given < current && subject !== '')
      order.draft.warnings.push(`It waited up to ${current} ms, so ${given} ms is shorter.`);
    return raises && subject === '' ? Math.max(current, given) : given;
  };
  changeTimeout(subject, from, order);
}

export const TIMEOUT_FORMS: Form[] = [
  [
    pattern`^wait (?:for (.+?) )?(?:for |up to )?${DURATION}(?: for (.+?))? (?:instead of|rather than) \d[\w. ]*$`,
    ([before, amount = '', unit = '', after], order) =>
      changeTimeout(`${before}${after}`, (current) => toMilliseconds(amount, unit) ?? current, order),
  ],
  [
    pattern`^(${RAISE}|${LOWER}|${CHANGE}|${ADD}|double|triple|halve|give|make|use) ((?!(?:an? )?(?:extendedWait|wait (?:for|until)|assert|step to|check that)).*\b(?:time ?outs?|wait(?:ing)? times?)\b.*)$`,
    readTimeoutOrder,
  ],
  [pattern`^(${RAISE}|${LOWER}|double|halve) (.*\b(?:waits?|extendedWaitUntil)\b.*)$`, readTimeoutOrder],
  [pattern`^(${CHANGE}) (.*\b(?:waits?|extendedWaitUntil)\b.* to ${DURATION})$`, readTimeoutOrder],
  [
    pattern`^(?:wait (?:a (?:bit|little) )?longer(?: for (.+?))?(?: to (?:appear|show|load))?|give (.+) more time(?: to \w+)?|make (.+) wait longer)$`,
    (subjects, order) => changeTimeout(subjects.join(''), longerThan, order),
  ],
  [
    pattern`^wait (?:for )?(?:up to )?${DURATION} for ((?:(?! before | after | at the ).)+?)(?: to (?:appear|show|load|be visible))?$`,
    ([amount = '', unit = '', subject = ''], order) =>
      attempt(() => findCommands(order.draft, subject, isWait)) !== undefined &&
      changeTimeout(subject, (current) => toMilliseconds(amount, unit) ?? current, order),
  ],
];
