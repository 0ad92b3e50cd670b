import type { PlainCommand } from '@maestrosmith/flow';
import type { Role } from '@maestrosmith/registry';
import { toImperative } from './clauses.ts';
import { parseDeviceStep } from './device.ts';
import { type Expectation, isStatement, parseExpectations } from './expectation.ts';
import { parseTarget, type Target } from './target.ts';
import { parseTyping, type TypingReading } from './typing.ts';
import { APP, COUNT, countOf, isHandlingVerb, SCREEN_NOUN, TAP_VERB as TAP, TYPE_VERB } from './vocabulary.ts';
import { groupsOf, isQuoted, MAX_CLAUSE_CHARS, pattern, QUOTED, quotedParts, type Wording } from './wording.ts';

export type Gesture = 'tapOn' | 'doubleTapOn' | 'longPressOn' | 'copyTextFrom';
export type Direction = 'UP' | 'DOWN' | 'LEFT' | 'RIGHT';

/** What one clause asks for, before any widget is looked up. */
export type Intent =
  | { kind: 'launch'; again: boolean; clean: boolean }
  | { kind: 'device'; commands: PlainCommand[]; warning?: string }
  | { kind: 'gesture'; gesture: Gesture; target: Target }
  | { kind: 'navigate'; target: Target; said: string }
  | { kind: 'goal'; said: string; otherwise?: Intent[] }
  | { kind: 'choose'; option: Target; chooser: Target; whole: Target }
  /** `intents` where the registry says that the target has this role. */
  | { kind: 'ifRole'; target: Target; role: Role; intents: Intent[]; otherwise: Intent[] }
  | { kind: 'type'; readings: TypingReading[]; replace?: boolean; submit?: boolean; whole?: string }
  | { kind: 'clear'; target?: Target }
  | { kind: 'scrollTo'; target: Target; direction: Direction }
  | { kind: 'swipe'; target: Target; direction: Direction }
  | { kind: 'check'; expectations: Expectation[]; timeoutMs?: number }
  | { kind: 'repeat'; times: number; intents: Intent[] }
  | { kind: 'if'; condition: Expectation[]; intents: Intent[] }
  | { kind: 'nothing' }
  | { kind: 'unclear'; reason: string };

type Form = [RegExp, (groups: string[], wording: Wording, clause: string) => Intent[] | undefined];

const ON = '(?: (?:up)?on)?';
const WAY = '(up|down|left|right)(?:wards?)?';
const SECONDS = `(${COUNT}|a few) ?(seconds?|secs?|s|ms|milliseconds|minutes?|mins?)`;
const OPPOSITE: Record<Direction, Direction> = { UP: 'DOWN', DOWN: 'UP', LEFT: 'RIGHT', RIGHT: 'LEFT' };
const IS_TYPING = pattern`^(?:re-?)?(?:${TYPE_VERB}|fill|search)\b`;
const OMITTED = '(?:enter|typ|fill|select|choos|provid|tick|check|accept|chang|mak|add|giv|tapp|click|agree)ing';
const NEXT_ORDER = `(?:${TAP}|select|submit|enter|type|open|go|swipe|scroll)`;
const HAS_ORDER = pattern` ${NEXT_ORDER} `;
const HAPPENS = '(?:appears?|shows up|loads|opens|disappears|(?:is|are) (?:shown|visible|displayed|enabled|loaded))';
const LONG_TYPING = pattern`^(${TYPE_VERB}) ([^\uE000]+)( in(?:to)? (?:the )?(?:\S{1,30} ){1,3}(?:field|box))$`;
const VERIFIED_BY_THE_APP =
  /^(?:the |your )?(?:otp|code|pin|e-?mail|(?:mobile|phone)(?: number)?|account|identity)(?: \d+)?$/i;
const WAIT_MS = 30_000;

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
  return parts.map((part) => ({ kind: 'gesture', gesture, target: { ...parseTarget(part, wording), tapped: true } }));
}

function toggle(phrase: string, wording: Wording): Intent[] {
  return [{ kind: 'gesture', gesture: 'tapOn', target: { ...parseTarget(phrase, wording), role: 'toggle' } }];
}

/** Conditions and repeats do not nest: nobody writes a step so, and a misreading would. */
function inner(clause: string, wording: Wording): Intent[] {
  const nests = /\b(?:if|twice|thrice|times)\b/i.test(clause);
  return nests
    ? unclear('It has several conditions or repeats. Write one in each step.')
    : parseClause(clause, wording);
}

function typing(phrase: string, wording: Wording, options: { fieldFirst?: boolean; replace?: boolean } = {}): Intent[] {
  if (
    /^(?:(?:an?|the|all|your|valid|invalid|required|mandatory|login|user|other|remaining) )*(?:credentials|details|fields|form|data|information|info)\b(?! field|:| \S*[\d\uE000])/i.test(
      phrase,
    )
  ) {
    return unclear('It does not say which fields to fill. Name each field and its value.');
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
  [pattern`^(?:without|leav(?:e|ing)) .+? (${NEXT_ORDER} .+)$`, ([main = ''], wording) => parseClause(main, wording)],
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
    ([main = ''], wording) => parseClause(main, wording),
  ],
  [
    pattern`^(${TAP} .+?),? (?:when|once|after|as soon as) (.+ ${HAPPENS})$`,
    ([action = '', event = ''], wording) => {
      // A tap waits for its own target.
      if (/^it /i.test(event)) return parseClause(action, wording);
      return [...check(event, wording, WAIT_MS), ...parseClause(action, wording)];
    },
  ],
  [
    pattern`^(${TAP} .+?),? after (\p{L}+ing .+)$`,
    ([action = '', earlier = ''], wording) => [...parseClause(earlier, wording), ...parseClause(action, wording)],
  ],
  [
    /^if (.+?)(?:,? then|,) (.+)$|^(.+?),? if (.+)$/i,
    ([condition, action, actionFirst = '', conditionLast = ''], wording) => {
      if (/^(?:verify|check|see|confirm|validate|observe|check to see)$/i.test(actionFirst)) return undefined;
      const intents = inner(action || actionFirst, wording);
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
    ([action = '', twice, thrice, count = ''], wording) => {
      const times = twice ? 2 : thrice ? 3 : countOf(count);
      if (IS_TYPING.test(action) || times === 0)
        return unclear('It does not say what each round does. Write them out, and quote the value.');
      return [{ kind: 'repeat', times, intents: inner(action, wording) }];
    },
  ],
  [
    pattern`^${TAP} .+ (?:(?:multiple|several|many|a few) times|repeatedly|until .+)$`,
    () => unclear('It does not say how many times. Give a number.'),
  ],
  [
    pattern`^(?:close|kill|quit|exit) (?:and|&) (?:re-?)?(?:open|launch|start) ${APP}$`,
    () => [
      { kind: 'device', commands: ['stopApp'] },
      { kind: 'launch', again: true, clean: false },
    ],
  ],
  [/^(?:[Rr]e-?l|[Ll])aunch \p{Lu}\S*$/u, () => [{ kind: 'launch', again: false, clean: false }]],
  [
    pattern`^(re-?)?(?:open|launch|start|run|load|bring up|fire up)(?: up)?(?: ${APP}| ${QUOTED} app| it(?= again))?((?: (?:again|fresh|afresh|from|with|for|on|as|in|after)\b.*)?)$`,
    ([again, rest = ''], _wording, clause) => {
      if (/ (?:as|with) (?!(?:an? )?(?:fresh|clean|clear))/i.test(rest))
        return unclear('It starts the app in a state that it does not spell out. Say what to tap and type.');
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
    /^(?:re-?install|uninstall|install|update|upgrade) .*\bapp(?:lication)?\b/i,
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
    ([verb = '', that, what = ''], wording, clause) => {
      if (that || isStatement(what) || (quotedParts(what).length > 0 && !/^confirm/i.test(verb)))
        return check(what, wording);
      // "Confirm the order" and "Verify OTP" are things to do.
      const isAction = /^confirm$/i.test(verb) || VERIFIED_BY_THE_APP.test(what);
      return [{ kind: 'goal', said: wording.original(clause), otherwise: isAction ? undefined : check(what, wording) }];
    },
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
    pattern`^(?:${TAP}|select|choose|pick|expand|collapse|focus)${ON}(?: in(?:side|to)?(?= the ))?:? (.+)$`,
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
    /^([\p{L} ]{2,30}): (.+)$/u,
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

const PLACE_FIRST = pattern`^((?:in|on|from|under|at|inside|within) [^,]+?)(?:, | (?=(?:${TAP}|enter|type|select) ))(.+)$`;

/** "On the cart screen, tap X" reads as "tap X on the cart screen". */
function placeLast(clause: string): string {
  const [, place, action] = PLACE_FIRST.exec(clause) ?? [];
  if (place === undefined || action === undefined) return clause;
  const order = toImperative(action);
  const placedAlready =
    /^(?:enter|type|fill|input)\b/i.test(order) && /\b(?:screen|page|form|dialog|section|tab)$/i.test(place);
  return placedAlready ? order : `${order} ${place.charAt(0).toLowerCase()}${place.slice(1)}`;
}

/** Reads one clause of a step. */
export function parseClause(written: string, wording: Wording): Intent[] {
  if (written.length > MAX_CLAUSE_CHARS) {
    const [, verb, value = '', field] = LONG_TYPING.exec(written) ?? [];
    return verb === undefined
      ? unclear('It is too long to read. Split it, and put values in quotes.')
      : parseClause(`${verb} ${wording.quote(value)}${field}`, wording);
  }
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
    const groups = groupsOf(form, clause);
    const intents = groups && build(groups, wording, clause);
    if (intents) return intents;
  }
  if (statesFirst || (isStatement(clause) && !isHandlingVerb(clause.split(' ')[0] ?? '')))
    return check(written, wording);
  const [, means] =
    /^.+? (?:by (?=\p{L}+ing )|(?:with|using|via) (?=the .+ (?:button|icon|link)$|\uE000))(.+)$/iu.exec(clause) ?? [];
  if (means !== undefined)
    return /^\p{L}+ing /u.test(means) ? parseClause(means, wording) : gestures('tapOn', means, wording);
  return [{ kind: 'goal', said: wording.original(clause.replace(/ (?:from|of|to|into) the app(?:lication)?$/i, '')) }];
}
