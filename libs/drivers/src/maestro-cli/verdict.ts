import type { FailureKind } from '@maestrosmith/contracts';
import { parseXml } from '../android/xml.ts';

export interface Fault {
  kind: FailureKind;
  message: string;
}

const KINDS: [RegExp, FailureKind][] = [
  [/^Assertion is false: .* is not visible/s, 'still_visible'],
  [/^(?:Element not found|No visible element found|Assertion is false: .* is visible)/s, 'not_found'],
  [/^(?:Assertion|Comparison error|Screenshot )/, 'assertion'],
  [/PolyglotException|JavaScript|^\w+Error: /, 'script'],
];
const STACK_FRAME = /^\s*(?:at \S+.*|\.\.\. \d+ more|The stack trace was:)$/;
const MAX_MESSAGE_CHARS = 4000;
const WRONG_USAGE = 2;

function withoutStack(text: string): string {
  const lines = text.replace(/\x1b\[[\d;]*m/g, '').split(/\r?\n/);
  return lines
    .filter((line) => line.trim() && !STACK_FRAME.test(line))
    .join('\n')
    .trim();
}

/** Exit code 1 alone could be a failed flow, a parse error or a missing device. Only the first writes a report. */
function withoutReport(code: number | undefined, said: string): Fault {
  const words = withoutStack(said) || 'It printed nothing.';
  if (code === WRONG_USAGE)
    return { kind: 'device', message: `The Maestro CLI did not take our options. Update it. It said:\n${words}` };
  if (/\.ya?ml:-?\d+|Failed to parse file|Flow file is invalid/i.test(words))
    return { kind: 'invalid_flow', message: `The Maestro CLI refused the flow. Correct what it names:\n${words}` };
  const end = code === undefined ? 'was killed' : `exited with ${code}`;
  return {
    kind: 'device',
    message: `The Maestro CLI ${end} and wrote no report, so the flow has no verdict. Check that "maestro test" works by itself. It said:\n${words}`,
  };
}

/** Nothing if the flow passed, which takes both a passing test case in the JUnit report and exit code 0. */
export function readVerdict(junit: string | undefined, code: number | undefined, said: string): Fault | undefined {
  const suites = junit === undefined ? [] : (parseXml(junit)?.children ?? []);
  const testCase = suites.flatMap(({ children }) => children).find(({ name }) => name === 'testcase');
  if (!testCase) return withoutReport(code, said);
  const failure = testCase.children.find(({ name }) => name === 'failure');
  if (!failure && testCase.attributes.status !== 'ERROR') {
    if (code === 0) return undefined;
    const message = `The Maestro CLI reported a pass, and then failed. Run it again. It said:\n${withoutStack(said)}`;
    return { kind: 'device', message };
  }
  const message = withoutStack(failure?.text ?? '') || 'Maestro failed the flow, and gave no reason.';
  return { kind: KINDS.find(([pattern]) => pattern.test(message))?.[1] ?? 'device', message };
}

export function shortened(message: string): string {
  return message.length > MAX_MESSAGE_CHARS ? `${message.slice(0, MAX_MESSAGE_CHARS)}…` : message;
}
