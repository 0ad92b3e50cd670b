import type { Command, Option } from 'commander';
import { COMMAND_DETAILS } from '../../apps/cli/src/help.ts';
import { buildProgram } from '../../apps/cli/src/program.ts';
import type { Terminal } from '../../apps/cli/src/terminal.ts';
import { anchorOf, blocks, code, sentence, table } from './markdown.ts';

const INTRO = `Run \`npx maestrosmith COMMAND\`. No service has to be up, and \`--help\` prints the same text as this page.

| Exit status | Meaning |
| --- | --- |
| 0 | Success |
| 1 | The answer is no: a flow is invalid, failed, is a mismatch or unproven, or was not healed or edited |
| 2 | The call was wrong, an input was unreadable, or a service failed |

Every command but \`mcp\` takes \`--json\`. Standard output is then one JSON object, which on exit status 2 is
\`{error: {code, message}}\`. Warnings and progress go to standard error.`;

function nameOf(command: Command): string {
  return command.parent?.parent ? `${command.parent.name()} ${command.name()}` : command.name();
}

function flagRow({ flags, description, argChoices, defaultValue, mandatory }: Option): string[] {
  const notes = [
    argChoices && `One of ${argChoices.map(code).join(', ')}.`,
    typeof defaultValue === 'string' && `The default is ${code(defaultValue)}.`,
    mandatory && 'Required.',
  ];
  return [code(flags), [sentence(description), ...notes].filter(Boolean).join(' ')];
}

function section(command: Command): string {
  const usage = `maestrosmith ${nameOf(command)} ${command.usage().replace('[options]', '').trim()}`.trim();
  return blocks(
    `${command.parent?.parent ? '###' : '##'} ${nameOf(command)}`,
    code(usage),
    sentence(command.description()),
    table(['Flag', 'Meaning'], command.options.filter(({ long }) => long !== '--json').map(flagRow)),
    COMMAND_DETAILS[nameOf(command)],
    ...command.commands.map(section),
  );
}

export function cliPage(): string {
  // No command is run, so nothing uses the terminal.
  const { commands } = buildProgram({} as Terminal, async () => {});
  const contents = commands.map(nameOf).map((name) => `[${name}](#${anchorOf(name)})`);
  return blocks('# Commands', INTRO, contents.join(', '), ...commands.map(section));
}
