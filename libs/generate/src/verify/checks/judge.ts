import { type Expectation, parseExpectations } from '../../rules/grammar/expectation.ts';
import { parseTarget } from '../../rules/grammar/target.ts';
import { CONTROL_NOUN, SCREEN_NOUN } from '../../rules/grammar/vocabulary.ts';
import { pattern, QUOTED, quotedParts, Wording } from '../../rules/grammar/wording.ts';
import { elementsOf, lacksDialog, nameOf, sharesRow, valueOf } from '../screen/elements.ts';
import { plainSelectorFor } from '../screen/selectors.ts';
import { type Session, Stuck } from '../session.ts';
import { keyOf } from '../words.ts';
import { proofOfAbsence, proofOfNoText } from './absence.ts';
import { controlNamed, proofOfEmpty, proofOfState, proofOfTyped } from './controls.ts';
import { findParaphrase, isDenied } from './paraphrase.ts';
import { proofOfPlace, tabCalled } from './places.ts';
import { type Proof, proofOfElement, proofOfText, proofOfValue } from './proof.ts';
import { proofOfQuotation } from './quoted.ts';
import { complains } from './tone.ts';

/** A shape of claim, and its proof. One that gives nothing passes the claim on; one that finds it false throws. */
type Form = [RegExp, (session: Session, groups: string[], wording: Wording) => Proof[] | Proof | undefined];

const BE =
  '(?: (?:is|are|gets?|becomes?|has been|remains?|stays?|(?:should|must|will)(?: be)?))?(?: (?:now|still|already|again|also|then))?';
const THERE = '(?:shown|displayed|visible|present|available|offered|listed|there|appears?|shows up)';
const UP = `(?:${THERE}|open(?:s|ed)?(?: up)?|load(?:s|ed)?|comes up|active)(?: (?:again|successfully))?`;
const PLACE = `(?:${SCREEN_NOUN}|tool|box)`;
const NOT = "(?:(?:is|are|does|do|should|must|will|can)(?: not|n't| no longer| never)|no longer|not|cannot)(?: be)?";
const UNSEEABLE =
  /\b(?:red|green|blue|yellow|orange|gr[ae]y|black|white|bold|italic|colou?rs?|sorted|alphabetical\w*|aligned|cent(?:e?red)|(?:more|less|fewer|greater|larger|smaller) than|at least|at most|twice|only|either|unless|except|or)\b/i;

function all(proofs: (Proof | undefined)[]): Proof[] | undefined {
  return proofs.includes(undefined) ? undefined : (proofs as Proof[]);
}

function proofOfLaunch(session: Session): Proof | undefined {
  const elements = elementsOf(session.screen).filter(({ names: [name = ''] }) => /\p{L}{3}/u.test(name));
  if (
    session.earlier[0]?.nodes.length !== 0 ||
    elements.some(({ control, names }) => !control && complains(names[0] ?? ''))
  )
    return undefined;
  const sign = elements.find(({ node }) => node.role === 'heading') ?? elements.find(({ control }) => control);
  return sign && proofOfElement(session, sign);
}

/** "The Save and Cancel buttons are shown". */
function proofOfControls(session: Session, names: string, noun: string, wording: Wording): Proof[] | undefined {
  const named = (name: string): Proof | undefined => {
    const control = controlNamed(session, parseTarget(`${name} ${noun}`, wording));
    return control && (!/^tab$/i.test(noun) || control.node.role !== 'field')
      ? proofOfElement(session, control)
      : undefined;
  };
  const parts = names.split(/,? and |, /);
  return (
    all(parts.map(named)) ??
    (parts.length > 1 && quotedParts(names).length === 0
      ? all([named(wording.quote(names.replace(/^the /i, '')))])
      : undefined)
  );
}

function proofOfFieldValue(session: Session, [name = '', value = '']: string[], wording: Wording): Proof | undefined {
  const field = controlNamed(session, { ...parseTarget(name, wording), role: 'field' });
  if (field?.node.role !== 'field') return undefined;
  if (keyOf(valueOf(field)) === keyOf(wording.content(value))) return proofOfValue(session, field);
  return /^the (?:typed |entered )?(?:text|value|number)$/i.test(value) &&
    field === (session.typed && session.current(session.typed.field))
    ? proofOfTyped(session, '')
    : undefined;
}

function proofOfDialog(session: Session): Proof | undefined {
  if (!session.screen.nodes.some(({ role }) => role === 'dialog')) return undefined;
  const sign = elementsOf(session.screen).find(
    (element) => element.control && element.names.length > 0 && session.isNew(element),
  );
  return sign && proofOfElement(session, sign);
}

const FORMS: Form[] = [
  [pattern`^(?:an?|the) (?:dialog|dialogue|pop-? ?up|modal)(?: box)?${BE} ${UP}$`, proofOfDialog],
  [
    pattern`^(?:there is |(?:it|the \p{L}+) (?:shows|has|offers) )?(?:an?|the) (${CONTROL_NOUN}) (?:to|for) (.+?)(?:${BE} ${THERE})?$`,
    (session, [noun = '', purpose = ''], wording) => proofOfControls(session, purpose, noun, wording),
  ],
  [
    pattern`^(?:the )?(?:app|application|site|page|it)${BE} (?:${UP}|launch(?:es|ed)?|start(?:s|ed)?)(?: successfully)?$`,
    proofOfLaunch,
  ],
  [
    pattern`^(?:the )?(?:cursor|caret|focus)${BE} (?:in|on|inside) (.+)$|^(.+) has (?:the )?focus$`,
    (session, [after, before = ''], wording) => {
      const field = controlNamed(session, parseTarget(after || before, wording));
      return field && proofOfState(session, field, { focused: true });
    },
  ],
  [
    pattern`^(.+?)${BE} (?:empty|blank|cleared|emptied)(?: again)?$`,
    (session, [name = ''], wording) => {
      const field = controlNamed(session, { ...parseTarget(name, wording), role: 'field' });
      return field?.node.role === 'field' ? proofOfEmpty(session, field) : undefined;
    },
  ],
  [
    pattern`^(.+?)${BE} (?:entered|typed|filled in|${THERE})(?: in the (?:text |input )?(?:field|box))?$`,
    (session, [subject = ''], wording) =>
      // Straight after typing, and not once a tap has led on.
      session.tapped || /\b(?:field|box)$/i.test(subject) ? undefined : proofOfTyped(session, wording.content(subject)),
  ],
  [pattern`^(.+?)${BE} (?:shows?|holds?|contains?|reads?|displays?|has) (.+)$`, proofOfFieldValue],
  [
    pattern`^(?:the )?(.+?) (?:${PLACE}|tab(?=${BE} (?:open|active)))${BE} ${UP}$`,
    (session, [name = ''], wording) => proofOfPlace(session, wording.content(name)),
  ],
  [
    pattern`^(?:there (?:is|are) |(?:it|the \p{L}+) (?:shows|has|offers) )?(.+?) (${CONTROL_NOUN}|box)e?s?(?:${BE} ${THERE}(?: again)?)?$`,
    (session, [names = '', noun = ''], wording) => proofOfControls(session, names.replace(/^an? /i, ''), noun, wording),
  ],
];

const DENIALS = [
  pattern`^(.+?) ${NOT} (?:${UP}|show|seen)(?: any ?more| again| on (?:the )?screen)?$`,
  pattern`^(.+?)${BE} (?:disappears?|gone|hidden|clos(?:e|es|ed)|dismissed|absent|vanish(?:es)?|go(?:es)? away)(?: again)?$`,
  pattern`^(?:there (?:is|are) no (.+)|no (.+?)${BE} ${THERE})$`,
  pattern`^(?:it|the \p{L}+) ${NOT} (?:shows?|displays?|offers?|says?) (.+)$`,
];
/** A text or a button that bears a screen's name does not show that the screen is up. */
const IS_PLACE = pattern` ${PLACE}$`;
const ARRIVES = /\b(?:to|on|at) /i;
const SAID_BY_PLACE = pattern`^(?:the )?(.+?) (?:${PLACE}|tab) (?:(?:${BE} )?${UP} (?:and|with) )?((?:offers|shows|says|asks|displays|lists|tells|explains|reports|invites|prompts|lets)\b.+)$`;
const PLACE_WITH = pattern`^((?:the )?.+? ${PLACE}${BE} ${UP}),? (?:with|showing|and shows) (.+)$`;
const ON_PLACE = pattern`^(.+ ${THERE}) (?:on|in) the (.+?) (?:${SCREEN_NOUN}|tool|tab)$`;

function proofOfDenial(session: Session, masked: string, wording: Wording): Proof | undefined {
  const subject = DENIALS.flatMap((form) => form.exec(masked)?.slice(1) ?? []).find(Boolean);
  if (subject === undefined) return undefined;
  const { typed } = session;
  if (typed && /^(?:it|the (?:typed )?text)$/i.test(subject) && !typed.text.startsWith('${'))
    return proofOfNoText(session, typed.text);
  return proofOfAbsence(session, wording.original(subject));
}

function proofOfQuoted(session: Session, expectation: Expectation, around: string): Proof | undefined {
  if (expectation.kind === 'uncheckable') return undefined;
  const text =
    expectation.kind === 'text'
      ? expectation.text
      : expectation.kind === 'screen'
        ? expectation.name
        : expectation.target.label;
  if (expectation.absent) return proofOfNoText(session, text);
  if (expectation.kind === 'screen') return proofOfPlace(session, text);
  if (expectation.kind === 'text') return proofOfQuotation(session, text, around);
  const control = controlNamed(session, expectation.target);
  return control && proofOfElement(session, control);
}

function proofOfParaphrase(session: Session, claim: string): Proof | Proof[] | undefined {
  const found = findParaphrase(session, claim);
  if (!found) return undefined;
  const proof = proofOfText(session, found.element, claim);
  if (found.button) return [proof, proofOfElement(session, found.button)];
  const caption = found.caption && plainSelectorFor(session.screen, found.caption);
  if (!found.caption || !caption) return proof;
  const side = sharesRow(found.caption.node.box, found.element.node.box) ? 'rightOf' : 'below';
  return { ...proof, selector: { [side]: caption, ...proof.selector } };
}

/** The assertions that prove one statement on the screen as it is. Nothing means that it cannot be tied to the screen. */
export function judge(session: Session, statement: string): Proof[] | undefined {
  // Everything is absent from a blank screen.
  if (elementsOf(session.screen).length === 0) throw new Stuck('The screen is blank.');
  const wording = new Wording(statement);
  const masked = wording.masked
    .replace(/^(?:(?:then|and|but|that|expect(?:ed)?:?|(?:verify|check|ensure)(?= that| the)) )+/i, '')
    .replace(/[.!]$/, '')
    .replaceAll('’', "'");
  const claim = wording.original(masked);
  const expectations = parseExpectations(masked, wording);
  const [first] = expectations;
  const isQuoted = quotedParts(masked).length > 0;

  const isDenial = DENIALS.some((form) => form.test(masked)) || first?.absent === true;
  if (/\b(?:dialog|dialogue|modal)\b/i.test(masked) && !isDenial && lacksDialog(session.screen))
    throw new Stuck('No dialog is open.');
  if (first?.kind === 'element' && first.state && !/^no /i.test(masked)) {
    const control = controlNamed(session, first.target);
    if (control) return [proofOfState(session, control, first.state)];
    if (isQuoted) return undefined;
  }
  for (const [form, prove] of /^(?:there (?:is|are) )?no /i.test(masked) ? [] : FORMS) {
    const groups = form
      .exec(masked)
      ?.slice(1)
      .map((group) => group ?? '');
    const proofs =
      groups && !/\b(?:not|no longer|never)\b|n't\b/i.test(masked) ? prove(session, groups, wording) : undefined;
    if (proofs) return [proofs].flat();
  }
  const [, place, saying] = SAID_BY_PLACE.exec(masked) ?? [];
  const [, shown, on] = ON_PLACE.exec(masked) ?? [];
  const [where, what] = place === undefined ? [on, shown] : [place, `it ${saying}`];
  if (where !== undefined && what !== undefined && !/^(?:the|an?|this)$/i.test(where)) {
    const proofs = judge(session, wording.original(what));
    const there = proofOfPlace(session, wording.content(where));
    if (proofs && there) return [there, ...proofs];
    if (tabCalled(session.screen, wording.content(where))) return undefined;
  }
  const [, opened, holding] = PLACE_WITH.exec(masked) ?? [];
  if (opened !== undefined && holding !== undefined)
    return all(
      [opened, `${holding} is shown`].flatMap((part) => judge(session, wording.original(part)) ?? [undefined]),
    );
  if (isQuoted) {
    const around = masked.replace(new RegExp(QUOTED, 'g'), ' ');
    if (UNSEEABLE.test(around)) return undefined;
    // The grammar knows no "a message asks for", but every quotation of a plain claim is a text that shows.
    const plain =
      first?.kind === 'uncheckable' &&
      !/\b(?:not?|never|neither|without|results?|gone|missing|instead)\b|n't\b/i.test(around);
    if (plain) return all(quotedParts(masked).map((part) => proofOfQuotation(session, wording.content(part), around)));
    return all(expectations.map((expectation) => proofOfQuoted(session, expectation, around)));
  }
  // "No results are shown" may be a text on the screen. "Results are not shown" is not.
  const denies = DENIALS.some((form, at) => at !== 2 && form.test(masked));
  const arrived =
    first?.kind === 'screen' &&
    !first.absent &&
    ARRIVES.test(masked) &&
    masked.split(first.name)[1]?.trim().split(' ').length === 1
      ? proofOfPlace(session, first.name)
      : undefined;
  const bare = pattern`^(?:the )?(.+?)${BE} ${UP}$`.exec(masked)?.[1];
  const proof =
    arrived ??
    (denies || bare === undefined || isDenied(session, claim) ? undefined : proofOfPlace(session, bare)) ??
    (denies || IS_PLACE.test(bare ?? '') || (first?.kind === 'screen' && ARRIVES.test(masked))
      ? undefined
      : proofOfParaphrase(session, claim)) ??
    proofOfDenial(session, masked, wording);
  if (proof) return [proof].flat();
  const tab = bare === undefined ? undefined : tabCalled(session.screen, bare);
  if (tab) throw new Stuck(`The tab ${nameOf(tab)} is not the selected one.`);
  return undefined;
}
