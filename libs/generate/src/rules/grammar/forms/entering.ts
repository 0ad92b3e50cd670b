import type { Intent } from '../intent.ts';
import { parseTarget } from '../target.ts';
import { parseTyping } from '../typing.ts';
import { TYPE_VERB } from '../vocabulary.ts';
import { pattern, QUOTED, quotedParts, type Wording } from '../wording.ts';
import { type Form, gestures, toggle, unclear } from './form.ts';

/** "the card details: Number: 4111, CVV: 123". */
const HEADING = /^[\p{L} ]{0,40}\b(?:details|credentials|following|information|form): /iu;

function typing(
  written: string,
  wording: Wording,
  options: { fieldFirst?: boolean; replace?: boolean } = {},
): Intent[] {
  const phrase = /: .+: /.test(written) ? written.replace(HEADING, '') : written;
  if (
    /^(?:(?:an?|the|all|your|valid|invalid|required|mandatory|login|user|other|remaining) )*(?:credentials|details|fields|form|data|information|info)\b(?! field|:| \S*[\d\uE000])/i.test(
      phrase,
    )
  ) {
    return [{ kind: 'typeData' }];
  }
  const fields = parseTyping(phrase, wording, options.fieldFirst);
  const plain = fields.length === 1 && !options.fieldFirst && quotedParts(phrase).length === 0;
  return fields.map((readings) => ({
    kind: 'type',
    readings,
    replace: options.replace,
    whole: plain ? wording.original(phrase) : undefined,
  }));
}

/** Putting text into fields, and taking it out. */
export const ENTERING_FORMS: Form[] = [
  [
    /^(?:clear|erase|empty|(?:delete|remove)(?= the (?:text|value|content)))(?: out)?(?: (?:the )?(?:text|value|contents?)(?: (?:in|from|of))?)?(?: (.+))?$/i,
    ([phrase], wording, clause) => {
      const target = phrase && phrase !== 'it' ? parseTarget(phrase, wording) : undefined;
      const isField = target === undefined || target.role === 'field' || /\b(?:text|value|contents?)\b/i.test(clause);
      return isField
        ? [
            {
              kind: 'clear',
              target: target && !/^field$/i.test(target.label) ? { ...target, role: 'field' } : undefined,
            },
          ]
        : [
            {
              kind: 'goal',
              said: wording.original(clause),
              otherwise: [
                {
                  kind: 'ifRole',
                  target,
                  role: 'field',
                  intents: [{ kind: 'clear', target: { ...target, role: 'field' } }],
                  otherwise: unclear(
                    'It names no field or button that the registry knows. Say "field", or what to tap.',
                  ),
                },
              ],
            },
          ];
    },
  ],
  [
    /^paste(?: it| the (?:copied )?text)?(?: in(?:to)? (.+))?$/i,
    ([field], wording) => [
      ...(field ? gestures('tapOn', field, wording) : []),
      { kind: 'device', commands: ['pasteText'] },
    ],
  ],
  [
    /^(?:search|look up)(?: for)? (.+?)(?: (?:in|using|with|from) (.*\bsearch\b.*))?$/i,
    ([what = '', where], wording) => {
      const [quoted] = quotedParts(what);
      const value =
        quoted === undefined && /^(?:an?|the|any|some|by) /i.test(what)
          ? { described: 'search term' }
          : { literal: wording.content(quoted ?? what) };
      const field = { ...parseTarget(where?.replace(/ bar$/i, '') || 'Search', wording), role: 'field' as const };
      return [{ kind: 'type', readings: [{ field, value }], submit: true }];
    },
  ],
  [
    /^(?:(?:log|sign) ?in|sign ?up|register) (?:with|using|as) (.+)$/i,
    ([what = ''], wording, clause) => {
      const fields = parseTyping(what, wording);
      const given = fields.every(([reading]) => reading?.field && 'literal' in reading.value) && fields.length > 1;
      return given
        ? [...typing(what, wording), { kind: 'goal', said: clause.replace(/ (?:with|using|as) .*/i, '') }]
        : undefined;
    },
  ],
  [
    pattern`^(add|send|post|apply|redeem) (?:an? |the )?(\p{L}+(?: \p{L}+)??):? (?:(?:saying|called|named) )?(${QUOTED}|\S*\d\S*)$`,
    ([verb = '', name = '', value = ''], wording, clause) => {
      const field = { ...parseTarget(name, wording), role: 'field' as const };
      const warning = `The text is typed, but no "${verb}" button is known. If one must be tapped, say so.`;
      // "Add remarks" may be no more than typing. "Send a message" is not.
      const otherwise: Intent[] | undefined = /^add$/i.test(verb)
        ? [{ kind: 'device', commands: [], warning }]
        : undefined;
      const intents: Intent[] = [
        { kind: 'type', readings: [{ field, value: { literal: wording.content(value) } }] },
        { kind: 'goal', said: `${verb} ${name}`, otherwise },
      ];
      return [
        {
          kind: 'ifRole',
          target: field,
          role: 'field',
          intents,
          otherwise: [{ kind: 'goal', said: wording.original(clause) }],
        },
      ];
    },
  ],
  [
    /^fill(?: in| out)? (.+)$/i,
    ([phrase = ''], wording) => typing(phrase, wording, { fieldFirst: / with /i.test(phrase) }),
  ],
  [/^(?:set|change|switch) (.+) to (?:on|off|enabled|disabled)$/i, ([phrase = ''], wording) => toggle(phrase, wording)],
  [
    /^(?:set|change|update|edit|replace) (.+ (?:to|with|as) .+)$/i,
    ([phrase = ''], wording) =>
      typing(phrase.replace(/^the (?:text|value) (?:in|of) /i, ''), wording, { fieldFirst: true, replace: true }),
  ],
  [
    pattern`^(?:type in(?! the .+ field$)|put in|${TYPE_VERB}):? (.+)$`,
    ([phrase = ''], wording) => {
      if (/^(?:the )?\S+ (?:screen|page|section|mode)$/i.test(phrase)) return undefined;
      // "Type in the Email field: x" names the field first.
      const [, field, value] = /^in(?:to)? (.+?(?:field|box)):? (.+)$/i.exec(phrase) ?? [];
      return typing(field === undefined ? phrase : `${value} in ${field}`, wording);
    },
  ],
];
