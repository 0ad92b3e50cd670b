import { type CallContext, parseInput, type Target } from '@maestrosmith/contracts';
import { chatPrompt } from '../guide/prompts.ts';
import { wrongCall } from '../tools/call.ts';
import { type Arguments, type ChatToolName, nameInChat, TOOLS, type ToolSpec } from '../tools/table.ts';
import { carryOut, lastFailures, NO_PLACE, targetOf } from './carry-out.ts';
import type { ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import { filterTests } from './choose-tests.ts';
import type { ChatMessage } from './ports.ts';
import { withoutDiffs } from './reports.ts';
import type { Speaker, ToolCall, ToolDefinition, ToolResult } from './speaker.ts';
import { closeCase, listCases, onCase, verifyCase } from './stored-cases.ts';
import type { CatalogTest } from './test-catalog.ts';
import { listTests } from './tools.ts';

/** A case takes a round for each thing that is done in it. */
const MAX_ROUNDS = 40;
const MAX_MESSAGES = 40;
const MAX_MESSAGE_CHARS = 8000;
const MAX_RESULT_CHARS = 60_000;
/** The model words these results itself. Those of the others are verdicts and diffs, which code words. */
const WORDED_BY_MODEL = [nameInChat('list_tests'), nameInChat('diagnose')];

type Place = Pick<Arguments<'run'>, 'url' | 'device'>;
type Handler<Name extends ChatToolName> = (args: Partial<Arguments<Name>>, call: RunningCall) => Promise<ToolOutcome>;

/** The chat's rows of the table. */
const DEFINITIONS = Object.entries<ToolSpec>(TOOLS).flatMap(([tool, { description, inputSchema, inChat }]) => {
  if (!inChat) return [];
  const schema = inputSchema.pick(inChat.takes).partial();
  const definition: ToolDefinition = {
    name: inChat.name ?? tool,
    description: `${description} ${inChat.note ?? ''}`.trim(),
    schema,
  };
  return { ...definition, tool: tool as ChatToolName };
});

function namedIn(tests: CatalogTest[], id: string): CatalogTest {
  const exact = tests.filter((test) => test.id === id);
  const [test, other] = exact.length > 0 ? exact : tests.filter(({ name }) => name === id);
  if (test && !other) return test;
  throw wrongCall(
    `${JSON.stringify(id.slice(0, 200))} is not the id of a listed test. Call list_tests, and ask the user if several fit.`,
  );
}

function chosenBy({ paths = [], tag, all }: Partial<Arguments<'run'>>, tests: CatalogTest[]): CatalogTest[] {
  const named = paths.map((id) => namedIn(tests, id));
  const tagged = tag === undefined ? [] : filterTests(tests, { tag });
  if (tag !== undefined && tagged.length === 0)
    throw wrongCall('No test has that tag. Call list_tests to see the tags.');
  return all && named.length === 0 && tag === undefined ? tests : [...new Set([...named, ...tagged])];
}

/** What an app prints reaches the model, and must not be able to choose an address. */
async function allowedTarget(
  chat: ChatContext,
  { url, device }: Place,
  messages: ChatMessage[],
): Promise<Target | undefined> {
  const place = url || device;
  if (!place) return undefined;
  const typed = messages.flatMap(({ role, text }) =>
    role === 'user' ? (text.match(/https?:\/\/[^\s"'<>]+/gi) ?? []) : [],
  );
  const bare = (address: string): string => address.replace(/[/,.;!?)]{1,5}$/, '');
  if (!typed.map(bare).includes(bare(place)) && !(await chat.devices()).includes(place))
    throw wrongCall('That is neither a listed device nor an address that the user gave. Ask the user.');
  const target = targetOf(place);
  if (target) return target;
  throw wrongCall(NO_PLACE);
}

function handlersOf(chat: ChatContext, messages: ChatMessage[]): { [Name in ChatToolName]: Handler<Name> } {
  const listed = async (): Promise<CatalogTest[]> => (await chat.testCatalog()).tests;
  const ofFailures =
    (verb: 'diagnose' | 'fix'): Handler<'diagnose'> =>
    async ({ test, ...place }, call) => {
      const tests = test === undefined ? await lastFailures(chat) : [namedIn(await listed(), test)];
      if (tests.length === 0) throw wrongCall('No test is failing in this conversation. Name one.');
      return carryOut(chat, call, verb, { tests, target: await allowedTarget(chat, place, messages) });
    };
  return {
    list_tests: async (args) => listTests(chat, filterTests(await listed(), args)),
    run: async (args, call) => {
      const tests = chosenBy(args, await listed());
      return carryOut(chat, call, 'run', { tests, target: await allowedTarget(chat, args, messages), again: true });
    },
    diagnose: ofFailures('diagnose'),
    heal: ofFailures('fix'),
    list_cases: () => listCases(chat),
    verify_case: async (args) => verifyCase(chat, args, await allowedTarget(chat, args, messages)),
    inspect_screen: () => onCase(chat, (open) => open.look()),
    press: (args) => onCase(chat, (open) => open.press(args)),
    type_text: (args) => onCase(chat, (open) => open.type(args)),
    gesture: (args) => onCase(chat, (open) => open.gesture(args)),
    check: (args) => onCase(chat, (open) => open.check(args)),
    go_on: (args) => onCase(chat, (open) => open.goOn(args)),
    undo: () => onCase(chat, (open) => open.undo()),
    teach_step: ({ wording = '' }) => onCase(chat, (open) => open.teach({ wording })),
    save_flow: () => onCase(chat, (open) => open.save()),
    close_app: () => closeCase(chat),
  };
}

/** A call of a tool that the chat lacks is shown too, with its refusal. */
function perform(chat: ChatContext, { name, input }: ToolCall, messages: ChatMessage[]): Promise<ToolOutcome> {
  const definition = DEFINITIONS.find((each) => each.name === name);
  return chat.showCall(name, { ...(input as object) }, async (call) => {
    if (!definition)
      throw wrongCall(`There is no such tool. Call one of ${DEFINITIONS.map((each) => each.name).join(', ')}.`);
    const args = parseInput(definition.schema, input, 'Wrong arguments');
    return handlersOf(chat, messages)[definition.tool](args as never, call);
  });
}

/** Only the text is passed on, as the client could have made up tool calls and results. */
function recentMessages(messages: ChatMessage[]): ChatMessage[] {
  const recent = messages.filter(({ text }) => text.trim()).slice(-MAX_MESSAGES);
  return recent.slice(recent.findIndex(({ role }) => role === 'user')).map(({ role, text }) => ({
    role,
    text: withoutDiffs(text.slice(0, 10 * MAX_MESSAGE_CHARS))
      .slice(0, MAX_MESSAGE_CHARS)
      .toWellFormed(),
  }));
}

function toolResult(id: string, { result, failed }: ToolOutcome): ToolResult {
  const json = JSON.stringify(result);
  const content =
    json.length > MAX_RESULT_CHARS
      ? `${json.slice(0, MAX_RESULT_CHARS).toWellFormed()}… (cut off; ask for less)`
      : json;
  return { callId: id, content, failed: failed === true };
}

/** A turn in which Claude converses and calls the tools. Verdicts and diffs are still worded by code. */
export async function modelTurn(
  chat: ChatContext,
  messages: ChatMessage[],
  speaker: Speaker,
  context: CallContext,
): Promise<ToolOutcome['confirmation']> {
  const conversation = speaker.begin(
    { instructions: chatPrompt(), messages: recentMessages(messages), tools: DEFINITIONS },
    context,
  );
  let results: ToolResult[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { text, toolCalls } = await conversation.reply(results);
    if (text.trim()) chat.say(text);
    results = [];
    for (const toolCall of toolCalls) {
      const outcome = await perform(chat, toolCall, messages);
      if (!outcome.failed && outcome.text && !WORDED_BY_MODEL.includes(toolCall.name)) chat.say(outcome.text);
      if (outcome.confirmation ?? chat.setup.signal.aborted) return outcome.confirmation;
      results.push(toolResult(toolCall.id, outcome));
    }
    if (results.length === 0) return undefined;
  }
  chat.say(`I stopped after ${MAX_ROUNDS} rounds of tools. Tell me how to go on.`);
  return undefined;
}
