// A changed app is a web build with one text or number replaced in its script.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import fastifyStatic from '@fastify/static';
import { parseFlow, type SelectorUse } from '@maestrosmith/flow';
import { parse } from 'acorn';
import { simple } from 'acorn-walk';
import Fastify from 'fastify';

export interface Build {
  folder: string;
  /** The file that holds the app's texts, such as `main.dart.js`. */
  script: string;
}

export interface Change {
  description: string;
  apply(script: string): string;
}

export interface Site {
  origin: string;
  close(): Promise<void>;
}

export interface Literal {
  value: string;
  start: number;
  end: number;
}

/** A shorter piece of a text is more likely to be a name that the engine relies on. */
const MIN_LETTERS = 3;

export function scriptOf({ folder, script }: Build): string {
  return readFileSync(path.join(folder, script), 'utf8');
}

export async function serveBuild(build: Build, change?: Change): Promise<Site> {
  const server = Fastify({ forceCloseConnections: true }).register(fastifyStatic, { root: path.resolve(build.folder) });
  const changed = change?.apply(scriptOf(build));
  if (changed !== undefined)
    server.get(`/${build.script}`, (_request, reply) => reply.type('text/javascript; charset=utf-8').send(changed));
  return { origin: await server.listen({ host: '127.0.0.1', port: 0 }), close: () => server.close() };
}

/** Reads `OLD=>NEW`, which replaces that source text wherever it stands. */
export function givenChange(description: string): Change {
  const [from, to, ...more] = description.split('=>');
  if (!from || to === undefined || more.length > 0) throw new Error(`Write the change "${description}" as OLD=>NEW.`);
  return {
    description,
    apply(script) {
      if (!script.includes(from)) throw new Error(`The app's script does not hold "${from}".`);
      return script.replaceAll(from, () => to);
    },
  };
}

export function literalsIn(script: string): Literal[] {
  const literals: Literal[] = [];
  simple(parse(script, { ecmaVersion: 'latest', allowImportExportEverywhere: true }), {
    Literal({ value, start, end }) {
      if (typeof value === 'string') literals.push({ value, start, end });
    },
  });
  return literals.sort((a, b) => a.start - b.start);
}

/** The stretches of plain text in a selector's pattern. */
function plainParts(pattern: string): string[] {
  return pattern
    .split(/\\[a-z][*+?]?|(?<!\\)(?:\.[*+?]|\[[^\]]*\][*+?]?|\(\?[:!=<]*|[()|^$])/i)
    .map((part) => part.replace(/\\(.)/g, '$1').trim())
    .filter((part) => (part.match(/\p{L}/gu) ?? []).length >= MIN_LETTERS);
}

function isAssertion({ command, under }: SelectorUse): boolean {
  return command.name === 'assertVisible'
    ? under === undefined
    : command.name === 'extendedWaitUntil' && under === 'visible';
}

/** From the last. Those that the flow also acts on come after the others, as they would fail it before any assertion. */
function assertedTexts(yaml: string): string[] {
  const { selectors } = parseFlow(yaml);
  const textsOf = (uses: SelectorUse[]): string[] =>
    uses.flatMap(({ selector }) => plainParts(selector.text('text') ?? ''));
  const asserted = textsOf(selectors.filter(isAssertion)).reverse();
  const actedOn = new Set(textsOf(selectors.filter((use) => !isAssertion(use))));
  return asserted.toSorted((a, b) => Number(actedOn.has(a)) - Number(actedOn.has(b)));
}

/** With another last letter. The length stays, so that the layout does too. */
function misspelt(text: string): string {
  return text.replace(/\p{L}(?=\P{L}*$)/u, (letter) => (letter.toLowerCase() === 'x' ? 'z' : 'x'));
}

/** The app's own wording of a text: all of it, alone or within a longer one, or else its longest piece beside a value. */
function wordingOf(text: string, values: string[]): string | undefined {
  const [piece] = values
    .filter((value) => (value.match(/\p{L}/gu) ?? []).length >= MIN_LETTERS && text.includes(value.trim()))
    .sort((a, b) => b.trim().length - a.trim().length);
  if (piece?.trim() === text) return piece;
  if (values.some((value) => value.includes(text))) return text;
  return piece !== undefined && piece.trim().length * 2 >= text.length ? piece : undefined;
}

/** Misspells the last text that the flow asserts and the script holds. Nothing if all are typed in or computed. */
export function changeAgainst(yaml: string, literals: Literal[]): Change | undefined {
  const values = [...new Set(literals.map(({ value }) => value))];
  const from = assertedTexts(yaml)
    .map((text) => wordingOf(text, values))
    .find((wording) => wording !== undefined);
  if (from === undefined) return undefined;
  const isWhole = values.includes(from);
  const holders = literals.filter(({ value }) => (isWhole ? value === from : value.includes(from)));
  const to = misspelt(from);
  return {
    description: `${JSON.stringify(from)} to ${JSON.stringify(to)}`,
    apply: (script) =>
      holders.reduceRight(
        (text, { value, start, end }) =>
          text.slice(0, start) + JSON.stringify(value.replaceAll(from, () => to)) + text.slice(end),
        script,
      ),
  };
}
