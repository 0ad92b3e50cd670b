import { type ChatQuestion, keySchema, type Target } from '@maestrosmith/contracts';
import { carryOut, lastFailures, NO_PLACE, targetOf, TOOL_OF } from './carry-out.ts';
import type { ChatContext, ToolOutcome } from './chat-context.ts';
import { type Choice, chooseAmong, chooseTests } from './choose-tests.ts';
import { type ChatRequest, readRequests } from './read-requests.ts';
import { describeHelp, describeTests, plural } from './reports.ts';
import { describeTarget } from './targets.ts';
import type { CatalogTest } from './test-catalog.ts';
import { ofLastRequest } from './thread.ts';
import { describeLastRuns, listTests } from './tools.ts';

type Verb = ChatQuestion['verb'];
/** `stop`: the requests after it may depend on an answer. */
type Reply = Pick<ToolOutcome, 'text' | 'confirmation'> & { stop?: boolean };

function askWhich(chat: ChatContext, verb: Verb, opening: string, tests: CatalogTest[]): Reply {
  chat.ask(verb, 'test', tests);
  return { text: `${opening}\n${describeTests(tests, true)}`, stop: true };
}

function describeUnknown({ unknown, near }: { unknown: string; near?: string }): string {
  return `No test or tag matches "${unknown.slice(0, 100)}".${near ? ` Did you mean "${near}"?` : ''}`;
}

async function referredTo(
  chat: ChatContext,
  verb: Verb,
  refers: 'last' | 'failed' | 'nothing',
): Promise<CatalogTest[]> {
  if (verb !== 'run') return lastFailures(chat);
  const runs = refers === 'nothing' ? [] : await chat.lastRuns();
  return refers === 'last' ? ofLastRequest(runs) : runs.flatMap(({ test, failing }) => (failing ? test : [])).reverse();
}

async function act(
  chat: ChatContext,
  verb: Verb,
  choice: Choice<CatalogTest> & { again?: boolean },
  target?: Target,
): Promise<Reply> {
  const { tests: all } = await chat.testCatalog();
  if (all.length === 0) return { ...(await listTests(chat, all)), stop: true };
  if ('unknown' in choice) return askWhich(chat, verb, `${describeUnknown(choice)} These are the tests:`, all);
  let tests =
    'tests' in choice
      ? choice.tests
      : 'ambiguous' in choice
        ? choice.ambiguous
        : await referredTo(chat, verb, choice.refers);
  if (verb !== 'run' && tests.length > 1) {
    // When several tests match a diagnosis or a fix, the user means the failing ones.
    const failing = (await chat.lastRuns()).flatMap((run) => (run.failing ? run.test : []));
    if (tests.some((test) => failing.includes(test))) tests = tests.filter((test) => failing.includes(test));
  }
  if (tests.length === 0 && (verb !== 'run' || ('refers' in choice && choice.refers === 'failed')))
    return {
      text: `No test is failing in this conversation, so there is nothing to ${verb}. Run a test, or name one.`,
    };
  if (tests.length === 0) return askWhich(chat, verb, 'Which test shall I run?', all);
  if (tests.length > 1 && 'ambiguous' in choice)
    return askWhich(chat, verb, `That fits ${tests.length} tests. Which one do you mean?`, tests);
  const selection = { tests, target, again: choice.again ?? 'refers' in choice };
  const args = { tests: tests.map(({ id }) => id), ...(target && { target: describeTarget(target) }) };
  const outcome = await chat.callTool(TOOL_OF[verb], args, (call) => carryOut(chat, call, verb, selection));
  return { ...outcome, stop: outcome.failed === true || (chat.state.question?.asks ?? 'nothing') !== 'nothing' };
}

async function list(chat: ChatContext, subject: string): Promise<Reply> {
  const { tests: all } = await chat.testCatalog();
  const choice = chooseTests(`all ${subject.replace(/\b(?:run|list|project|app|got|written)\b/gi, '')}`, all);
  const tests = 'tests' in choice ? choice.tests : all;
  const outcome = await chat.callTool('list_tests', {}, () => listTests(chat, tests));
  chat.ask('run', 'nothing', tests);
  return 'unknown' in choice && all.length > 0
    ? { text: `${describeUnknown({ ...choice, unknown: subject })} There are ${outcome.text}` }
    : outcome;
}

async function report(chat: ChatContext, subject: string): Promise<Reply> {
  const choice = chooseTests(subject, (await chat.testCatalog()).tests);
  if ('unknown' in choice) return { text: describeUnknown(choice) };
  const tests =
    'refers' in choice ? ofLastRequest(await chat.lastRuns()) : 'tests' in choice ? choice.tests : choice.ambiguous;
  return {
    text: (await describeLastRuns(chat, tests)) || 'No test has run in this conversation yet. Name one to run.',
  };
}

async function useProject(chat: ChatContext, projectId: string): Promise<Reply> {
  if (chat.setup.projectIsFixed)
    return {
      text: `This chat belongs to the project "${chat.state.projectId}", and cannot change to another.`,
      stop: true,
    };
  if (!keySchema.safeParse(projectId).success) return { text: 'No project can have that name.', stop: true };
  chat.setState('projectId', projectId);
  return {
    text: `The project is now "${projectId}", with ${plural((await chat.testCatalog()).tests.length, 'test')}.`,
  };
}

async function handleRequest(
  chat: ChatContext,
  request: ChatRequest,
  question: ChatQuestion | undefined,
): Promise<Reply> {
  if (request.verb === 'help') return { text: describeHelp(chat.setup) };
  if (request.verb === 'project') return useProject(chat, request.projectId);
  const { tests: all } = await chat.testCatalog();
  const offered = question?.tests.flatMap((id) => all.find((test) => test.id === id) ?? []) ?? [];
  if (request.verb === 'variables') {
    if (question?.asks === 'variable' && offered.length > 0) return act(chat, 'run', { tests: offered, again: true });
    if (question) chat.setState('question', question);
    return {
      text: `The runs of this chat will get ${Object.keys(chat.setup.options.env ?? {}).join(', ') || 'no variable'}.`,
    };
  }
  const { verb, subject, place } = request;
  const target = place === undefined ? undefined : targetOf(place);
  if (place !== undefined && !target) return { text: NO_PLACE, stop: true };
  if (verb === 'list') return list(chat, subject);
  if (verb === 'report') return report(chat, subject);
  const choice = chooseTests(subject, all);
  if (question && offered.length > 0 && (verb ?? question.verb) === question.verb) {
    if (question.asks === 'target' && target && 'refers' in choice)
      return act(chat, question.verb, { tests: offered }, target);
    if (question.asks === 'nothing' && verb && /^(?:them|those|these)\b/i.test(subject))
      return act(chat, verb, { tests: offered }, target);
    const isAnswer = question.asks === 'test' || (question.asks === 'nothing' && verb !== undefined);
    const answer = isAnswer ? chooseAmong(subject, offered) : undefined;
    // With a verb, words that name a test by themselves are a new request.
    if (answer && 'tests' in answer && !(verb && 'tests' in choice)) return act(chat, question.verb, answer, target);
  }
  if (verb) return act(chat, verb, choice, target);
  if (target && subject === '') {
    chat.rememberTarget(target, true);
    const where = describeTarget(target);
    return { text: `What you run again, and tests that name no address of their own, will run on ${where}.` };
  }
  return { text: `I did not understand that, and did nothing. ${describeHelp(chat.setup)}` };
}

/** A turn with no model: rules read the message. */
export async function rulesTurn(
  chat: ChatContext,
  message: string,
  question: ChatQuestion | undefined,
): Promise<ToolOutcome['confirmation']> {
  for (const request of readRequests(message, await chat.devices())) {
    const { text, confirmation, stop } = await handleRequest(chat, request, chat.state.question ?? question);
    chat.say(text);
    if (confirmation ?? (stop || chat.setup.signal.aborted)) return confirmation;
  }
  return undefined;
}
