import { MaestroSmithError, rootCause, VERSION } from '@maestrosmith/contracts';
import { Command, CommanderError, Option } from 'commander';
import { COMMAND_DETAILS } from './help.ts';
import { asLines, type Outcome, type Terminal, toJson } from './terminal.ts';

const HELP_WIDTH = 80;
const EXIT_HELP = '\nExit status: 0 success, 1 the answer is no, 2 wrong call or unreadable input.';

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function withRegistry(command: Command): Command {
  return command
    .option('--registry <file>', 'the widget registry, as "extract" writes it')
    .addOption(new Option('--server <url>', 'go through this gateway, with MAESTROSMITH_TOKEN').conflicts('registry'))
    .option('--project <id>', "the gateway's project, whose registry is used", 'default');
}

function withEngine(command: Command): Command {
  const help = 'claude if ANTHROPIC_API_KEY is set, else rules';
  return withRegistry(command).addOption(new Option('--engine <name>', help).choices(['claude', 'rules']));
}

/** The flags of the commands that drive an app. */
function withTarget(command: Command): Command {
  return command
    .addOption(
      new Option('--url <address>', "open this in a browser, in the place of the flow's own url or appId").conflicts(
        'device',
      ),
    )
    .option('--device <id>', 'one of those that "devices" lists; by default the only one')
    .option('-e, --env <KEY=VALUE>', 'a variable; may be repeated', collect)
    .option('--secret <name>', 'mask this variable too, whatever its name; may be repeated', collect)
    .option('--screen-size <WxH>', "the browser's; by default 1280x800")
    .option('--headed', "show the browser's window");
}

/** Each command's code is loaded when it is called, so that none pays for another's libraries. */
function defineCommands(program: Command, terminal: Terminal, report: (outcome: Outcome) => Promise<void>): void {
  const command = (usage: string, description: string, parent = program): Command =>
    parent.command(usage).description(description).option('--json', 'print one JSON object and nothing else');

  command('extract <root>', "list the widget identifiers in a Flutter app's Dart source")
    .option('--out <file>', 'write the registry here, and not to standard output')
    .option('--app-id <id>', 'by default, the one in the Android or iOS build')
    .option('--locale <code>', "the language of the labels; by default the template's, else English")
    .option('--force', "replace the file even with an empty registry, or another app's")
    .action(async (root, options) =>
      report(await (await import('./commands/extract.ts')).extract(root, options, terminal)),
    );

  command('diff <old> <new>', 'list the widgets added, removed, moved and renamed between two registries').action(
    async (older, newer) => report((await import('./commands/diff.ts')).diff(older, newer)),
  );

  command('impact <dir>', 'name the flows that a registry change breaks, and follow the plain renames')
    .requiredOption('--from <file>', 'the old registry')
    .requiredOption('--to <file>', 'the new registry')
    .option('--write', 'apply the diff to the flows')
    .option('--patch', 'print only the diff, for patch -p1 in that folder')
    .action(async (dir, options) => report(await (await import('./commands/impact.ts')).impact(dir, options)));

  command('coverage <dir>', 'list the widgets and screens that no flow touches')
    .requiredOption('--registry <file>', 'the widget registry, as "extract" writes it')
    .action(async (dir, options) => report(await (await import('./commands/coverage.ts')).coverage(dir, options)));

  command('audit <root>', 'say how testable a Flutter app is, and what would improve it')
    .option('--strict', 'exit with 1 if anything is found')
    .option('--patch', 'print a diff that gives every control an identifier, for git apply')
    .action(async (root, options) => report(await (await import('./commands/audit.ts')).audit(root, options)));

  withRegistry(command('validate <paths...>', 'check flows and workspaces, given as files or folders'))
    .option('--strict', 'fail on warnings too')
    .option('--fix', 'apply the safe fixes to the files')
    .addOption(new Option('--format <name>', 'of standard output').choices(['text', 'json', 'sarif']).conflicts('json'))
    .option('--disable <rule>', 'turn a rule off; may be repeated', collect)
    .option('-e, --env <KEY[=VALUE]>', 'a variable that runs pass; may be repeated', collect)
    .addOption(new Option('--platform <name>', 'where the flows run').choices(['android', 'ios', 'web']))
    .option('--settings <file>', 'by default, the nearest maestrosmith.json above each flow')
    .action(async (paths, options) =>
      report(await (await import('./commands/validate.ts')).validate(paths, options, terminal)),
    );

  command('schema', 'print the JSON Schema of a flow, for editors')
    .option('--config', "that of a workspace's config.yaml")
    .action(async (options) => report((await import('./commands/schema.ts')).schema(options)));

  command('cases <file>', 'show the test cases in a file as they are understood')
    .option(
      '--column <FIELD=HEADER>',
      'the column that holds a field, such as steps=Procedure; may be repeated',
      collect,
    )
    .option('--sheet <name>', "read only this of a workbook's sheets")
    .action(async (file, options) => report((await import('./commands/cases.ts')).cases(file, options)));

  withEngine(command('generate [cases]', 'turn a file or folder of test cases, or a description, into flows'))
    .option('--description <text>', 'a test in plain words, in the place of a file')
    .option('--app-id <id>', "by default, the registry's")
    .option('--out <dir>', 'keep a Maestro workspace here, and make again only what changed')
    .option('--column <FIELD=HEADER>', 'as for "cases"; may be repeated', collect)
    .option('--sheet <name>', 'read only this sheet')
    .option('--estimate', 'say what it would cost, and make nothing')
    .option('--budget <usd>', 'ask the model no more once this is spent')
    .option('--half-price', "through Anthropic's Message Batches, which can take hours")
    .option('--force', 'make every flow again, and ask the model again')
    .option('--overwrite', 'take the new flow where an edited or verified one would be kept; that stays as .bak')
    .option('--no-assertions', 'do not turn expected results into assertions')
    .addOption(new Option('--verify <url>', 'do each step on the app at this address, and replay').conflicts('device'))
    .option('--device <id>', 'verify on this phone, in the place of an address')
    .option('-e, --env <KEY=VALUE>', 'a variable for verifying; may be repeated', collect)
    .option('--secret <name>', 'mask this variable too, whatever its name; may be repeated', collect)
    .option('--screen-size <WxH>', "the browser's; by default 1280x800")
    .option('--parallel <count>', 'how many cases are verified side by side; by default one for each core')
    .option('--headed', "show the browser's window")
    .action(async (file, options) =>
      report(await (await import('./commands/generate.ts')).generate(file, options, terminal)),
    );

  const suite = program.command('suite').description("manage the flows of a workspace, or of a gateway's project");
  const suiteCommand = (usage: string, description: string): Command =>
    command(usage, description, suite)
      .option('--server <url>', 'the gateway, with MAESTROSMITH_TOKEN')
      .option('--project <id>', "the gateway's project", 'default');
  suiteCommand('list [dir]', 'list the flows, each with its standing and its case')
    .option('--removed', 'list those that were removed')
    .action(async (dir = '.', options) =>
      report(await (await import('./commands/suite.ts')).list(dir, options, terminal)),
    );
  suiteCommand('remove <flow>', 'take a flow out of the suite, so that it is neither run nor made again').action(
    async (flow, options) => report(await (await import('./commands/suite.ts')).remove(flow, options, terminal)),
  );
  suiteCommand('restore <flow> [name]', 'bring a removed flow back').action(async (flow, name, options) =>
    report(await (await import('./commands/suite.ts')).restore(flow, name, options, terminal)),
  );
  suiteCommand('rename <flow> <name>', 'give a flow another file name, also where it is called').action(
    async (flow, name, options) =>
      report(await (await import('./commands/suite.ts')).rename(flow, name, options, terminal)),
  );

  const syncCommand = (usage: string, description: string): Command =>
    command(usage, description, suite)
      .requiredOption('--server <url>', 'the gateway, with MAESTROSMITH_TOKEN')
      .option('--project <id>', "the gateway's project", 'default');
  syncCommand('pull <dir>', "write a project's whole suite into a folder, and keep what was changed there")
    .option('--overwrite', "take the gateway's version of those files too, and keep yours as .bak")
    .action(async (dir, options) => report(await (await import('./commands/suite.ts')).pull(dir, options, terminal)));
  syncCommand('push <dir>', 'store what has changed in a folder since it was pulled')
    .option('--overwrite', "where both have changed a file, store the folder's")
    .action(async (dir, options) => report(await (await import('./commands/suite.ts')).push(dir, options, terminal)));

  withTarget(command('studio [dir]', "finish a workspace's unproven cases by pointing at the live app, in a browser"))
    .option('--registry <file>', 'the widget registry, as "extract" writes it')
    .addOption(
      new Option('--engine <name>', 'claude if ANTHROPIC_API_KEY is set, else rules').choices(['claude', 'rules']),
    )
    .option('--port <number>', 'on 127.0.0.1; by default a free one', '0')
    .action(async (dir = '.', options) =>
      report(await (await import('./commands/studio.ts')).studio(dir, options, terminal)),
    );

  withEngine(command('edit <flow> <instruction>', 'change a flow as an instruction says, and print it'))
    .option('--write', 'change the file, and print the difference')
    .option('--error-message <text>', "the error of the flow's last run")
    .option('--failed-command <text>', 'the command that failed in it')
    .action(async (file, instruction, options) =>
      report(await (await import('./commands/edit.ts')).edit(file, instruction, options, terminal)),
    );

  withTarget(withRegistry(command('run [paths...]', 'run flows and workspaces in a browser or on a device')))
    .option('--include-tags <A,B>', "only a folder's flows that have one of these", collect)
    .option('--exclude-tags <A,B>', 'leave out those that have one of these', collect)
    .option('--retries <count>', 'run a failed flow again from a clean start; one that then passes is flaky')
    .option('--shard <I/N>', 'run only this share of the flows, such as 2/4; "merge" joins the reports')
    .addOption(
      new Option('--last-failed', 'only the flows that did not pass when last run from here').conflicts('shard'),
    )
    .option('--no-retry-taps', 'report a lost tap, and never send it again')
    .option('--no-record', 'keep no record of the flows that pass')
    .option('--parallel <count>', 'how many browsers run flows side by side; by default one for each core')
    .addOption(
      new Option('--executor <name>', 'maestro hands the flows to the real Maestro CLI').choices([
        'builtin',
        'maestro',
      ]),
    )
    .option('--out <dir>', 'for screenshots and reports; by default a new folder under .maestrosmith/runs')
    .option('--junit <file>', 'write a JUnit report here')
    .option('--csv <file>', 'write the results by case id here, for a test manager')
    .option('--html <file>', 'write the HTML report here')
    .action(async (paths, options) => report(await (await import('./commands/run.ts')).run(paths, options, terminal)));

  command('merge <reports...>', 'join the reports of shards, and fail unless each flow passed in exactly one')
    .option('--no-record', "do not keep the flows' times")
    .option('--out <dir>', 'for screenshots and reports; by default a new folder under .maestrosmith/runs')
    .option('--junit <file>', 'write a JUnit report here')
    .option('--csv <file>', 'write the results by case id here, for a test manager')
    .option('--html <file>', 'write the HTML report here')
    .action(async (paths, options) => report(await (await import('./commands/merge.ts')).merge(paths, options)));

  withTarget(command('inspect', "list a screen's elements, each with a selector, and save a numbered screenshot"))
    .option('--after <flow>', 'run this flow first')
    .option('--app-id <id>', 'the app to open on a phone; with --url, give selectors for phones')
    .option('--out <dir>', 'for the screenshot; by default a new folder under .maestrosmith/runs')
    .action(async (options) => report(await (await import('./commands/inspect.ts')).inspect(options, terminal)));

  withTarget(command('explore', 'walk the app through controls that only lead somewhere, and keep the app map'))
    .requiredOption('--out <dir>', 'the workspace, which gets app-map.json')
    .option('--max-taps <count>', 'stop after so many', '100')
    .option('--after <flow>', 'run this flow first, such as a sign-in')
    .option(
      '--app-id <id>',
      'the app to start on a phone, with its data cleared; with --url, write selectors for phones',
    )
    .option('--registry <file>', 'the widget registry, which says what more controls do')
    .action(async (options) => report(await (await import('./commands/explore.ts')).explore(options, terminal)));

  const examining = (defined: Command): Command =>
    withTarget(defined)
      .option(
        '--old-registry <file>',
        "an earlier version, which shows renames; by default from the registry's git history",
        collect,
      )
      .option('--out <dir>', 'for screenshots; by default a new folder under .maestrosmith/runs');

  examining(withRegistry(command('diagnose <test>', 'run a flow or a Patrol test, and say why it fails'))).action(
    async (test, options) => report(await (await import('./commands/diagnose.ts')).diagnose(test, options, terminal)),
  );

  examining(
    withEngine(command('heal [tests...]', 'update tests or folders that the app has outgrown, and never hide a bug')),
  )
    .option('--run <report>', 'the flows that failed in this output of "run --json", or in this job of the gateway')
    .option('--yes', 'apply the fixes without asking')
    .option('--approve <approval>', 'apply only this fix, which an earlier heal showed; may be repeated', collect)
    .option('--allow-file <file>', "a file in the app's lib/ that may be changed; may be repeated", collect)
    .action(async (tests, options) =>
      report(await (await import('./commands/heal.ts')).heal(tests, options, terminal)),
    );

  command('tests [dir]', "list a folder's Maestro flows and Patrol tests, with their tags").action(async (dir) =>
    report((await import('./commands/tests.ts')).tests(dir, terminal)),
  );

  command('devices', 'list the browser and the phones that flows can run on').action(async () =>
    report(await (await import('./commands/devices.ts')).devices(terminal)),
  );

  command('doctor', 'say what this machine lacks, and how to get it')
    .option('--server <url>', 'check this gateway, its workers and MAESTROSMITH_TOKEN, and not the stores')
    .option('--data-dir <dir>', 'holds the embedded database, the token and the key', '.maestrosmith')
    .action(async (options) => report(await (await import('./commands/doctor.ts')).doctor(options, terminal)));

  program
    .command('mcp [dir]')
    .description('serve the tools over MCP on standard input and output; by default for FLUTTER_PROJECT, else here')
    .option('--project <dir>', 'the same as [dir]')
    .option('--registry <file>', "by default the project's maestro_registry.json, else its Dart source")
    .option('--headed', "show the browser's window")
    .action(async (dir, options) => (await import('./commands/mcp.ts')).mcp(dir, options, terminal));

  const skill = program.command('skill').description('teach a coding agent to write, run, diagnose and heal tests');
  command('install [dir]', 'put the Agent Skill into a project, or bring it up to date', skill)
    .option('--skills-dir <dir>', 'where the agent looks for skills', '.claude/skills')
    .option('--force', 'replace a skill that was changed by hand, and keep it as .bak')
    .action(async (dir = '.', options) => report((await import('./commands/skill.ts')).install(dir, options)));
  command('show', 'print the skill', skill).action(async () => report((await import('./commands/skill.ts')).show()));

  const keys = program.command('keys').description("manage a gateway's API keys, with MAESTROSMITH_TOKEN");
  const keysCommand = (usage: string, description: string): Command =>
    command(usage, description, keys).option('--server <url>', 'the gateway', 'http://127.0.0.1:4100');
  keysCommand('create <name>', 'make a key, and print it this once')
    .option('--project <id>', 'limit it to this project')
    .option('--read-only', 'let it change nothing')
    .option('--days <count>', 'let it expire after so many days')
    .action(async (name, options) =>
      report(await (await import('./commands/keys.ts')).create(name, options, terminal)),
    );
  keysCommand('list', 'list the keys, with their limits and last use').action(async (options) =>
    report(await (await import('./commands/keys.ts')).list(options, terminal)),
  );
  keysCommand('revoke <id>', 'end a key at once').action(async (id, options) =>
    report(await (await import('./commands/keys.ts')).revoke(id, options, terminal)),
  );
  keysCommand('reencrypt', 'encrypt every stored secret with the current encryption key').action(async (options) =>
    report(await (await import('./commands/keys.ts')).reencrypt(options, terminal)),
  );

  command('serve', 'start the gateway and the workers')
    .option('--port <number>', 'by default 4100; 0 takes a free one')
    .option('--host <address>', 'by default 127.0.0.1')
    .option('--data-dir <dir>', 'holds the embedded database, the token and the key', '.maestrosmith')
    .option('--example', 'put the example app through the queue first')
    .option('--once', 'stop after the example')
    .action(async (options) => report(await (await import('./serve/serve.ts')).serve(options, terminal)));
}

export function buildProgram(terminal: Terminal, report: (outcome: Outcome) => Promise<void>): Command {
  const program = new Command('maestrosmith')
    .description('Turns manual test cases for a Flutter app into Maestro flows.')
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help to see how to call it.')
    .configureOutput({ writeOut: terminal.out, writeErr: terminal.err })
    .addHelpText('afterAll', EXIT_HELP);
  defineCommands(program, terminal, report);
  for (const command of program.commands) {
    const details = COMMAND_DETAILS[command.name()];
    if (details) command.addHelpText('after', () => `\n${command.createHelp().boxWrap(details, HELP_WIDTH)}`);
  }
  return program;
}

/** Runs one command line, and gives its exit status. */
export async function run(args: string[], terminal: Terminal): Promise<number> {
  const json = args.includes('--json');
  let status = 0;
  const program = buildProgram(terminal, async (outcome) => {
    terminal.out(json ? toJson(outcome.json) : outcome.text);
    terminal.err(asLines(outcome.notes ?? []));
    status = outcome.ok ? 0 : 1;
    await outcome.done;
  });

  try {
    await program.parseAsync(args, { from: 'user' });
    return status;
  } catch (error) {
    const wrongCall = error instanceof CommanderError;
    if (wrongCall && error.exitCode === 0) return 0;
    const known = error instanceof MaestroSmithError;
    const body = known
      ? error.toBody()
      : { code: wrongCall ? 'VALIDATION_ERROR' : 'INTERNAL_ERROR', message: rootCause(error) };
    if (json) terminal.out(toJson({ error: body }));
    if (!wrongCall)
      terminal.err(asLines([`error: ${known ? error.message : ((error as Error).stack ?? body.message)}`]));
    return 2;
  }
}
