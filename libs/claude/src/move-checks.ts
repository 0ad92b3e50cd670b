import { quotedParts, Wording } from '@maestrosmith/generate/rules/grammar/wording';
import { proofOfNoText } from '@maestrosmith/generate/verify/checks/absence';
import { requireNoError } from '@maestrosmith/generate/verify/checks/check';
import { proofOfState } from '@maestrosmith/generate/verify/checks/controls';
import { judge } from '@maestrosmith/generate/verify/checks/judge';
import { type Proof, proofOfElement, proofOfText, proofOfValue } from '@maestrosmith/generate/verify/checks/proof';
import { complains, tellsOfFailure } from '@maestrosmith/generate/verify/checks/tone';
import { type Element, elementsOf, nameOf, valueOf } from '@maestrosmith/generate/verify/screen/elements';
import { type Session, Stuck } from '@maestrosmith/generate/verify/session';
import { holdsPhrase, isNumber, wordsOf } from '@maestrosmith/generate/verify/words';
import type { Move } from './moves.ts';

type Check = Move['checks'][number];

const STATES = {
  checked: { checked: true },
  unchecked: { checked: false },
  enabled: { enabled: true },
  disabled: { enabled: false },
  selected: { selected: true },
  focused: { focused: true },
};
const DENIES =
  /\b(?:no|not|never|without|disappears?|gone|hidden|clos(?:es|ed)|dismissed|removed|deleted|empty|cleared|instead)\b|n['’]t\b/i;

export function elementAt({ screen }: Session, number: number): Element {
  const element = elementsOf(screen)[number];
  if (!element) throw new Stuck(`The screen has no element ${number}.`);
  return element;
}

function proofOf(session: Session, { shows, element: number, text }: Check, claims: string): Proof {
  if (shows === 'gone') {
    const seen = session.history
      .flatMap(elementsOf)
      .some((each) => [...each.names, valueOf(each)].some((name) => holdsPhrase(name, text)));
    if (!DENIES.test(claims)) throw new Stuck('The step does not expect anything to be gone.');
    if (!seen && !holdsPhrase(claims, text)) throw new Stuck(`"${text}" never showed, so its absence proves nothing.`);
    return proofOfNoText(session, text);
  }
  const element = elementAt(session, number);
  if (
    !element.control &&
    tellsOfFailure(element.names.join(' ')) &&
    !complains(claims) &&
    !DENIES.test(claims) &&
    !holdsPhrase(claims, element.names[0] ?? '')
  )
    throw new Stuck(`${nameOf(element)} tells of a failure, and the step expects none.`);
  if (shows === 'value') {
    const { typed } = session;
    const isVariable = typed && session.current(typed.field) === element && /^\$\{\w+\}$/.test(typed.text);
    if (valueOf(element) === '') throw new Stuck(`${nameOf(element)} holds no text.`);
    return proofOfValue(session, element, isVariable ? typed.text : undefined);
  }
  if (shows === 'text' || (shows === 'element' && !element.control && element.names.length > 0))
    return proofOfText(session, element, claims);
  return shows === 'element' ? proofOfElement(session, element) : proofOfState(session, element, STATES[shows]);
}

/** The model judges what words mean. What a step gives to the letter, its quotations and numbers, is for code to find. */
function requireLiterals(session: Session, checks: Check[], statement: string): void {
  const shown = checks.flatMap(({ shows, element, text }) => {
    if (shows === 'gone') return DENIES.test(statement) ? [text] : [];
    const each = elementAt(session, element);
    return [...each.names, valueOf(each)];
  });
  const wording = new Wording(statement);
  const quotations = quotedParts(wording.masked).map((part) => wording.content(part));
  const numbers =
    statement
      .match(/(?<![\p{L}\d])\d+(?:[.,:]\d+)*(?!\p{L})/gu)
      ?.flatMap(wordsOf)
      .filter(isNumber) ?? [];
  const missing =
    quotations.find((quotation) => !shown.some((text) => holdsPhrase(text, quotation))) ??
    numbers.find((number) => !shown.flatMap(wordsOf).includes(number));
  if (missing !== undefined) throw new Stuck(`The step expects "${missing}", which none of the checks shows.`);
}

/** Turns the model's evidence into assertions, or throws where code can tell that it does not bear the statements out. */
export function proofsOf(session: Session, checks: Check[], statements: string[]): [claim: string, proof: Proof][] {
  if (checks.length < statements.length) throw new Stuck(`Each of these needs a check: ${JSON.stringify(statements)}.`);
  const claims = statements.join('. ');
  const proofs = checks.map((check): [string, Proof] => [check.claim, proofOf(session, check, claims)]);
  for (const statement of statements) {
    requireLiterals(session, checks, statement);
    // This throws for a claim that is plainly false, such as a state or an absence.
    judge(session, statement);
  }
  if (proofs.length > 0)
    requireNoError(
      session,
      proofs.map(([, proof]) => proof),
      claims,
    );
  return proofs;
}
