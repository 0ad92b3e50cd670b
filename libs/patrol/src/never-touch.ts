// Nothing can stop a tap inside `patrol test`, so what a test presses is read from its source before it is run.
import { relativeName } from '@maestrosmith/flow';
import { listedAs } from '@maestrosmith/language';
import { ACTS, endsStatement, JUDGES, sitesAmong, type Token, tokenReader, valueOf } from './sites.ts';
import { appSources, type ProjectSource, readSource, testSources } from './sources.ts';

/** Pairs of names for one control. */
type Aliases = [string, string][];

function statementsOf(tokens: Token[]): Token[][] {
  const statements: Token[][] = [[]];
  for (const token of tokens) {
    if (endsStatement(token.text)) statements.push([]);
    else statements.at(-1)?.push(token);
  }
  return statements;
}

/** A constant and the key or text that it is given: `final pay = Key('pay_now')`. */
function constantsIn(tokens: Token[]): Aliases {
  return statementsOf(tokens).flatMap((statement): Aliases => {
    const name = statement[statement.findIndex(({ text }) => text === '=') - 1]?.text;
    const [value, another] = statement.flatMap((token) => valueOf(token) ?? []);
    return name !== undefined && value !== undefined && another === undefined ? [[name, value]] : [];
  });
}

/** A widget's key and its caption, where it holds just one text. */
function captionsIn(tokens: Token[]): Aliases {
  const sites = sitesAmong(tokens);
  const aliases: Aliases = [];
  const calls: { start: number; key?: Token }[] = [];
  for (const [at, token] of tokens.entries()) {
    const innermost = calls.at(-1);
    if (token.text === 'key' && tokens[at + 1]?.text === ':' && innermost) innermost.key = token;
    if (token.text === '(') calls.push({ start: token.start });
    const call = token.text === ')' ? calls.pop() : undefined;
    if (!call?.key) continue;
    const inside = sites.filter(({ start }) => start > call.start && start < token.start);
    const key = inside.find(({ kind, start }) => kind === 'key' && start > (call.key?.start ?? 0));
    const [caption, another] = inside.filter(({ kind }) => kind === 'text');
    if (key && caption && !another) aliases.push([key.value, caption.value], [caption.value, key.value]);
  }
  return aliases;
}

/** The names by which a statement may press something. Any awaited call but a check may be a helper that taps. */
function pressedBy(statement: Token[], isConstant: (word: string) => boolean): string[] {
  const words = statement.map(({ text }) => text);
  const acts = words.some((word) => ACTS.test(word));
  if (!acts && (!words.includes('await') || words.some((word) => JUDGES.test(word)))) return [];
  return statement.flatMap((token, at) => {
    const isTyped = words[at - 2] === 'enterText' && words[at + 1] === ')';
    const isName = token.type === 'identifier' && !ACTS.test(token.text) && (acts || isConstant(token.text));
    return isTyped ? [] : (valueOf(token) ?? (isName ? token.text : []));
  });
}

/** The first place where a test, or a file that it imports, may press a control of the list. */
export async function forbiddenPress(
  source: ProjectSource,
  test: string,
  neverTouch: string[],
): Promise<{ entry: string; place: string } | undefined> {
  if (neverTouch.length === 0) return undefined;
  const tokensIn = await tokenReader();
  const own = testSources(source, test);
  const files = new Set([...own, ...appSources(source).filter((file) => file.endsWith('.dart'))]);
  const tokens = new Map([...files].map((file) => [file, tokensIn(readSource(source.tree, file))]));
  const constants = [...tokens.values()].flatMap(constantsIn);
  const captions = [...tokens.values()].flatMap(captionsIn);
  const widen = (names: string[], aliases: Aliases): string[] => [
    ...names,
    ...aliases.filter(([name]) => names.includes(name)).map(([, other]) => other),
  ];
  for (const file of own)
    for (const statement of statementsOf(tokens.get(file) ?? [])) {
      const names = pressedBy(statement, (word) => constants.some(([name]) => name === word));
      const listed = listedAs(widen(widen(names, constants), captions), { neverTouch });
      if (listed) return { entry: listed.entry, place: `${relativeName(source.project, file)}:${statement[0]?.line}` };
    }
  return undefined;
}
