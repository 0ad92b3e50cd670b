import { closest } from '@maestrosmith/language';
import { didYouMean, type Finding } from '../findings.ts';
import type { Command, Fields, Flow } from '../model.ts';
import type { ExpressionUse } from './expressions.ts';

const RESERVED = ['output', 'maestro', 'http', 'json', 'relativePoint', 'faker'];
export const GLOBALS = new Set(
  `${RESERVED.join(' ')} console globalThis undefined NaN Infinity arguments eval
  isFinite isNaN parseFloat parseInt decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape
  Array BigInt Boolean Date Error Function Intl JSON Map Math Number Object Promise Proxy RangeError Reflect RegExp Set
  String Symbol TypeError WeakMap WeakRef WeakSet AggregateError EvalError ReferenceError SyntaxError URIError
  ArrayBuffer DataView BigInt64Array BigUint64Array Float32Array Float64Array Int8Array Int16Array Int32Array
  Uint8Array Uint8ClampedArray Uint16Array Uint32Array`.split(/\s+/),
);
const MAX_SUGGESTIONS = 20;

/** What lies outside one file. */
export interface Surroundings {
  /** Names that runs pass with `-e`. */
  passed: readonly string[];
  /** Whether any flow that includes this one defines the name. */
  callerDefines(name: string): boolean;
  /** The flow that a `runFlow` or `retry` includes. */
  subflowOf(command: Command): Flow | undefined;
}

function envOf(fields: Fields | undefined): Fields | undefined {
  return fields?.fields('env');
}

/** Whether the `env` of this command, of one around it, or of the header has the name. */
export function definedAt(flow: Flow, command: Command | undefined, name: string): boolean {
  for (let around = command; around; around = around.parent) if (envOf(around.args)?.has(name)) return true;
  return envOf(flow.header)?.has(name) === true;
}

function isDefined(flow: Flow, { use: { command, spec, key } }: ExpressionUse, name: string): boolean {
  // An entry of the header's env does not see its siblings. `A: ${A}` declares an input.
  if (!command && spec.means === 'variable') return key === name;
  // A command's env is for what it runs, and not for its own keys.
  const seesOwnEnv = spec.means === 'variable' && command?.args.has('commands');
  return definedAt(flow, seesOwnEnv ? command : command?.parent, name);
}

function expectedNames(flow: Flow, expressions: ExpressionUse[]): Set<string> {
  // An app id is passed with -e by custom, and its absence stops the launch with a clear message.
  const appIds = expressions.filter(({ use }) => !use.command && (use.key === 'appId' || use.key === 'url'));
  const extracted = flow.allCommands.filter(({ name }) => name === 'extractTextWithAI');
  return new Set([
    ...expressions.flatMap(({ guards }) => guards),
    ...appIds.flatMap(({ reads }) => reads),
    ...extracted.map(({ args }) => args.text('outputVariable') ?? 'aiOutput'),
  ]);
}

function* undefinedVariables(flow: Flow, expressions: ExpressionUse[], around: Surroundings): Generator<Finding> {
  if (expressions.length === 0) return;
  const settled = expectedNames(flow, expressions);
  let reported = 0;
  for (const expression of expressions) {
    for (const name of expression.reads) {
      if (GLOBALS.has(name) || name.startsWith('MAESTRO_') || settled.has(name)) continue;
      if (isDefined(flow, expression, name)) continue;
      settled.add(name);
      if (around.passed.includes(name) || around.callerDefines(name)) continue;
      const known =
        reported++ < MAX_SUGGESTIONS ? [...(envOf(flow.header)?.byName.keys() ?? []), ...around.passed, 'output'] : [];
      // `A: ${A}` only hands on a value, so its own entry is not the definition that the author had in mind.
      const advice =
        expression.use.key !== name && definedAt(flow, expression.use.command, name)
          ? ' An env does not apply to its own entries, nor to the "when" beside it. Define it further out.'
          : didYouMean(closest(name, known)) ||
            ' Define it under env. If it is given when the flow is run, list it under "variables" in maestrosmith.json.';
      const message = `Nothing defines ${name} here, so it reads as "undefined".${advice}`;
      yield { rule: 'undefined-variable', at: expression.use.node, message };
    }
  }
}

function hasConstant(flow: Flow | undefined, name: string): boolean {
  const value = envOf(flow?.header)?.text(name);
  return value !== undefined && !(value.includes('${') && value.includes(name));
}

function* shadowedVariables(flow: Flow, around: Surroundings): Generator<Finding> {
  const asDefault = (name: string): string => `${name}: "\${${name} || 'default'}"`;
  for (const name of around.passed) {
    const at = hasConstant(flow, name) && envOf(flow.header)?.get(name)?.key;
    const message = `This value beats the ${name} that is given when the flow is run. For a default, write ${asDefault(name)}.`;
    if (at) yield { rule: 'shadowed-variable', at, message };
  }
  for (const command of flow.allCommands) {
    for (const [name, { key }] of envOf(command.args)?.byName ?? []) {
      if (!key || !hasConstant(around.subflowOf(command), name)) continue;
      const message = `The sub-flow's own env sets ${name}, so this value is lost. There, write ${asDefault(name)}.`;
      yield { rule: 'shadowed-variable', at: key, message };
    }
  }
}

function* reservedVariables({ header, allCommands }: Flow): Generator<Finding> {
  for (const env of [envOf(header), ...allCommands.map(({ args }) => envOf(args))]) {
    if (!env) continue;
    for (const at of RESERVED.flatMap((name) => env.get(name)?.key ?? []))
      yield { rule: 'ignored-key', at, message: `"${at.text}" is Maestro's own, so this value is lost. Rename it.` };
  }
}

export function* checkVariables(flow: Flow, expressions: ExpressionUse[], around: Surroundings): Generator<Finding> {
  yield* undefinedVariables(flow, expressions, around);
  yield* shadowedVariables(flow, around);
  yield* reservedVariables(flow);
}
