import { parseExpectations } from '../expectation.ts';
import type { Intent } from '../intent.ts';
import { COUNT, countOf, TAP_VERB, TYPE_VERB } from '../vocabulary.ts';
import { pattern, type Wording } from '../wording.ts';
import { check, type ClauseReader, type Form, unclear, WAIT_MS } from './form.ts';

const IS_TYPING = pattern`^(?:re-?)?(?:${TYPE_VERB}|fill|search)\b`;
const OMITTED = '(?:enter|typ|fill|select|choos|provid|tick|check|accept|chang|mak|add|giv|tapp|click|agree)ing';
const NEXT_ORDER = `(?:${TAP_VERB}|select|submit|enter|type|open|go|swipe|scroll)`;
const HAS_ORDER = pattern` ${NEXT_ORDER} `;
const HAPPENS = '(?:appears?|shows up|loads|opens|disappears|(?:is|are) (?:shown|visible|displayed|enabled|loaded))';

/** Conditions and repeats do not nest: nobody writes a step so, and a misreading would. */
function inner(clause: string, wording: Wording, read: ClauseReader): Intent[] {
  const nests = /\b(?:if|twice|thrice|times)\b/i.test(clause);
  return nests ? unclear('It has several conditions or repeats. Write one in each step.') : read(clause, wording);
}

/** Negations, conditions and repeats, which wrap another clause. */
export const MODIFIER_FORMS: Form[] = [
  [
    pattern`^(?:without|leav(?:e|ing)) .+? (${NEXT_ORDER} .+)$`,
    ([main = ''], wording, _clause, read) => read(main, wording),
  ],
  [
    /^(?:do not|don['’]?t|does not|doesn['’]t|never|without|avoid)\b(.*)$/i,
    ([rest = '']) =>
      HAS_ORDER.test(rest.trim().replace(/ or \S+/g, ''))
        ? unclear('It mixes what to do with what not to do. Write them apart.')
        : [{ kind: 'nothing' }],
  ],
  [
    /^(?:leave|keep) .+ (?:empty|blank|unchecked|unticked|unchanged|as is|as it is)$|^(?:enter|type) nothing\b|^note: /i,
    () => [{ kind: 'nothing' }],
  ],
  [
    pattern`^(.+?),? (?:without ${OMITTED}\b|but (?:do not|don't)\b|leaving .+ (?:empty|blank)|with .+ (?:empty|blank)$).*$`,
    ([main = ''], wording, _clause, read) => read(main, wording),
  ],
  [
    pattern`^(${TAP_VERB} .+?),? (?:when|once|after|as soon as) (.+ ${HAPPENS})$`,
    ([action = '', event = ''], wording, _clause, read) => {
      // A tap waits for its own target.
      if (/^it /i.test(event)) return read(action, wording);
      return [...check(event, wording, WAIT_MS), ...read(action, wording)];
    },
  ],
  [
    pattern`^(${TAP_VERB} .+?),? after (\p{L}+ing .+)$`,
    ([action = '', earlier = ''], wording, _clause, read) => [...read(earlier, wording), ...read(action, wording)],
  ],
  [
    pattern`^(${TAP_VERB} .+?),? (?:but not|and not|instead of|rather than) .+$`,
    ([main = ''], wording, _clause, read) => read(main, wording),
  ],
  [
    pattern`^(?:${TAP_VERB}|select|tick) .+ (?:except|unless) `,
    () => unclear('It makes an exception. Name each thing to tap.'),
  ],
  [
    /^if (.+?)(?:,? then|,) (.+)$|^(.+?),? if (.+)$/i,
    ([condition, action, actionFirst = '', conditionLast = ''], wording, _clause, read) => {
      if (/^(?:verify|check|see|confirm|validate|observe|check to see)$/i.test(actionFirst)) return undefined;
      const intents = inner(action || actionFirst, wording, read);
      const [only] = intents;
      const stated = condition || conditionLast;
      if (
        /^(?:it (?:is |'s )?)?(?:shown|shows|visible|appears|present|displayed|prompted|asked|available)$/i.test(
          stated,
        ) &&
        only?.kind === 'gesture'
      ) {
        return [
          { kind: 'if', condition: [{ kind: 'element', target: only.target, absent: false, said: stated }], intents },
        ];
      }
      return [{ kind: 'if', condition: parseExpectations(stated, wording), intents }];
    },
  ],
  [
    /^repeat\b|^do the same\b|^keep \p{L}+ing\b|\bfor (?:each|every|all)\b/iu,
    () => unclear('It repeats other steps. Write them out.'),
  ],
  [
    pattern`^(.+?) (?:(twice)|(thrice)|(${COUNT})(?: more)? times)(?: (?:quickly|rapidly|in a row|in quick succession|to .+))?$`,
    ([action = '', twice, thrice, count = ''], wording, _clause, read) => {
      const times = twice ? 2 : thrice ? 3 : countOf(count);
      if (IS_TYPING.test(action) || times === 0)
        return unclear('It does not say what each round does. Write them out, and quote the value.');
      return [{ kind: 'repeat', times, intents: inner(action, wording, read) }];
    },
  ],
  [
    pattern`^${TAP_VERB} .+ (?:(?:multiple|several|many|a few) times|repeatedly|until .+)$`,
    () => unclear('It does not say how many times. Give a number.'),
  ],
];
