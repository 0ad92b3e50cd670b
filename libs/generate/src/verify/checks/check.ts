import { commandName, type PlainCommand } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import { parseExpectations } from '../../rules/grammar/expectation.ts';
import { Wording } from '../../rules/grammar/wording.ts';
import { elementsOf, looksSame, nameOf } from '../screen/elements.ts';
import { LOADING_MS, type Session, Stuck } from '../session.ts';
import { stemOf } from '../words.ts';
import { judge } from './judge.ts';
import { claimedWords } from './paraphrase.ts';
import { heldBefore, type Proof, record, whatShows } from './proof.ts';
import { complains } from './tone.ts';

export const MAX_SCROLLS = 40;
export const SCROLL_MS = 60_000;
const MAX_STATEMENTS = 50;
const UNTIED = 'Nothing on the screen says so. If it is true, quote the text that shows.';

export function statementsOf(text: string): string[] {
  const wording = new Wording(text);
  return [...new Set(parseExpectations(wording.masked, wording).map(({ said }) => said))];
}

function verdictOn(session: Session, statement: string): Proof[] | string {
  try {
    return judge(session, statement) ?? UNTIED;
  } catch (error) {
    if (error instanceof Stuck) return error.message;
    throw error;
  }
}

function directionOf(command: PlainCommand | undefined): 'UP' | 'DOWN' | undefined {
  if (command === 'scroll') return 'DOWN';
  return JSON.stringify(command) === '{"swipe":{"direction":"DOWN"}}' ? 'UP' : undefined;
}

/** "Scroll down" with an expected result means: until that shows. */
async function scrollOn(session: Session, statement: string, first: Proof[] | string): Promise<Proof[] | string> {
  const move = session.commands.at(-1) ?? '';
  let verdict = first;
  for (let moves = 0; typeof verdict === 'string' && moves < MAX_SCROLLS; moves++) {
    const before = session.screen;
    await session.attempt([move]);
    if (looksSame(before, session.screen)) break;
    verdict = verdictOn(session, statement);
  }
  const [proof] = typeof verdict === 'string' ? [] : verdict;
  if (proof?.absent) return verdict === first ? verdict : 'It holds only after more scrolling than the step asks for.';
  if (proof) {
    const scroll = { element: proof.selector, direction: directionOf(move) ?? 'DOWN', timeout: SCROLL_MS };
    session.commands.splice(-1, 1, { scrollUntilVisible: scroll });
  }
  return verdict;
}

/** What was there anyway is no sign of success when the step has brought an error. */
export function requireNoError(session: Session, proofs: Proof[], claim: string): void {
  if (
    !proofs.every((proof) => heldBefore(session, proof)) ||
    complains(claim) ||
    /\b(?:still|remains?|stays?|not?)\b/i.test(claim)
  )
    return;
  const error = elementsOf(session.screen).find(
    (element) =>
      !element.control &&
      session.isNew(element) &&
      (element.names[0]?.length ?? 0) < 200 &&
      complains(element.names[0] ?? ''),
  );
  if (error) throw new Stuck(`"${claim}" was on the screen before the step, which brought ${nameOf(error)}.`);
}

/** Checks each statement on the live screen, and writes its assertions. */
export async function checkAll(session: Session, statements: string[], timeoutMs?: number): Promise<void> {
  if (statements.length > MAX_STATEMENTS)
    throw new Stuck(`It has more than ${MAX_STATEMENTS} expected results. Split it.`);
  const proven: Proof[] = [];
  for (const statement of statements) {
    let verdict = verdictOn(session, statement);
    // Said now, as a toast may be gone after the wait.
    const [shown, slow] = [session.changed && !session.isLoading ? whatShows(session) : undefined, session.isLoading];
    const last = session.commands.at(-1);
    if (directionOf(last)) verdict = await scrollOn(session, statement, verdict);
    else if (typeof verdict === 'string' && (last === undefined || commandName(last) !== 'scrollUntilVisible')) {
      const stems = claimedWords(statement)
        .slice(0, 8)
        .map((word) => `(?=.*${escapeRegex(stemOf(word))})`);
      // Only a text that is not there yet ends the wait early.
      const there = elementsOf(session.screen)
        .flatMap(({ names }) => names)
        .filter((name) => name.length < 200)
        .map(escapeRegex);
      await session.waitFor(
        { visible: { text: `(?!(?:${there.join('|')})$)${stems.join('') || '(?!)'}.*` } },
        timeoutMs,
      );
      verdict = verdictOn(session, statement);
    }
    if (typeof verdict === 'string') {
      // A vague claim may well be true. One with a number or a quotation is false.
      session.astray ||= verdict !== UNTIED || /[\d"“]/.test(statement);
      throw new Stuck(`"${statement}" is not borne out. ${verdict} ${shown ?? whatShows(session)}`);
    }
    record(session, statement, verdict, timeoutMs ?? (slow ? LOADING_MS : undefined));
    proven.push(...verdict);
  }
  if (proven.length > 0) requireNoError(session, proven, statements.join('. '));
}
