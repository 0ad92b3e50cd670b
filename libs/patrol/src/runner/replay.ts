import type { FlowReport } from '@maestrosmith/contracts';
import { controlSafety, listedAs } from '@maestrosmith/language';
import { escapeRegex } from '@maestrosmith/registry';
import { MASK, neverTouchMessage } from '@maestrosmith/runtime';
import { STRING, valueOf } from './dart-text.ts';
import { type Finder, readStep } from './finders.ts';

type DriverCommand = Record<string, string>;

/** A step as driver commands, or why it cannot be repeated. */
export type Move = { description: string } & ({ commands: DriverCommand[] } | { obstacle: string });

export interface ReplayFacts {
  /** The test's source and that of its helpers, without comments. */
  source: string;
  defines: Record<string, string>;
  /** Keys and texts of controls that a person has called safe to tap again. */
  vouched: string[];
  neverTouch: string[];
}

const TIMEOUT = { timeout: '10000' };
const DEFINE = String.raw`(?:const\s+)?String\.fromEnvironment\(\s*(?:${STRING})`;

function driverFinder({ by, value }: Finder): DriverCommand | undefined {
  return {
    key: { finderType: 'ByValueKey', keyValueString: value, keyValueType: 'String' },
    intKey: { finderType: 'ByValueKey', keyValueString: value, keyValueType: 'int' },
    text: { finderType: 'ByText', text: value },
    tooltip: { finderType: 'ByTooltipMessage', text: value },
    type: { finderType: 'ByType', type: value },
    label: { finderType: 'BySemanticsLabel', label: value },
    identifier: undefined,
  }[by];
}

function evaluate(
  expression: string,
  { source, defines }: Pick<ReplayFacts, 'source' | 'defines'>,
): string | undefined {
  if (/^\w+$/.test(expression)) {
    const declared = new RegExp(String.raw`\b${expression}\s*=\s*(${DEFINE}|(?:${STRING})(?=\s*;))`).exec(source)?.[1];
    return declared === undefined ? undefined : evaluate(declared, { source, defines });
  }
  const literal = new RegExp(`(?:${STRING})$`).exec(expression)?.[0] ?? '';
  if (literal !== expression) return defines[valueOf(literal)];
  return /^[^r].*(?<!\\)\$/.test(literal) ? undefined : valueOf(literal);
}

/** Patrol mostly does not print what it types. The source tells, if it types only one thing into that field. */
function typedInto({ value }: Finder, facts: ReplayFacts): string | undefined {
  const name = escapeRegex(value);
  const field = String.raw`(?:#${name}|['"]${name}['"])\)+`;
  const typing = String.raw`${field}(?:\s*\.enterText\(|\s*,)\s*(${DEFINE}|(?:${STRING}|(?!finds)\w+)(?=\s*[,)]))`;
  const values = new Set([...facts.source.matchAll(new RegExp(typing, 'g'))].map(([, it = '']) => evaluate(it, facts)));
  return values.size === 1 ? [...values][0] : undefined;
}

function commandsFor(description: string, facts: ReplayFacts): DriverCommand[] | string {
  const { action, typed, finder } = readStep(description);
  const target = finder && !finder.narrowed && !finder.value.includes(MASK) ? driverFinder(finder) : undefined;
  const waits = action === 'waitUntilVisible' || action === 'waitUntilExists';
  if (!finder || !target) return waits ? [] : 'the driver has no command or no finder for it';
  const on = (command: string): DriverCommand => ({ command, ...target, ...TIMEOUT });
  if (waits) return [on('waitFor')];
  if (action === 'scrollTo') return [{ ...on('scrollIntoView'), alignment: '0.5' }];
  const listed = listedAs([finder.value], { neverTouch: facts.neverTouch });
  if (listed) return neverTouchMessage(listed.entry);
  if (action === 'enterText') {
    const text = typed !== undefined && !typed.includes(MASK) ? typed : typedInto(finder, facts);
    return text === undefined ? 'what it typed is not known' : [on('tap'), { command: 'enter_text', text, ...TIMEOUT }];
  }
  if (action !== 'tap') return 'the driver has no command for it';
  const named = [finder.value];
  const safety = controlSafety(finder.by === 'type' ? { kinds: named, names: named } : { kinds: [], names: named });
  if (safety === 'safe' || facts.vouched.includes(finder.value)) return [on('tap')];
  return `it may commit something. If it is safe to repeat, add "${finder.value}" to PATROL_SAFE_TAPS`;
}

/** The steps that passed before the failure. */
export function movesOf({ steps, failure }: FlowReport, facts: ReplayFacts): Move[] {
  return steps
    .filter(({ step, depth, status }) => depth === 0 && status === 'passed' && step < (failure?.at?.step ?? Infinity))
    .map(({ description }) => {
      const commands = commandsFor(description, facts);
      return typeof commands === 'string' ? { description, obstacle: commands } : { description, commands };
    });
}
