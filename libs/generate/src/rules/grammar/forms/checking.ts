import { isStatement } from '../expectation.ts';
import type { Intent } from '../intent.ts';
import { parseTarget } from '../target.ts';
import { parseTyping } from '../typing.ts';
import { countOf } from '../vocabulary.ts';
import { isQuoted, pattern, quotedParts } from '../wording.ts';
import { check, type Form, SECONDS, toggle, unclear, WAIT_MS } from './form.ts';

const VERIFIED_BY_THE_APP =
  /^(?:the |your )?(?:otp|code|pin|e-?mail|(?:mobile|phone)(?: number)?|account|identity)(?: \d+)?$/i;
const CONFIRMED_BY = /^confirm(?: .+?)? by ((?:tapp|click|press|select|choos|enter|typ)ing .+)$/i;

function toMilliseconds(count: string, unit: string): number | undefined {
  const amount = countOf(count);
  if (!amount) return undefined;
  return amount * (/^(?:ms|milli)/i.test(unit) ? 1 : /^m/i.test(unit) ? 60_000 : 1000);
}

/** Waits and checks, and the other senses of "check", "confirm" and "verify". */
export const CHECKING_FORMS: Form[] = [
  [
    pattern`^wait(?: for)?(?: about| around)? ${SECONDS}$|^wait(?: a (?:moment|bit|while))?$|^wait (?:for|until) (?:the )?(?:animations?|screen|page|app|it|loading)(?: (?:to |is |has )?(?:end|finish|settle|load|complete)\p{L}*)?$`,
    ([count]) => [
      {
        kind: 'device',
        commands: ['waitForAnimationToEnd'],
        warning: count
          ? 'Maestro has no sleep, so this waits for a still screen. Name what to wait for instead.'
          : undefined,
      },
    ],
  ],
  [
    pattern`^wait(?: (?:for )?(?:up to |at most )?${SECONDS})? (?:for|until|till) (.+?)(?:,? \(?(?:for )?(?:up to|at most|within|max) ${SECONDS}\)?)?$`,
    ([count, unit, what = '', laterCount = '', laterUnit = ''], wording) =>
      check(what, wording, toMilliseconds(count || laterCount, unit || laterUnit) ?? WAIT_MS),
  ],
  [
    /^(check|tick|uncheck|untick|deselect|unselect|mark)(?: off)? (?!that |if |whether |for )(.+)$/i,
    ([verb = '', phrase = ''], wording, clause) => {
      if (/ as /.test(phrase)) return undefined;
      if (!/^check$/i.test(verb)) return toggle(phrase, wording);
      if (isStatement(phrase) && !/^(?:the )?I |\bbox$|checkbox$/.test(phrase)) return undefined;
      if (/\b(?:check ?box|box)\b/i.test(phrase)) return toggle(phrase, wording);
      const otherwise: Intent[] = isQuoted(phrase)
        ? unclear('It may mean ticking a box or looking for a text. Say "tick", or "is shown".')
        : [{ kind: 'goal', said: wording.original(clause), otherwise: check(phrase, wording) }];
      return [
        {
          kind: 'ifRole',
          target: parseTarget(phrase, wording),
          role: 'toggle',
          intents: toggle(phrase, wording),
          otherwise,
        },
      ];
    },
  ],
  [
    /^confirm ((?:the |your )?(?:new )?(?:password|pin|email|account number)\b.+)$|^re-? ?(?:enter|type) (.+)$/i,
    ([confirmed, again = ''], wording) => {
      if (isStatement(confirmed || again)) return undefined;
      return parseTyping(confirmed || again, wording).map((readings) => {
        const confirming = readings.flatMap(({ field, value }) =>
          field
            ? { field: { ...field, label: `confirm ${field.label}`, alternatives: [] }, value, needsWidget: !confirmed }
            : [],
        );
        return { kind: 'type', readings: confirmed ? confirming : [...confirming, ...readings] };
      });
    },
  ],
  [
    /^(verify|check|ensure|assert|validate|observe|expect|see|look (?:for|at)|make sure|confirm|notice)(?: for| to see)?( that| if| whether)?:? (.+)$/i,
    ([verb = '', that, what = ''], wording, clause, parseClause) => {
      const [, means] = CONFIRMED_BY.exec(clause) ?? [];
      if (means !== undefined && !that && !isStatement(what)) return parseClause(means, wording);
      if (that || isStatement(what) || (quotedParts(what).length > 0 && !/^confirm/i.test(verb)))
        return check(what, wording);
      // "Confirm the order" and "Verify OTP" are things to do.
      const isAction = /^confirm$/i.test(verb) || VERIFIED_BY_THE_APP.test(what);
      return [{ kind: 'goal', said: wording.original(clause), otherwise: isAction ? undefined : check(what, wording) }];
    },
  ],
];
