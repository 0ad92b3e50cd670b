import { type ChatQuestion, keySchema, parseInput } from '@maestrosmith/contracts';
import { type Choice, choose, chooseAmong } from './choice.ts';
import type { Desk, ToolOutcome } from './desk.ts';
import { describePlace } from './places.ts';
import { describeTests, HELP, plural } from './reports.ts';
import { carryOut, lastFailures, targetOf, TOOL_OF } from './requests.ts';
import type { ShelvedTest } from './shelf.ts';
import { ofLastRequest } from './thread.ts';
import { listTests } from './tools.ts';
import { readWishes, type Wish } from './wording.ts';

type Verb = ChatQuestion['verb'];
/** `stop`: the wishes after it may depend on an answer. */
type Reply = Pick<ToolOutcome, 'text' | 'confirmation'> & { stop?: boolean };

function askWhich(desk: Desk, verb: Verb, opening: string, tests: ShelvedTest[]): Reply {
  desk.ask(verb, 'test', tests);
  return { text: `${opening}\n${describeTests(tests, true)}`, stop: true };
}

function describeUnknown({ unknown, near }: { unknown: string; near?: string }): string {
  return `No test or tag matches "${unknown.slice(0, 100)}".${near ? ` Did you mean "${near}"?` : ''}`;
}

async function referredTo(desk: Desk, verb: Verb, refers: 'last' | 'failed' | 'nothing'): Promise<ShelvedTest[]> {
  if (verb !== 'run') return lastFailures(desk);
  const runs = refers === 'nothing' ? [] : await desk.lastRuns();
  return refers === 'last' ? ofLastRequest(runs) : runs.flatMap(({ test, failing }) => (failing ? test : [])).reverse();
}

async function act(desk: Desk, verb: Verb, choice: Choice<ShelvedTest>, place?: string): Promise<Reply> {
  const { tests: all } = await desk.shelf();
  if (all.length === 0) return { ...(await listTests(desk, all)), stop: true };
  if ('unknown' in choice) return askWhich(desk, verb, `${describeUnknown(choice)} These are the tests:`, all);
  let tests =
    'tests' in choice
      ? choice.tests
      : 'ambiguous' in choice
        ? choice.ambiguous
        : await referredTo(desk, verb, choice.refers);
  if (verb !== 'run' && tests.length > 1) {
    // Of several, those that failed are meant.
    const failing = (await desk.lastRuns()).flatMap((run) => (run.failing ? run.test : []));
    if (tests.some((test) => failing.includes(test))) tests = tests.filter((test) => failing.includes(test));
  }
  if (tests.length === 0 && (verb !== 'run' || ('refers' in choice && choice.refers === 'failed')))
    return {
      text: `No test is failing in this conversation, so there is nothing to ${verb}. Run a test, or name one.`,
    };
  if (tests.length === 0) return askWhich(desk, verb, 'Which test shall I run?', all);
  if (tests.length > 1 && 'ambiguous' in choice)
    return askWhich(desk, verb, `That fits ${tests.length} tests. Which one do you mean?`, tests);
  if (tests.length > 1 && verb === 'fix')
    return askWhich(desk, verb, 'I fix one test at a time. Which one first?', tests);
  const wish = (): Parameters<typeof carryOut>[3] => ({
    tests,
    target: place === undefined ? undefined : targetOf(place),
    again: 'refers' in choice,
  });
  const args = { tests: tests.map(({ id }) => id), ...(place !== undefined && { target: place }) };
  const outcome = await desk.use(TOOL_OF[verb], args, async (call) => carryOut(desk, call, verb, wish()));
  return { ...outcome, stop: outcome.failed === true || (desk.state.question?.asks ?? 'nothing') !== 'nothing' };
}

async function list(desk: Desk, subject: string): Promise<Reply> {
  const { tests: all } = await desk.shelf();
  const choice = choose(`all ${subject.replace(/\b(?:run|list|project|app|got|written)\b/gi, '')}`, all);
  const tests = 'tests' in choice ? choice.tests : all;
  const outcome = await desk.use(TOOL_OF.list, {}, () => listTests(desk, tests));
  desk.ask('run', 'nothing', tests);
  return 'unknown' in choice && all.length > 0
    ? { text: `${describeUnknown({ ...choice, unknown: subject })} There are ${outcome.text}` }
    : outcome;
}

async function grant(desk: Desk, wish: Wish, question: ChatQuestion | undefined): Promise<Reply> {
  if (wish.verb === 'help') return { text: HELP };
  if (wish.verb === 'project') {
    if (desk.parts.projectIsFixed)
      return {
        text: `This chat belongs to the project "${desk.state.projectId}". Open one in the other project.`,
        stop: true,
      };
    desk.keep('projectId', parseInput(keySchema, wish.projectId, 'The project is wrong'));
    return {
      text: `The project is now "${wish.projectId}", with ${plural((await desk.shelf()).tests.length, 'test')}.`,
    };
  }
  const { verb, subject, place } = wish;
  if (verb === 'list') return list(desk, subject);
  const { tests: all } = await desk.shelf();
  const offered = question?.tests.flatMap((id) => all.find((test) => test.id === id) ?? []) ?? [];
  const choice = choose(subject, all);
  if (question && offered.length > 0 && (verb ?? question.verb) === question.verb) {
    if (question.asks === 'target' && place !== undefined && 'refers' in choice)
      return act(desk, question.verb, { tests: offered }, place);
    if (question.asks === 'nothing' && verb && /^(?:them|those|these)\b/i.test(subject))
      return act(desk, verb, { tests: offered }, place);
    const isAnswer = question.asks === 'test' || (question.asks === 'nothing' && verb !== undefined);
    const answer = isAnswer ? chooseAmong(subject, offered) : undefined;
    // With a verb, words that name a test by themselves are a new request.
    if (answer && 'tests' in answer && !(verb && 'tests' in choice)) return act(desk, question.verb, answer, place);
  }
  if (verb) return act(desk, verb, choice, place);
  if (place !== undefined && subject === '') {
    desk.keep('target', targetOf(place));
    return { text: `Tests that name no address of their own will run on ${describePlace(targetOf(place))}.` };
  }
  return { text: `I did not understand that, and did nothing. ${HELP}` };
}

/** A turn with no model: rules read the message. */
export async function plainTurn(
  desk: Desk,
  message: string,
  question: ChatQuestion | undefined,
): Promise<ToolOutcome['confirmation']> {
  for (const wish of readWishes(message, await desk.devices())) {
    const { text, confirmation, stop } = await grant(desk, wish, desk.state.question ?? question);
    desk.parts.stage.say(text);
    if (confirmation ?? stop) return confirmation;
  }
  return undefined;
}
