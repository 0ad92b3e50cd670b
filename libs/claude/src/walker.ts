import { MaestroSmithError, type TestCase, type Usage } from '@maestrosmith/contracts';
import { escapeExpressions } from '@maestrosmith/flow';
import type { EngineContext } from '@maestrosmith/generate';
import { splitClauses } from '@maestrosmith/generate/rules/grammar/clauses';
import type { Intent } from '@maestrosmith/generate/rules/grammar/intent';
import { parseClause } from '@maestrosmith/generate/rules/grammar/parse-clause';
import { splitTestData } from '@maestrosmith/generate/rules/grammar/test-data';
import { Wording } from '@maestrosmith/generate/rules/grammar/wording';
import { statementsOf } from '@maestrosmith/generate/verify/checks/check';
import { record } from '@maestrosmith/generate/verify/checks/proof';
import { withoutDenials } from '@maestrosmith/generate/verify/consent';
import { elementsOf, nameOf, valueOf } from '@maestrosmith/generate/verify/screen/elements';
import { offersOf } from '@maestrosmith/generate/verify/screen/find';
import { type Session, Stuck, type Walker } from '@maestrosmith/generate/verify/session';
import { escapeRegex } from '@maestrosmith/registry';
import { readAnswer, UNREADABLE } from './answer.ts';
import { elementAt, proofsOf } from './move-checks.ts';
import { describeElement, MAX_MOVES, type Move, MOVE_INSTRUCTIONS, moveSchema } from './moves.ts';
import { tagged } from './prompt.ts';
import type { Advisor } from './question.ts';

export interface ClaudeSetup {
  model: Advisor;
  testCase: TestCase;
  includeAssertions: boolean;
  context: EngineContext;
  spend(usage: Usage): void;
}

/** A step's action, taken apart so that code knows what it gives leave for and what it wants checked. */
interface Reading {
  orders: string[];
  statements: string[];
  /** Commands for the device, which no move stands for. */
  device?: Intent & { kind: 'device' };
}

const GESTURES = { tap: 'tapOn', doubleTap: 'doubleTapOn', longPress: 'longPressOn' };
const ELEMENTS_IN_PROMPT = 300;
const SUBMITS = /\b(?:(?:press|hit|tap)\w* (?:the )?["“]?(?:enter|return)|submit|search|send)/i;

function read(action: string): Reading {
  const wording = new Wording(action);
  const clauses = splitClauses(splitTestData(wording.masked, wording).rest, wording, () => false).map((clause) => ({
    clause,
    intents: parseClause(clause, wording),
  }));
  const intents = clauses.flatMap((each) => each.intents);
  const [only] = intents;
  const acting = clauses.filter((each) => each.intents.some(({ kind }) => kind !== 'check' && kind !== 'nothing'));
  return {
    orders: acting.map(({ clause }) => wording.original(withoutDenials(clause))),
    statements: intents.flatMap((intent) =>
      intent.kind === 'check' ? intent.expectations.map(({ said }) => said) : [],
    ),
    device: only?.kind === 'device' && intents.length === 1 && !/^scroll/i.test(action) ? only : undefined,
  };
}

/** Text from the screen, or from the model's fancy, is never typed. */
function typable(text: string, caseText: string): string {
  if (text !== '' && caseText.includes(text)) return escapeExpressions(text);
  if (/^\$\{[A-Z][A-Z0-9_]*\}$/.test(text)) return text;
  throw new Stuck('The case does not give that text. Type a value that it gives, or a variable.');
}

async function perform(
  session: Session,
  { move, element, text }: Move,
  orders: string[],
  caseText: string,
): Promise<void> {
  switch (move) {
    case 'tap':
    case 'doubleTap':
    case 'longPress':
      return session.touch(elementAt(session, element), orders, GESTURES[move]);
    case 'type': {
      const field = elementAt(session, element);
      return session.fill(field, [{ inputText: typable(text, caseText) }], valueOf(field) !== '');
    }
    case 'erase':
      return session.fill(elementAt(session, element), [], true);
    case 'enter':
      if (!orders.some((order) => SUBMITS.test(order)))
        throw new Stuck('Enter may send a form, and the step does not ask for that.');
      return session.act([{ pressKey: 'Enter' }]);
    case 'launch':
      return session.launch(false);
    case 'wait':
      return session.waitFor({ visible: { text: `.*${escapeRegex(text) || '(?!)'}.*` } });
    default:
      return session.act([
        move === 'scrollUp' ? { swipe: { direction: 'DOWN' } } : move === 'back' ? 'back' : 'scroll',
      ]);
  }
}

/** Claude picks each move from the live screen. Code performs it, or refuses it and says why. */
export function claudeWalker(
  session: Session,
  { model, testCase, includeAssertions, context, spend }: ClaudeSetup,
): Walker {
  const { title, preconditions = '', steps } = testCase;
  const caseText = [preconditions, ...steps.map(({ action }) => action)].join('\n');
  const whole = tagged('case', [{ title, preconditions }, ...steps]);

  async function nextMove(step: object, moves: object[]): Promise<Move | undefined> {
    const elements = elementsOf(session.screen).slice(0, ELEMENTS_IN_PROMPT);
    const screen = elements.map((element, number) => describeElement(session, element, number));
    const content = [whole, tagged('step', [step]), tagged('moves', moves), tagged('screen', screen)].join('\n\n');
    const { reply, usage } = await model.ask(
      {
        operation: 'verify',
        instructions: MOVE_INSTRUCTIONS,
        schema: moveSchema,
        messages: [{ role: 'user', content }],
      },
      context,
    );
    spend(usage);
    return readAnswer(reply, moveSchema);
  }

  return async (step) => {
    const { orders, device, ...reading } = read(step.action);
    const statements = includeAssertions ? [...new Set([...reading.statements, ...statementsOf(step.expected)])] : [];
    const moves: object[] = [];
    let [moved, refusal, unreadable] = [device !== undefined, '', 0];
    if (device) {
      await session.act(device.commands);
      moves.push({ performed: device.commands });
    }
    // The last answer can only end the step.
    for (let turn = 0; turn <= MAX_MOVES; turn++) {
      const answer = await nextMove({ ...step, expected: includeAssertions ? step.expected : '' }, moves);
      if (answer?.move === 'unresolved')
        throw new Stuck(answer.reason.trim() || `Claude found no way to do it. ${offersOf(session.screen)}`);
      if (!answer && ++unreadable > 2)
        throw new MaestroSmithError(
          'EXTERNAL_SERVICE_ERROR',
          'Claude gave 3 answers that could not be read. Try again.',
        );
      const element = answer && elementsOf(session.screen)[answer.element];
      const tried = { move: answer?.move, on: element && nameOf(element), text: answer?.text || undefined };
      try {
        if (!answer) throw new Stuck(UNREADABLE);
        if (answer.move === 'done') {
          const isThere =
            answer.checks.length > 0 &&
            orders.every((order) => /^(?:go|open|navigate|turn|enable|disable|tick|untick)\b/i.test(order));
          if (!moved && orders.length > 0 && !isThere) throw new Stuck('Nothing has been done for the step yet.');
          const proofs = proofsOf(session, includeAssertions || !moved ? answer.checks : [], statements);
          for (const [claim, proof] of proofs) record(session, claim, [proof]);
          return;
        }
        if (turn === MAX_MOVES) break;
        await perform(session, answer, orders, caseText);
        moved ||= answer.move !== 'wait';
        moves.push({ ...tried, changedScreen: session.changed });
      } catch (error) {
        if (!(error instanceof Stuck)) throw error;
        refusal = ` Last refused: ${error.message}`;
        moves.push({ ...tried, refused: error.message });
      }
    }
    throw new Stuck(`Claude did not finish it in ${MAX_MOVES} moves.${refusal} ${offersOf(session.screen)}`);
  };
}
