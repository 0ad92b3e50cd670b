// Turns what a person did for one case into a file of the step book.
import {
  type Amendment,
  type Done,
  type LessonOffer,
  type Lessons,
  MaestroSmithError,
  type StepWords,
} from '@maestrosmith/contracts';
import { commandName, escapeExpressions, type PlainCommand, printCommands, printMap } from '@maestrosmith/flow';
import { literalPattern } from '@maestrosmith/screen';
import { splitTestData, STEP_FOLDER, StepBook, tokenize } from '@maestrosmith/steps';
import { fileStem } from '../file-name.ts';
import { destinationOf } from '../live/portable-commands.ts';
import type { SuiteCase } from './store.ts';
import { checksWordedIn } from './worded-checks.ts';

/** With fewer, a wording such as "Enter ${VALUE}" would take steps about any other field. */
const MIN_FIXED_WORDS = 2;

export interface Lesson extends LessonOffer {
  file: string;
  yaml: string;
  /** The amendment as it is once the book does this. */
  change: Partial<Amendment>;
}

export interface LessonContext {
  appId: string;
  lessons: Lessons;
  others: SuiteCase[];
}

interface Template {
  wording: string;
  commands: PlainCommand[];
}

/** Where a step spells out what was typed, that becomes a variable, unless a command has it in a form that cannot. */
function withVariables(text: string, done: Done[]): Template {
  const literal = { wording: text, commands: done.flatMap(({ commands }) => commands as PlainCommand[]) };
  const typed = new Set(done.flatMap(({ deed }) => (deed.kind === 'type' ? deed.text : [])));
  const tokens = tokenize(text);
  const values = tokens.filter((token) => typed.has(token.text) && (token.quoted || /[\d@]/.test(token.text)));
  if (tokens.length - values.length < MIN_FIXED_WORDS) return literal;
  return values.reduceRight(({ wording, commands }, { text: value, start, end }, at): Template => {
    const variable = `\${VALUE${at > 0 ? `_${at + 1}` : ''}}`;
    const general = JSON.stringify(commands, (key, own: unknown) => {
      if (key === 'inputText' && own === escapeExpressions(value)) return variable;
      return key === 'text' && own === literalPattern(value) ? `\\Q${variable}\\E` : own;
    });
    const isLeft = [value, literalPattern(value)].some((form) => general.includes(JSON.stringify(form).slice(1, -1)));
    if (isLeft || !general.includes(variable)) return { wording, commands };
    return {
      wording: wording.slice(0, start) + variable + wording.slice(end),
      commands: JSON.parse(general) as PlainCommand[],
    };
  }, literal);
}

function freeFile(wording: string, { files = {} }: Lessons): string {
  const stem = `${STEP_FOLDER}/${fileStem(wording.replace(/\$\{\w+\}/g, ' '))}`;
  let file = `${stem}.yaml`;
  for (let count = 2; file in files; count++) file = `${stem}_${count}.yaml`;
  return file;
}

/** Nothing where the book would refuse the file, as one whose wording it has already. */
function bookOf(files: Lessons['files']): StepBook | undefined {
  try {
    return new StepBook({ files });
  } catch (error) {
    if (error instanceof MaestroSmithError) return undefined;
    throw error;
  }
}

/** Whether the book takes those of a step's words in which `text` stands. */
function takes(book: StepBook, { action, expected }: StepWords, text: string): boolean {
  const { rest } = splitTestData(text);
  return [splitTestData(action).rest, expected]
    .flatMap((words) => book.divide(words))
    .some((part) => typeof part !== 'string' && (part.text.includes(rest) || rest.includes(part.text)));
}

function freedBy(book: StepBook, others: SuiteCase[]): LessonOffer['frees'] {
  const freed = others.filter(({ flow }) =>
    flow?.unresolved.some(({ order, text, cause }) => {
      const step = flow.steps.find((each) => each.order === order) ?? { action: text, expected: '' };
      return cause?.kind !== 'untried' && takes(book, step, text);
    }),
  );
  return freed.map(({ key, testCase: { id, title } }) => ({ key, label: id ? `${id}: ${title}` : title }));
}

/** What the book could learn from one amendment. `words` are its step's, as reworded. */
export function lessonsIn(
  { data, means, answers = [] }: Amendment,
  words: StepWords,
  step: number,
  context: LessonContext,
): Lesson[] {
  const { appId, lessons, others } = context;
  const lessonOf = (text: string, done: Done[], change: Lesson['change']): Lesson[] => {
    if (done.length === 0 || escapeExpressions(text) !== text) return [];
    const { wording, commands } = withVariables(text.trim(), done);
    const header = printMap({ [destinationOf(appId) === 'web' ? 'url' : 'appId']: appId, name: wording });
    const yaml = `${[...header, '---', ...printCommands(commands)].join('\n')}\n`;
    const file = freeFile(wording, lessons);
    const alone = bookOf({ ...lessons.files, [file]: yaml }) && bookOf({ [file]: yaml });
    return alone && takes(alone, words, text)
      ? [{ step, wording, file, yaml, change, frees: freedBy(alone, others) }]
      : [];
  };
  // Another case with these words has its own test data.
  const hasData =
    splitTestData(words.action).passage !== undefined ||
    (data !== undefined && means?.some(({ deed }) => deed.kind === 'type'));
  // A file takes the place of all its words, and would drop a check among them.
  const hasCheck = step > 0 && checksWordedIn(words.action).length > 0;
  // A file of checks must not act.
  const onlyAsserts = ({ commands }: Done): boolean =>
    commands.every((command) => /^assert|^extendedWaitUntil$/.test(commandName(command as PlainCommand)));
  const teachable = answers.filter(({ waiver, checks }) => waiver === undefined && checks.every(onlyAsserts));
  return [
    ...(means && !hasData && !hasCheck ? lessonOf(words.action, means, { means: undefined }) : []),
    ...teachable.flatMap((answer) =>
      lessonOf(answer.text, answer.checks, { answers: answers.filter((other) => other !== answer) }),
    ),
  ];
}
