// Changes apps in harmless ways and in harmful ones, and counts which of them the healer heals.
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';

const USAGE = `Usage: npm run bench:heal -- [PATTERN] [--parallel N] [--check] [--no-record]
         [--builds DIR [--half NAME] [--app NAME] [--out DIR [--reuse]] [--cli FILE]]
PATTERN picks changes by name or kind. --check heals nothing, and sees that each change breaks its flow.
--builds changes the public apps, whose web builds are DIR/NAME, in the place of the three small apps of our own.
--no-record heals with no record of a green run. --reuse takes the outcomes that are in --out, and tries the rest.`;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    parallel: { type: 'string', default: '4' },
    check: { type: 'boolean', default: false },
    builds: { type: 'string' },
    half: { type: 'string', multiple: true },
    app: { type: 'string', multiple: true },
    'no-record': { type: 'boolean' },
    out: { type: 'string' },
    reuse: { type: 'boolean' },
    cli: { type: 'string' },
  },
});
const needsBuilds = flags.half ?? flags.app ?? flags.out ?? flags.cli;
if ((needsBuilds && flags.builds === undefined) || (flags.reuse && flags.out === undefined) || positionals.length > 1) {
  console.error(USAGE);
  process.exit(2);
}
const filter = new RegExp(positionals[0] ?? '', 'i');
const width = Math.max(1, Number(flags.parallel) || 1);

if (flags.builds === undefined) {
  const { healFixtures } = await import('./fixtures.ts');
  await healFixtures(filter, width, flags.check, !flags['no-record']);
} else {
  const { readChanges } = await import('./public/changes.ts');
  const { checkPublicApps, healPublicApps } = await import('./public/bench.ts');
  const changes = readChanges().filter(
    ({ half, app, id, kind }) =>
      (flags.half?.includes(half) ?? true) &&
      (flags.app?.includes(app) ?? true) &&
      (filter.test(id) || filter.test(kind)),
  );
  if (changes.length === 0)
    throw new Error('No change fits the pattern, --half and --app. See bench/heal/public/changes.');
  const setup = {
    builds: path.resolve(flags.builds),
    cli: path.resolve(flags.cli ?? path.join(import.meta.dirname, '../../bin/maestrosmith.js')),
    out: path.resolve(flags.out ?? mkdtempSync(path.join(tmpdir(), 'maestrosmith-heal-'))),
    width,
    withRecord: !flags['no-record'],
    reuse: flags.reuse ?? false,
  };
  const isSound = await (flags.check ? checkPublicApps : healPublicApps)(changes, setup);
  console.log(`\nThe workspaces, answers and screenshots are in ${setup.out}.`);
  process.exitCode = isSound ? 0 : 1;
}
