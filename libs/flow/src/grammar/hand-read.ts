import { excerpt, type Finding } from '../findings.ts';
import type { Command } from '../model.ts';
import type { YamlNode } from '../yaml/nodes.ts';
import { retype } from '../yaml/scalars.ts';

function valueOf({ args: { node } }: Command, key: string): YamlNode | undefined {
  return node.kind === 'map' ? node.entries.findLast((entry) => entry.key.text === key)?.value : undefined;
}

/** The keys whose wrong values Maestro takes for "not set", where other commands refuse them. */
function forgivenKeys(command: Command): string[] {
  if (command.name === 'setOrientation') return ['optional'];
  const fromElement = valueOf(command, 'from') && valueOf(command, 'direction');
  return command.name === 'swipe' && !fromElement ? ['optional', 'waitToSettleTimeoutMs'] : [];
}

function refusals(command: Command): Finding[] {
  const { name, args } = command;
  const duration = name === 'swipe' ? args.get('duration')?.node : undefined;
  if (duration?.kind === 'scalar' && !/^[-+]?\d+$/.test(retype(duration) ?? '')) {
    const message = `"duration" takes whole milliseconds, not ${excerpt(duration.text)}. Write digits alone.`;
    return [{ rule: 'wrong-type', at: duration, message }];
  }
  const optional = name === 'assertTrue' ? args.get('optional')?.node : undefined;
  if (optional?.kind === 'scalar' && optional.type !== 'bool') {
    const message = 'On assertTrue, "optional" must be a YAML boolean. Write true or false, without quotes.';
    return [{ rule: 'wrong-type', at: optional, message }];
  }
  return [];
}

/** Maestro reads a few commands by hand, and is stricter or looser there. Corrects what their keys' types found. */
export function correctHandRead(command: Command, findings: Finding[]): Finding[] {
  const forgiven = new Set<unknown>(forgivenKeys(command).map((key) => valueOf(command, key)));
  return findings
    .map((finding): Finding => (forgiven.has(finding.at) ? { ...finding, rule: 'malformed-value' } : finding))
    .concat(refusals(command));
}
