import { splitSentences } from './clauses.ts';
import { parseTarget, type Target } from './target.ts';
import { CONTROL_NOUN, dropArticle, SCREEN_NOUN } from './vocabulary.ts';
import { MAX_CLAUSE_CHARS, pattern, QUOTED, quotedParts, type Wording } from './wording.ts';

export type ElementState = Partial<Record<'enabled' | 'checked' | 'selected' | 'focused', boolean>>;

export type Expectation = { said: string; absent: boolean } & (
  | { kind: 'text'; text: string; partial: boolean }
  | { kind: 'element'; target: Target; state?: ElementState }
  | { kind: 'screen'; name: string; quoted?: boolean }
  | { kind: 'uncheckable' }
);

const BE =
  "(?:is|are|was|gets?|becomes?|remains?|stays?|has been|(?:should|must|will|shall|to|can)(?: not| never| no longer| now| still| also)?(?: be| get| become| remain)?|(?:does|do|did)(?: not|n't)|isn't|aren't|(?:shouldn't|won't|cannot|can't)(?: be)?)";
const ADVERB = '(?:not|never|now|still|no longer|again|also|then|successfully|correctly|properly)';
const LINK = `(?: ${BE})?(?: ${ADVERB}){0,3}`;
const SHOWN =
  'shown|show(?:s)?(?: up)?|display(?:ed|s)?|visible|appear(?:s|ed)?|reappears?|open(?:s|ed)?|present|load(?:s|ed)?|seen|rendered|available|listed|added(?= to )|exists?|(?:pops?|comes?|slides?) up|on (?:the )?screen';
const GONE =
  'disappear(?:s|ed)?|gone|hidden|clos(?:e|es|ed)|dismissed|removed|deleted|absent|invisible|vanish(?:es)?|go(?:es)? away';
const STATES: Record<string, ElementState> = {
  enabled: { enabled: true },
  disabled: { enabled: false },
  'greyed out': { enabled: false },
  'grayed out': { enabled: false },
  checked: { checked: true },
  ticked: { checked: true },
  unchecked: { checked: false },
  unticked: { checked: false },
  selected: { selected: true },
  focused: { focused: true },
  on: { checked: true },
  off: { checked: false },
};

const PERSON = '(?:(?:the )?(?:user|customer|app|application|system|i|we|you|it)\\b)';
const ARRIVES = pattern`^${PERSON}?(?: am)?${LINK} ?(?:(?:navigate[sd]?|redirect(?:s|ed)?|taken|takes the user|brought|sent|directed|move[sd]?|return(?:s|ed)?|go(?:es)?|routed)(?: back)? to|(?:land(?:s|ed)?|arrives?|back|opens?|starts?|launches)? ?(?:on|at)) (.+)$`;
const SEES = pattern`^(?:${PERSON}(?: can| cannot| can't| do not| don't)?${LINK} )?(?:(?:should|must)(?: not)? )?(?:(?:be )?able to )?(?:sees?|shows?|displays?|opens?|there (?:is|are|should(?: not)? be)) (.+)$`;
const PRESENCE = pattern`^(.+?)${LINK} (?:(${SHOWN})|(${GONE}))(?: ${ADVERB})?((?: (?:on|in|at|with|to|from|under|below|above|for|after|as|saying|showing|stating|without|again|anymore|any more)\b.*)?)$`;
const HAS_STATE = pattern`^(.+?)${LINK} (?:turned |switched )?(${Object.keys(STATES).join('|')})$`;
const READS = pattern`^(.+?)${LINK} (?:shows?|displays?|reads?|says?|equals?|(contains?|includes?|starts? with|mentions?)|(?:changes?|changed|updates?|updated|switches|turns|set|increases|decreases|goes)(?: back)?(?: from \S+)? (?:in)?to|becomes?|is|be) (.+)$`;
const TELLS =
  /^(?:it|(?:the|an?) (?:\S+ ){0,2}(?:message|screen|page|app|dialog|error)) (?:offers|asks|prompts|invites|tells|explains|reports) /i;
const SHOWS_QUOTATION = pattern`\b(?:shows?|displays?|reads|says) ${QUOTED}`;
const NEGATED = /\b(?:not|no longer|never|cannot)\b|n't\b/i;
const LISTED_IN = pattern`^((?:the )?${QUOTED}(?: \p{L}+)?) ${BE}(?: ${ADVERB}){0,2} (?:in|on|under) .+$`;
const HOLDS = pattern`^.+? (?:ha(?:s|ve)|lists?|fails? with|(?:is )?(?:rejected|refused) with) ((?:\p{L}+ ){0,3}${QUOTED}.*)$`;
const REPLACED = pattern`^(${QUOTED})${LINK} replaced (?:by|with) (${QUOTED})$`;
/** "A is shown instead of B": what follows is claimed to be absent. */
const CONTRAST = pattern`^(.+?)(?:,? (?:instead of|rather than|but not|and not|but no|and no)|, not| without(?= (?:the )?${QUOTED})| with no) (.+)$`;
/** "and B is not": the verb is left to the statement before. */
const ELLIPSIS = pattern`^(.+) (?:is|are|should|does)(?: not|n't)(?: be)?$`;
/** Verdicts that people write in the column for expected results. */
const VERDICT = /^(?:pass(?:ed)?|ok|success(?:ful)?|done|yes|true|as expected|works|same as above|tbd)$/i;
const MAX_STATEMENT_PARTS = 12;
const IS_SCREEN = pattern`^(.+?) (?:${SCREEN_NOUN})$`;
const IS_CONTROL = pattern`\b(?:${CONTROL_NOUN})$`;
const NOTICE = 'message|msg|error|toast|snack ?bar|alert|warning|notification|banner|text|title|heading|header|label';
const NAMED_NOTICE = new RegExp(
  `^(?:.*?\\b)?(?:${NOTICE}|Error|Message|Toast|Text|Title)(?::| -| saying| that says)? (\\p{Lu}.*)$`,
  'u',
);
const NOTICE_WORDS = `${NOTICE}|Error|Message|Toast|Text|Title`;
/** "Error: Email is required": all after the colon is the text, whatever verbs it has. */
const NOTICE_WITH_COLON = new RegExp(
  `^(?![Nn]o )[\\p{L} ]*?\\b(?:${NOTICE_WORDS})(?: (?:is |should be )?(?:shown|displayed)| appears)?: (\\p{Lu}[^\uE000]*?)(?: (?:is|should be) (?:shown|displayed))?$`,
  'u',
);
const GENERIC = pattern`\b(?:${NOTICE}|list|data|details|info|information|results?|content|keyboard|items|options|elements|fields|everything|nothing|spinner|loader|indicator|image|video|values?|number|app|application|it|they)$|\b(?:of|all|correct|proper|appropriate|relevant|same|new|entered|updated|selected|user)\b`;
const MAX_LABEL_WORDS = 4;

/** Whether a sentence states something, as opposed to telling the tester to do something. */
export function isStatement(clause: string): boolean {
  return (
    /\b(?:should|must)\b/i.test(clause) ||
    [PRESENCE, HAS_STATE, ARRIVES, TELLS].some((form) => form.test(clause)) ||
    /\b(?:is|are|shows|reads|says|displays|contains|equals|sees?|has (?:the )?focus|changes (?:to|from)|does not|doesn't)\b/i.test(
      clause,
    )
  );
}

/** Reads the thing that is said to be there. `arrival` is set when the verb has said that it is a screen. */
function subjectOf(
  phrase: string,
  wording: Wording,
  base: { said: string; absent: boolean },
  arrival = false,
): Expectation[] {
  const subject = dropArticle(phrase.replace(/^no /i, ''));
  const quoted = quotedParts(subject);
  if (quoted.length > 0) {
    // The search field shows the term whatever the results are.
    if (/\b(?:results?|suggestions?) (?:for|of|matching|related to) /i.test(subject))
      return [{ ...base, kind: 'uncheckable' }];
    if (/ or /i.test(subject) && !base.absent) return [{ ...base, kind: 'uncheckable' }];
    const partial = /\b(?:containing|contains|including|starting with|mentioning)\b/i.test(subject);
    if (
      quoted.length === 1 &&
      IS_CONTROL.test(subject) &&
      subject.startsWith(quoted[0] ?? '') &&
      !/ (?:in|on|from) /.test(subject)
    ) {
      return [{ ...base, kind: 'element', target: parseTarget(subject, wording) }];
    }
    if (quoted.length === 1 && IS_SCREEN.exec(subject)?.[1] === quoted[0])
      return [{ ...base, kind: 'screen', name: wording.content(quoted[0] ?? ''), quoted: true }];
    // In `"Milk" in the "Cart" list` the second quotation only says where.
    const claimed = base.absent
      ? quoted.filter((part) => !/\b(?:in|on|from|under) (?:the )?$/i.test(subject.slice(0, subject.indexOf(part))))
      : quoted;
    return claimed.map((part) => ({ ...base, kind: 'text', text: wording.content(part), partial }));
  }
  const notice = NAMED_NOTICE.exec(subject)?.[1];
  if (notice !== undefined) return [{ ...base, kind: 'text', text: notice, partial: false }];
  const bare = subject.replace(/ (?:with|showing|where|successfully|again)\b.*$/i, '');
  const screen = IS_SCREEN.exec(bare)?.[1] ?? (arrival ? bare : undefined);
  if (screen !== undefined) {
    const relative =
      /^(?:the|an?|next|previous|same|new|this|that|first|last|correct)$/i.test(screen) ||
      screen.split(' ').length > MAX_LABEL_WORDS;
    return [relative ? { ...base, kind: 'uncheckable' } : { ...base, kind: 'screen', name: screen }];
  }
  const items = bare.split(/,? and |, /);
  if (
    items.length > 1 &&
    items.every((item) => /^\p{Lu}/u.test(dropArticle(item))) &&
    bare.endsWith('s') === IS_CONTROL.test(bare.slice(0, -1))
  ) {
    return items.flatMap((item) => subjectOf(item.replace(/(?<=button|tab|field|link|option)s$/, ''), wording, base));
  }
  const target = parseTarget(bare, wording);
  const vague =
    GENERIC.test(target.label) ||
    target.label.split(' ').length > MAX_LABEL_WORDS ||
    (!target.noun && /^\p{Ll}/u.test(target.label) && target.label.includes(' '));
  const titleCase = /^(?:\p{Lu}\S* )+\p{Lu}\S*$/u.test(target.label);
  return [
    {
      ...base,
      kind: 'element',
      target:
        vague && !titleCase && target.role !== 'field'
          ? { ...target, notALabel: 'It gives no text to look for' }
          : target,
    },
  ];
}

/** Whether the verb is negated. A "not" within the subject or the value is part of a text. */
function isNegated(text: string, ...named: string[]): boolean {
  return NEGATED.test(named.reduce((rest, part) => rest.replace(part, ' '), text));
}

/** Statements that claim one thing present and another absent. */
function parseContrast(text: string, said: string, wording: Wording): Expectation[] | undefined {
  const [, old, replacement] = REPLACED.exec(text) ?? [];
  if (old !== undefined && replacement !== undefined && !NEGATED.test(text))
    return [
      ...subjectOf(replacement, wording, { said, absent: false }),
      ...subjectOf(old, wording, { said, absent: true }),
    ];
  const [, claim, denied] = CONTRAST.exec(text) ?? [];
  if (claim === undefined || denied === undefined) return undefined;
  if (NEGATED.test(claim) || !isStatement(claim) || isStatement(denied))
    return isStatement(claim) && /^(?:an?y? )?(?:error|warning)/i.test(denied)
      ? undefined
      : [{ said, absent: false, kind: 'uncheckable' }];
  return [
    ...parseStatement(claim, wording),
    ...subjectOf(denied, wording, { said: wording.original(`no ${denied}`), absent: true }),
  ];
}

function parseStatement(clause: string, wording: Wording): Expectation[] {
  const text = clause
    .replace(/^(?:(?:given|when|then|and|but|that|if|whether|expect(?:ed)?:?|verify|check|ensure|only) )+/i, '')
    .replace(/’/g, "'")
    .replace(/^neither (.+) nor (.+?) (?:is|are|should be) /i, '$1 and $2 are not ')
    .replace(ELLIPSIS, '$1 is not shown');
  const said = wording.original(clause);
  const unknown: Expectation[] = [{ said, absent: false, kind: 'uncheckable' }];
  if (
    VERDICT.test(text) ||
    /\b(?:neither|nor|unless|either|except|if|until|only when|fails to|unable to|none of)\b/i.test(text)
  )
    return unknown;
  const notice = NOTICE_WITH_COLON.exec(text)?.[1];
  if (notice !== undefined) return [{ said, absent: false, kind: 'text', text: notice, partial: false }];
  const contrast = parseContrast(text, said, wording);
  if (contrast) return contrast;
  const negated = NEGATED.test(text);
  const base = { said, absent: negated };

  const [, holder, stateName] = HAS_STATE.exec(text) ?? [];
  const state = STATES[stateName?.toLowerCase() ?? ''];
  if (
    holder !== undefined &&
    state &&
    (!/^o(?:n|ff)$/i.test(stateName ?? '') || /\b(?:is|be|turned|switched)\b/.test(text))
  ) {
    const wanted = Object.fromEntries(Object.entries(state).map(([key, value]) => [key, value !== negated]));
    return [{ ...base, absent: false, kind: 'element', target: parseTarget(holder, wording), state: wanted }];
  }
  const place = ARRIVES.exec(text)?.[1];
  if (place !== undefined) return subjectOf(place, wording, base, true);
  const seen = SEES.exec(text)?.[1];
  if (seen !== undefined)
    return subjectOf(seen, wording, { said, absent: isNegated(text, seen) || /^no /i.test(seen) });
  const listed = LISTED_IN.exec(text)?.[1];
  if (listed !== undefined) return subjectOf(listed, wording, base);

  const [, subject, , gone, detail = ''] = PRESENCE.exec(text) ?? [];
  if (subject !== undefined && !SHOWS_QUOTATION.test(text)) {
    // "No results found is shown" names a text; "No Delete button is shown" denies a widget.
    const denies = /^no /i.test(subject);
    const absent = isNegated(text, subject, detail) !== (gone !== undefined);
    if (/^No [\p{L} ]+ (?:found|yet)$/iu.test(subject) && !absent)
      return [{ ...base, absent: false, kind: 'text', text: wording.original(subject), partial: false }];
    // A hidden password is still there, as dots.
    if (/^hidden$/i.test(gone ?? '') && /\b(?:password|pin|balance|number)$/i.test(subject)) return unknown;
    const claim = { said, absent: absent !== denies };
    const shownWith =
      !claim.absent && /^ (?:with|saying|showing|stating|as)\b/i.test(detail) && quotedParts(detail).length > 0;
    const named = subjectOf(subject, wording, claim);
    if (!shownWith) return named;
    const definite = named.filter((each) => each.kind === 'text' || (each.kind === 'element' && each.target.quoted));
    return [...definite, ...subjectOf(detail, wording, claim)];
  }

  const [, , partial, value] = READS.exec(text) ?? [];
  if (value !== undefined) base.absent = isNegated(text, value) || /^(?:no|not) /.test(value) || /^no /i.test(text);
  if (value !== undefined && quotedParts(value).length > 0) {
    if (/\b(?:than|before|after|colou?r)\b/i.test(value)) return unknown;
    return subjectOf(partial ? `containing ${value}` : value, wording, base);
  }
  if (value !== undefined && /^(?:\P{L}*\d\S*(?: \S+)?|\S+@\S+|\p{Lu}\S*(?: \S+){0,3})$/u.test(value)) {
    // That a guessed spelling of a value is absent proves nothing.
    const compares = /^(?:not|no) |\b(?:or|than|by)\b/.test(value) || / (?:increase|decrease)[sd]? by /.test(text);
    return base.absent || compares ? unknown : [{ ...base, kind: 'text', text: value, partial: partial !== undefined }];
  }
  const held = HOLDS.exec(text)?.[1];
  if (held !== undefined) return subjectOf(held, wording, { said, absent: negated || /^no /i.test(held) });
  // With no verb at all, it is the name of what should be there.
  const verbless =
    !isStatement(text) &&
    !/\b(?:\p{Ll}+(?:ed|ful|fully)|sent|done|works?|fails?|succeeds?|success|ok|can|has|have)\b/u.test(text);
  const nameLike =
    quotedParts(text).length > 0 ||
    IS_SCREEN.test(text) ||
    NAMED_NOTICE.test(text) ||
    /^(?:\p{Lu}\S*)(?: \p{Lu}\S*)*$/u.test(text);
  return verbless && nameLike && !negated && !/\b(?:missing|gone|away|lacks?)\b/i.test(text)
    ? subjectOf(text, wording, { said, absent: /^no /i.test(text) })
    : unknown;
}

function splitStatements(sentence: string): string[] {
  const parts = sentence.split(/(,? (?:and|but|while) |, )/i);
  if (parts.length > 2 * MAX_STATEMENT_PARTS || NOTICE_WITH_COLON.test(sentence)) return [sentence];
  const statements = [parts[0] ?? ''];
  for (let at = 1; at < parts.length; at += 2) {
    const [last = '', next = ''] = [statements.at(-1), parts[at + 1]];
    const ahead = parts.slice(at + 1).join('');
    const complete =
      isStatement(last) ||
      (/\p{Ll}(?:ed|s)$/u.test(last) &&
        isStatement(next) &&
        dropArticle(last).includes(' ') &&
        quotedParts(last).length === 0);
    if (complete && isStatement(ahead) && !/^not /i.test(next)) statements.push(next);
    else statements[statements.length - 1] = `${last}${parts[at]}${next}`;
  }
  return statements;
}

/** Reads an expected result, or the rest of a step after "verify". */
export function parseExpectations(masked: string, wording: Wording): Expectation[] {
  return splitSentences(masked)
    .filter((sentence) => !/^(?:n\/?a|none|-+|—)$/i.test(sentence))
    .flatMap((sentence) => (sentence.length > MAX_CLAUSE_CHARS ? sentence : splitStatements(sentence)))
    .flatMap((statement) => {
      const expectations = statement.length > MAX_CLAUSE_CHARS ? [] : parseStatement(statement, wording);
      return expectations.length > 0
        ? expectations
        : [{ kind: 'uncheckable' as const, said: wording.original(statement), absent: false }];
    });
}
