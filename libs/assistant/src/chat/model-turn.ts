import { type CallContext, MaestroSmithError, parseInput, type Target } from '@maestrosmith/contracts';
import { z } from 'zod';
import { chatPrompt } from '../guide/prompts.ts';
import { carryOut, lastFailures, targetOf, TOOL_OF } from './carry-out.ts';
import type { ChatContext, RunningCall, ToolOutcome } from './chat-context.ts';
import { chooseTests } from './choose-tests.ts';
import type { ChatMessage } from './ports.ts';
import { withoutDiffs } from './reports.ts';
import type { Speaker, ToolCall, ToolDefinition, ToolResult } from './speaker.ts';
import type { CatalogTest } from './test-catalog.ts';
import { listTests } from './tools.ts';

const MAX_ROUNDS = 8;
const MAX_MESSAGES = 40;
const MAX_MESSAGE_CHARS = 8000;
const MAX_RESULT_CHARS = 60_000;

const argumentsSchema = z.strictObject({
  tests: z.array(z.string()).optional().describe('Ids from list_tests'),
  tag: z.string().optional().describe('Every test with this tag'),
  all: z.boolean().optional().describe('Every test'),
  target: z
    .string()
    .optional()
    .describe('A device from list_tests, or an address that the user gave. Leave it out unless the user named one'),
});
type Arguments = z.infer<typeof argumentsSchema>;

const filterSchema = z.strictObject({ matching: z.string().optional().describe('A tag, or a word of a name') });

function tool(name: string, description: string, schema: z.ZodObject): ToolDefinition {
  return { name, description, schema };
}

const namedSchema = argumentsSchema.pick({ tests: true, target: true });
const TOOLS = [
  tool(
    TOOL_OF.list,
    'Lists the Maestro flows and Patrol tests with their ids and tags, and the devices.',
    filterSchema,
  ),
  tool(
    TOOL_OF.run,
    'Runs tests, and gives the status and the time of each. Give one of tests, tag and all.',
    argumentsSchema,
  ),
  tool(
    TOOL_OF.diagnose,
    'Says why tests fail, with the step and the evidence. With no tests, it takes the last failures of this conversation.',
    namedSchema,
  ),
  tool(
    TOOL_OF.fix,
    'Works out a fix for one test, by default the one that failed last. The user is then shown the diff and decides. It writes nothing.',
    namedSchema,
  ),
];
const VERB_OF = new Map((['run', 'diagnose', 'fix'] as const).map((verb) => [TOOL_OF[verb] as string, verb]));

function refusal(message: string): MaestroSmithError {
  return new MaestroSmithError('VALIDATION_ERROR', message);
}

function chosenBy({ tests: ids = [], tag, all }: Arguments, tests: CatalogTest[]): CatalogTest[] {
  const named = ids.map((id) => {
    const exact = tests.filter((test) => test.id === id);
    const [test, other] = exact.length > 0 ? exact : tests.filter(({ name }) => name === id);
    if (test && !other) return test;
    throw refusal(
      `${JSON.stringify(id.slice(0, 200))} is not the id of a listed test. Call list_tests, and ask the user if several fit.`,
    );
  });
  const tagged = tests.filter(({ tags }) => tag !== undefined && tags.includes(tag));
  if (tag !== undefined && tagged.length === 0) throw refusal('No test has that tag. Call list_tests to see the tags.');
  return all && ids.length === 0 && tag === undefined ? tests : [...new Set([...named, ...tagged])];
}

/** What an app prints reaches the model, and must not be able to choose an address. */
async function allowedTarget(
  chat: ChatContext,
  place: string | undefined,
  messages: ChatMessage[],
): Promise<Target | undefined> {
  if (!place) return undefined;
  const typed = messages.flatMap(({ role, text }) =>
    role === 'user' ? (text.match(/https?:\/\/[^\s"'<>]+/gi) ?? []) : [],
  );
  const bare = (address: string): string => address.replace(/[/,.;!?)]{1,5}$/, '');
  if (typed.map(bare).includes(bare(place)) || (await chat.devices()).includes(place)) return targetOf(place);
  throw refusal('The target is neither a listed device nor an address that the user gave. Ask the user.');
}

async function runToolCall(
  chat: ChatContext,
  call: RunningCall,
  { name, input }: ToolCall,
  messages: ChatMessage[],
): Promise<ToolOutcome> {
  const { tests: listed } = await chat.testCatalog();
  if (name === TOOL_OF.list) {
    const choice = chooseTests(
      `all ${parseInput(filterSchema, input, 'Wrong arguments').matching ?? ''}`.slice(0, 200),
      listed,
    );
    return listTests(chat, 'tests' in choice ? choice.tests : listed);
  }
  const verb = VERB_OF.get(name);
  if (!verb) throw refusal('There is no such tool.');
  const args = parseInput(argumentsSchema, input, 'Wrong arguments');
  const named = chosenBy(args, listed);
  const tests = named.length > 0 || verb === 'run' ? named : await lastFailures(chat);
  if (tests.length === 0 && verb !== 'run') throw refusal('No test is failing in this conversation. Name one.');
  return carryOut(chat, call, verb, { tests, target: await allowedTarget(chat, args.target, messages), again: true });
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
  const { output } = chat.setup;
  const conversation = speaker.begin(
    { instructions: chatPrompt(), messages: recentMessages(messages), tools: TOOLS },
    context,
  );
  let results: ToolResult[] = [];
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const { text, toolCalls } = await conversation.reply(results);
    if (text.trim()) output.say(text);
    results = [];
    for (const toolCall of toolCalls) {
      const outcome = await chat.callTool(toolCall.name, { ...(toolCall.input as object) }, (call) =>
        runToolCall(chat, call, toolCall, messages),
      );
      if (!outcome.failed && (toolCall.name === TOOL_OF.run || toolCall.name === TOOL_OF.fix)) output.say(outcome.text);
      if (outcome.confirmation) return outcome.confirmation;
      results.push(toolResult(toolCall.id, outcome));
    }
    if (results.length === 0) return undefined;
  }
  output.say(`I stopped after ${MAX_ROUNDS} rounds of tools. Tell me how to go on.`);
  return undefined;
}
