import type { PlainCommand } from '@maestrosmith/flow';
import { toImperative } from './clauses.ts';
import { parseDeviceStep } from './device.ts';
import { type Expectation, isStatement, parseExpectations } from './expectation.ts';
import { parseTarget, type Target } from './target.ts';
import { parseTyping, type TypingReading } from './typing.ts';
import { APP, COUNT, countOf, isHandlingVerb, SCREEN_NOUN } from './vocabulary.ts';
import { isQuoted, pattern, QUOTED, quotedParts, type Wording } from './wording.ts';

export type Gesture = 'tapOn' | 'doubleTapOn' | 'longPressOn' | 'copyTextFrom';
export type Direction = 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';

/** What one clause asks for, before any widget is looked up. */
export type Intent =
  | { kind: 'launch'; again: boolean; clean: boolean }
  | { kind: 'device'; commands: PlainCommand[]; warning?: string }
  | { kind: 'gesture'; gesture: Gesture; target: Target }
  | { kind: 'navigate'; target: Target; said: string }
  | { kind: 'goal'; said: string }
  | { kind: 'type'; readings: TypingReading[]; replace?: boolean; submit?: boolean }
  | { kind: 'clear'; target?: Target }
  | { kind: 'scrollTo'; target: Target; direction: Direction }
  | { kind: 'swipe'; target: Target; direction: Direction }
  | { kind: 'check'; expectations: Expectation[]; timeoutMs?: number }
  | { kind: 'repeat'; times: number; intents: Intent[] }
  | { kind: 'if'; condition: Expectation[]; intents: Intent[] }
  | { kind: 'nothing' }
  | { kind: 'unclear'; reason: string };

type Form = [RegExp, (groups: string[], wording: Wording, clause: string) => Intent[] | undefined];

const TAP = '(?:tap|click|press|hit|touch|push)';
const ON = '(?: (?:up)?on)?';
const WAY = '(up|down|left|right)(?:wards?)?';
const SECONDS = `(${COUNT}|a few) ?(seconds?|secs?|s|ms|milliseconds|minutes?|mins?)`;
const OPPOSITE: Record<Direction, Direction> = { UP: 'DOWN', DOWN: 'UP', LEFT: 'RIGHT', RIGHT: 'LEFT' };
const CHOOSER = /\b(?:drop-? ?down|picker|selector|spinner)\b/i;

function toDirection(word: string): Direction {
  return (word.toUpperCase() || 'DOWN') as Direction;
}

function toMilliseconds(count: string, unit: string): number | undefined {
  const amount = countOf(count);
  if (!amount) return undefined;
  return amount * (/^(?:ms|milli)/i.test(unit) ? 1 : /^m/i.test(unit) ? 60_000 : 1000);
}

function unclear(reason: string): Intent[] {
  return [{ kind: 'unclear', reason }];
}

function gestures(gesture: Gesture, phrase: string, wording: Wording): Intent[] {
  const chain = phrase.split(/ ?(?:->|→|»| > ) ?/).filter(Boolean);
  const listed = phrase.split(/,? (?:and|then) |, /i);
  const parts = chain.length > 1 ? chain : listed.every((part) => quotedParts(part).length === 1) ? listed : [phrase];
  return parts.map((part) => ({ kind: 'gesture', gesture, target: parseTarget(part, wording) }));
}

function typing(phrase: string, wording: Wording, options: { fieldFirst?: boolean; replace?: boolean } = {}): Intent[] {
  if (
    /^(?:(?:an?|the|all|your|valid|invalid|required|mandatory|login|user|other|remaining) )*(?:credentials|details|fields|form|data|information|info)\b(?! field|:| \S*[\d\uE000])/i.test(
      phrase,
    )
  ) {
    return unclear('It does not say which fields to fill. Name each field and its value.');
  }
  return parseTyping(phrase, wording, options.fieldFirst).map((readings) => ({
    kind: 'type',
    readings,
    replace: options.replace,
  }));
}

function check(statement: string, wording: Wording, timeoutMs?: number): Intent[] {
  const full = isStatement(statement) ? statement : `${statement} is shown`;
  return [{ kind: 'check', expectations: parseExpectations(full, wording), timeoutMs }];
}

function scroll(direction: Direction): Intent[] {
  return [
    { kind: 'device', commands: [direction === 'DOWN' ? 'scroll' : { swipe: { direction: OPPOSITE[direction] } }] },
  ];
}

/** Tried in order. A form that gives nothing passes the clause on. */
const FORMS: Form[] = [
  [
    /^(?:do not|don't|dont|never|without|avoid)\b|^(?:leave|keep) .+ (?:empty|blank|unchecked|unticked|unchanged|as is|as it is)$|^(?:enter|type) nothing\b|^note:/i,
    () => [{ kind: 'nothing' }],
  ],
  [
    /^(.+?),? (?:without \p{L}+ing\b|but (?:do not|don't)\b|leaving\b).*$/iu,
    ([main = ''], wording) => parseClause(main, wording),
  ],
  [
    /^if (.+?)(?:,? then|,) (.+)$|^(.+?),? if (.+)$/i,
    ([condition, action, actionFirst = '', conditionLast = ''], wording) => {
      if (/^(?:verify|check|see|confirm)$/i.test(actionFirst)) return undefined;
      const intents = parseClause(action || actionFirst, wording);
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
    pattern`^(.+?) (?:(twice)|(thrice)|(${COUNT})(?: more)? times)(?: .*)?$`,
    ([action = '', twice, thrice, count = ''], wording) => [
      { kind: 'repeat', times: twice ? 2 : thrice ? 3 : countOf(count), intents: parseClause(action, wording) },
    ],
  ],
  [
    pattern`^(re-?)?(?:open|launch|start|run|load|bring up|fire up)(?: up)?(?: ${APP}| ${QUOTED} app| it(?= again))?((?: (?:again|fresh|afresh|from|with|for|on|as|in|after)\b.*)?)$`,
    ([again, rest = ''], _wording, clause) => {
      if (!/\b(?:app|application|it)\b|^(?:re-?)?launch$|^restart$/i.test(clause)) return undefined;
      return [
        {
          kind: 'launch',
          again: again !== '' || /again/i.test(rest),
          clean: /fresh|clean|clear|first time|scratch/i.test(rest),
        },
      ];
    },
  ],
  [
    /^(?:re-?install|uninstall|install|update|upgrade) .*\bapp/i,
    () => unclear('Maestro cannot install apps. Do this before the run.'),
  ],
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
      check(what, wording, toMilliseconds(count || laterCount, unit || laterUnit) ?? 30_000),
  ],
  [
    /^(?:check|tick|uncheck|untick|mark)(?: off)? (?!that |if |whether )(.+)$/i,
    ([phrase = ''], wording, clause) => {
      const isBox = !/^check/i.test(clause) || /\b(?:check ?box|box)\b/i.test(phrase) || isQuoted(phrase);
      return isBox && !isStatement(phrase) && !/ as /.test(phrase)
        ? [{ kind: 'gesture', gesture: 'tapOn', target: { ...parseTarget(phrase, wording), role: 'toggle' } }]
        : undefined;
    },
  ],
  [
    /^(verify|check|ensure|assert|validate|observe|expect|see|look (?:for|at)|make sure|confirm|notice)(?: for)?(?: that| if| whether)?:? (.+)$/i,
    // "Confirm the order" and "Verify OTP" are things to do.
    ([verb = '', what = ''], wording, clause) =>
      /^(?:confirm|validate)$/i.test(verb) && !isStatement(what) && !/^\S+ that /.test(clause)
        ? undefined
        : check(what, wording),
  ],
  [pattern`^double[- ]?${TAP}${ON} (.+)$`, ([phrase = ''], wording) => gestures('doubleTapOn', phrase, wording)],
  [
    pattern`^(?:long[- ]?${TAP}|${TAP} (?:and|&) hold|hold(?: down)?)${ON} (.+?)(?: for ${SECONDS})?$`,
    ([phrase = ''], wording) => gestures('longPressOn', phrase, wording),
  ],
  [
    /^copy (?:the )?(?:text|value) (?:from|of|in) (.+)$/i,
    ([phrase = ''], wording) => gestures('copyTextFrom', phrase, wording),
  ],
  [
    pattern`^(?:scroll|swipe)(?: (?:the )?(?:list|page|screen))?(?: ${WAY})?(?: (?:the|through the) \p{L}+)? (?:until|till|to(?: find| see| reach)?) (?:(?:you|i) (?:can )?(?:see|find|reach) )?(.+?)(?: (?:is|are|becomes?) (?:visible|shown|displayed|in view)| appears?| shows(?: up)?| comes into view)?$`,
    ([way = '', what = ''], wording, clause) => {
      if (/^(?:the )?(?:very )?(?:top|bottom|end)\b/i.test(what))
        return unclear('Maestro cannot tell where a list ends. Name an element to scroll to.');
      if (/^(?:the )?(?:left|right)$/i.test(what) || (/^swipe/i.test(clause) && !/until|till/i.test(clause)))
        return undefined;
      const direction = /^swipe/i.test(clause) && way ? OPPOSITE[toDirection(way)] : toDirection(way);
      return [{ kind: 'scrollTo', direction, target: parseTarget(what, wording) }];
    },
  ],
  [
    pattern`^scroll(?: (?:the |through the )\p{L}+)?(?: (?:to the )?${WAY})?(?: (?:a (?:bit|little)|once|again|(?:on |in |through )?the .+))?$`,
    ([way = '']) => scroll(toDirection(way)),
  ],
  [
    pattern`^swipe(?: (.+?))??(?: to(?:wards)? the| from \p{L}+ to)? ${WAY}(?: (?:on|across|over) (.+?))?(?: (?:to|again|once)\b.*)?$`,
    ([before, way = '', after], wording) => {
      const what = before || after;
      if (!what || /^(?:the )?(?:screen|page)$/i.test(what))
        return [{ kind: 'device', commands: [{ swipe: { direction: toDirection(way) } }] }];
      return [{ kind: 'swipe', direction: toDirection(way), target: parseTarget(what, wording) }];
    },
  ],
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
        : undefined;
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
    /^(?:log|sign) ?in (?:with|using|as) (.+)$/i,
    ([what = ''], wording, clause) => {
      const fields = parseTyping(what, wording);
      const given = fields.every(([reading]) => reading?.field && 'literal' in reading.value) && fields.length > 1;
      return given
        ? [...typing(what, wording), { kind: 'goal', said: clause.replace(/ (?:with|using|as) .*/i, '') }]
        : undefined;
    },
  ],
  [
    /^fill(?: in| out)? (.+)$/i,
    ([phrase = ''], wording) => typing(phrase, wording, { fieldFirst: / with /i.test(phrase) }),
  ],
  [
    /^(?:set|change|update|edit|replace) (.+ (?:to|with|as) .+)$/i,
    ([phrase = ''], wording) =>
      typing(phrase.replace(/^the (?:text|value) (?:in|of) /i, ''), wording, { fieldFirst: true, replace: true }),
  ],
  [
    /^(re-?)?(?:enter|type(?: in(?! the .+ field$))?|input|key in|write|provide|insert|put(?: in)?|supply|specify):? (.+)$/i,
    ([, phrase = ''], wording) => typing(phrase, wording),
  ],
  [
    /^(?:select|choose|pick) (.+?) (?:from|in|under|as|for) (.+)$/i,
    ([option = '', chooser = ''], wording) =>
      CHOOSER.test(chooser)
        ? [...gestures('tapOn', chooser, wording), ...gestures('tapOn', option, wording)]
        : undefined,
  ],
  [
    pattern`^(?:${TAP}|select|choose|pick|expand|collapse|focus)${ON}:? (.+)$`,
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
      return [{ kind: 'gesture', gesture: 'tapOn', target: { ...target, role: 'toggle' } }];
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

/** "On the cart screen, tap X" reads as "tap X on the cart screen". */
function placeLast(clause: string): string {
  const [, place, action] = /^((?:in|on|from|under|at|inside|within) [^,]+), (.+)$/i.exec(clause) ?? [];
  if (place === undefined || action === undefined) return clause;
  const order = toImperative(action);
  const placedAlready = /^(?:enter|type|fill|input)\b/i.test(order) && !/\b(?:field|box|input)$|\uE001$/i.test(place);
  return placedAlready ? order : `${order} ${place.charAt(0).toLowerCase()}${place.slice(1)}`;
}

/** Reads one clause of a step. */
export function parseClause(written: string, wording: Wording): Intent[] {
  const clause = placeLast(toImperative(written));
  const commands = parseDeviceStep(clause, wording);
  if (commands) return [{ kind: 'device', commands }];
  // "Search results are shown" opens with a verb and is a check all the same.
  const statesFirst =
    /^\S+ (?:\S+ ){0,3}(?:should|must|(?:is|are) (?:shown|displayed|visible))\b/i.test(clause) &&
    !/^(?:verify|check|ensure|assert|validate|confirm|make|wait|if|scroll|swipe|observe|see|expect|tap|click|enter|type)\b/i.test(
      clause,
    ) &&
    !/ if /i.test(clause);
  for (const [form, build] of statesFirst ? [] : FORMS) {
    const match = form.exec(clause);
    const intents =
      match &&
      build(
        match.slice(1).map((group) => group ?? ''),
        wording,
        clause,
      );
    if (intents) return intents;
  }
  if (statesFirst || (isStatement(written) && !isHandlingVerb(clause.split(' ')[0] ?? '')))
    return check(written, wording);
  const [, means] =
    /^.+? (?:by (?=\p{L}+ing )|(?:with|using|via) (?=the .+ (?:button|icon|link)$|\uE000))(.+)$/iu.exec(clause) ?? [];
  if (means !== undefined)
    return /^\p{L}+ing /u.test(means) ? parseClause(means, wording) : gestures('tapOn', means, wording);
  return [{ kind: 'goal', said: wording.original(clause) }];
}
