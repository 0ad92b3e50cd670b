import { type Command, type FlowFile, type FlowLibrary } from '@maestrosmith/flow';
import type { Driver } from '../driver.ts';
import { APP_COMMANDS } from './app-commands.ts';
import { ASSERTIONS } from './assertions.ts';
import { CONTROL_COMMANDS, isForPlatform } from './control-commands.ts';
import { INPUT_COMMANDS } from './input-commands.ts';
import { PICTURE_COMMANDS } from './picture-commands.ts';
import { SCROLL_COMMANDS } from './scroll-commands.ts';
import { type CommandRule, isOptional } from './step.ts';
import { TAP_COMMANDS } from './tap-commands.ts';

export const COMMAND_RULES: ReadonlyMap<string, CommandRule> = new Map(
  [APP_COMMANDS, TAP_COMMANDS, SCROLL_COMMANDS, INPUT_COMMANDS, ASSERTIONS, PICTURE_COMMANDS, CONTROL_COMMANDS].flatMap(
    Object.entries,
  ),
);

export function ruleOf({ name, args }: Command): CommandRule | undefined {
  return COMMAND_RULES.get(name === 'action' ? (args.text('action') ?? '') : name);
}

/** Names a command as one that a driver cannot do, if it is. */
export function unsupportedPart(command: Command, driver: Driver): string | undefined {
  const rule = ruleOf(command);
  const lack = rule ? rule.lacks?.(driver, command.args) : '';
  return typeof lack === 'string' ? `${command.name} ${lack}`.trim() : undefined;
}

function runsOn(command: Command | undefined, platform: string): boolean {
  return (
    !command ||
    (isForPlatform(command.args.fields('when') ?? command.args.fields('while'), platform) &&
      runsOn(command.parent, platform))
  );
}

/** The commands of a flow and its sub-flows that would fail for lack of a driver's ability. */
export function unsupportedCommands(
  library: FlowLibrary,
  flow: FlowFile,
  driver: Driver,
): { file: FlowFile; command: Command; part: string }[] {
  const files = new Set([flow]);
  const found = [];
  for (const file of files) {
    for (const command of file.flow.allCommands.filter((each) => runsOn(each, driver.platform))) {
      const [subflow, part] = [library.subflowOf(file, command), unsupportedPart(command, driver)];
      if (subflow) files.add(subflow);
      if (part && !isOptional(command)) found.push({ file, command, part });
    }
  }
  return found;
}
