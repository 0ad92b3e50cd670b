import { posix } from 'node:path';
import { excerpt, type Finding, replacing, requoting } from '../findings.ts';
import { isDecimal } from '../grammar/scalars.ts';
import { markedText } from '../marker.ts';
import type { Command, Flow } from '../model.ts';

export const MAX_RETRIES = 3;

type Check = (command: Command, source: string) => Finding | undefined;

function endlessRepeat({ args, nameNode }: Command): Finding | undefined {
  const times = args.text('times');
  if (times !== undefined && (times.includes('${') || isDecimal(times))) return undefined;
  // The platform never changes between rounds.
  const bounded = ['true', 'visible', 'notVisible'].some((key) => args.fields('while')?.has(key));
  if (times === undefined) {
    const message = 'This repeat never ends. Add "times", or a "while" with "visible", "notVisible" or "true".';
    return bounded || args.node.kind !== 'map' ? undefined : { rule: 'endless-repeat', at: nameNode, message };
  }
  const message = `${excerpt(times)} is not a number, so it sets no limit. Write the number in digits.`;
  return { rule: 'endless-repeat', at: args.get('times')?.node ?? nameNode, message };
}

function cappedRetries({ args }: Command): Finding | undefined {
  const field = args.get('maxRetries');
  // Anything but digits acts as 1, and is reported as malformed.
  if (!field || !/^\+?\d+$/.test(String(field.value)) || Number(field.value) <= MAX_RETRIES) return undefined;
  const message = `Maestro retries at most ${MAX_RETRIES} times. Write ${MAX_RETRIES}, or use repeat with "while".`;
  return { rule: 'capped-retries', at: field.node, message, fix: replacing(field.node, `${MAX_RETRIES}`) };
}

function partialVisibility({ args }: Command): Finding | undefined {
  const field = args.get('visibilityPercentage');
  if (!field || Number(field.value) >= 100 || Number(field.value) <= 0) return undefined;
  const message =
    'Every value below 100 acts as 0, so scrolling stops once a tenth shows. Write 100, or use centerElement.';
  return { rule: 'partial-visibility', at: field.node, message };
}

function badArtifactPath({ args }: Command): Finding | undefined {
  const [at, written] = [args.get('path')?.node, args.text('path')];
  if (!at || written === undefined || written.includes('${')) return undefined;
  if (written.trim() !== '' && !/^\.\.\/|\/$/.test(posix.normalize(written))) return undefined;
  const message = `${excerpt(written)} names no file inside the run's own folder, so the step fails. Write a name such as "login/home".`;
  return { rule: 'malformed-value', at, message };
}

function artifactPath(extension: string): Check {
  const checkExtension = doubleExtension(extension);
  return (command, source) => badArtifactPath(command) ?? checkExtension(command, source);
}

function doubleExtension(extension: string): Check {
  return ({ args }, source) => {
    const [field, path = ''] = [args.get('path'), args.text('path')];
    if (field?.node.kind !== 'scalar' || !path.toLowerCase().endsWith(extension)) return undefined;
    const { node } = field;
    const stem = path.slice(0, -extension.length);
    const message = `Maestro adds ${extension}, and writes ${excerpt(path + extension)}. Write ${excerpt(stem)}.`;
    const fix = stem === '' ? undefined : requoting(source, node, stem);
    return { rule: 'double-extension', at: node, message, fix };
  };
}

function swipeFrom({ args }: Command): Finding | undefined {
  const at = args.has('start') && args.get('from')?.key;
  const message = 'swipe ignores "from" beside "start" and "end". Remove it, or use "direction".';
  return at ? { rule: 'ignored-key', at, message } : undefined;
}

function looseMode({ args }: Command): Finding | undefined {
  const { node, value } = args.get('value') ?? {};
  if (node?.kind !== 'scalar' || node.text === value) return undefined;
  const message = `Maestro reads ${excerpt(node.text)} as "${String(value)}". Write "enabled" or "disabled".`;
  return { rule: 'malformed-value', at: node, message };
}

function unresolvedStep(command: Command): Finding | undefined {
  const text = markedText(command);
  if (text === undefined) return undefined;
  const message = `${excerpt(text)} was never automated, so the flow fails here. Write its commands, and remove this marker.`;
  return { rule: 'unresolved-step', at: command.nameNode, message };
}

const CHECKS = new Map<string, Check>([
  ['assertTrue', unresolvedStep],
  ['repeat', endlessRepeat],
  ['retry', cappedRetries],
  ['scrollUntilVisible', partialVisibility],
  ['takeScreenshot', artifactPath('.png')],
  ['startRecording', artifactPath('.mp4')],
  ['swipe', swipeFrom],
  ['setAirplaneMode', looseMode],
  ['setDarkMode', looseMode],
]);

/** The traps of single commands. */
export function* checkCommands({ allCommands, source }: Flow): Generator<Finding | undefined> {
  for (const command of allCommands) {
    const check = CHECKS.get(command.name);
    if (check) yield check(command, source);
  }
}
