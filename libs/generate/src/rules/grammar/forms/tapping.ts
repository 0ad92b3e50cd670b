import { isStatement } from '../expectation.ts';
import type { Intent } from '../intent.ts';
import { parseTarget, type Target } from '../target.ts';
import { SCREEN_NOUN, TAP_VERB } from '../vocabulary.ts';
import { pattern } from '../wording.ts';
import { type Form, gestures, ON, toggle, unclear } from './form.ts';

/** Taps, choices, switches and destinations. */
export const TAPPING_FORMS: Form[] = [
  [
    /^(?:[Ss]elect|[Cc]hoose|[Pp]ick) ((.+?) (?:from|in|under|as|for) (.+)|(?:the )?(\p{Ll}+(?: \p{Ll}+)?):? ([\p{Lu}\d\uE000].*))$/u,
    ([whole = '', option, chooser, chooserFirst = '', optionLast = ''], wording) => [
      {
        kind: 'choose',
        option: { ...parseTarget(option || optionLast, wording), tapped: true },
        chooser: parseTarget(chooser || chooserFirst, wording),
        whole: { ...parseTarget(whole, wording), tapped: true },
      },
    ],
  ],
  [
    pattern`^(?:${TAP_VERB}|select|choose|pick|expand|collapse|focus)${ON}(?: in(?:side|to)?(?= the ))?:? (.+)$`,
    ([phrase = ''], wording) => gestures('tapOn', phrase, wording),
  ],
  [
    /^(?:(?:turn|switch|toggle) (?:on|off)|enable|disable|toggle|flip|activate|deactivate) (.+?)(?: (?:on|off))?$|^(?:turn|switch) (.+) (?:on|off)$/i,
    ([first, second = ''], wording) => {
      const target = parseTarget(first || second, wording);
      if (
        /^(?:wi-?fi|internet|network|mobile data|bluetooth|gps)\b/i.test(target.label) &&
        !target.noun &&
        !target.quoted
      ) {
        return unclear(
          "It may mean the device's own setting, which Maestro cannot change. For a switch in the app, quote its label.",
        );
      }
      return toggle(first || second, wording);
    },
  ],
  [
    /^(?:accept|agree to) (.+)$/i,
    ([phrase = ''], wording, clause) => [
      {
        kind: 'ifRole',
        target: parseTarget(phrase, wording),
        role: 'toggle',
        intents: toggle(phrase, wording),
        otherwise: [{ kind: 'goal', said: wording.original(clause) }],
      },
    ],
  ],
  [
    /^([\p{L} ]{2,30})(?::| =) (.+)$/u,
    ([name = '', value = ''], wording, clause) => {
      const field: Target = { ...parseTarget(name, wording), role: 'field' };
      const intents: Intent[] = [{ kind: 'type', readings: [{ field, value: { literal: wording.content(value) } }] }];
      if (isStatement(clause) || /, .+: /.test(value)) return undefined;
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
    /^(?:open|(?:go|navigate|switch|move|head|return|come)(?: back)? (?:in)?to|visit|view|access) (.+)$/i,
    ([phrase = ''], wording, clause) => {
      if (/ > |->|→/.test(phrase)) return gestures('tapOn', phrase, wording);
      const name = phrase.replace(pattern` (?:${SCREEN_NOUN})$`, '');
      return [{ kind: 'navigate', target: parseTarget(name, wording), said: wording.original(clause) }];
    },
  ],
];
