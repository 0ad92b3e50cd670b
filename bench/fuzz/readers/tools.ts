import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { auditApp, extractRegistry } from '@maestrosmith/dart';
import { toRegistry } from '@maestrosmith/registry';
import { Secrets } from '@maestrosmith/runtime';
import { patrolOutput } from '@maestrosmith/testing/patrol';
import { readDump } from '../../../libs/drivers/src/android/dump.ts';
import { readVerdict } from '../../../libs/drivers/src/maestro-cli/verdict.ts';
import { listTests } from '../../../libs/patrol/src/runner/project.ts';
import { RunRecord } from '../../../libs/patrol/src/runner/run-record.ts';
import { examples, MB, type Reader, tokens } from '../reader.ts';

const XML_TOKENS = tokens('<node>¦</node>¦<node/>¦ a="b"¦&#55357;¦&#x110000;¦&a;¦<!--¦<![CDATA[¦<?¦[0,0]¦&#10;¦at ');
const DART_TOKENS = tokens(
  `'''¦r'¦/*¦//¦a.¦a(¦ + 'a'¦a ? b : ¦() => ¦$a¦..a¦if (a) ¦<a¦final a = a;¦tags: [¦class A extends A {}`,
);
const TEST_FILE = 'patrol_test/login_test.dart';

const DUMP = `<?xml version='1.0' encoding='UTF-8' standalone='yes' ?><hierarchy rotation="0">
<node class="android.widget.FrameLayout" package="a.b" bounds="[0,0][1080,2400]" scrollable="true">
<node resource-id="Pay" text="Pay &amp; go" content-desc="Tab 1 of 2" class="android.widget.Button" clickable="true" bounds="[10,20][300,90]" />
</node>
</hierarchy>`;

const JUNIT = `<?xml version='1.0' encoding='UTF-8'?>
<testsuites><testsuite name="Test Suite" tests="1" failures="1">
<testcase id="a" name="a" time="3" status="ERROR"><failure>Assertion is false: "Pay" is visible
  at maestro.Orchestra.run(Orchestra.kt:1)
</failure></testcase>
</testsuite></testsuites>`;

const PATROL_TEST = `import 'common.dart';
/* Signs in */
void main() {
  patrolTest('logs in', tags: ['smoke', "p0"], ($) async {
    await $(#login).tap(); // It's the first
  });
}
`;

const project = mkdtempSync(path.join(tmpdir(), 'maestrosmith-fuzz-'));
process.once('exit', () => rmSync(project, { recursive: true, force: true }));

function projectWith(file: string, text: string): string {
  mkdirSync(path.dirname(path.join(project, file)), { recursive: true });
  writeFileSync(path.join(project, 'pubspec.yaml'), 'name: bank');
  writeFileSync(path.join(project, file), text);
  return project;
}

export const readers: Record<string, Reader> = {
  dump: {
    seeds: [DUMP],
    files: /\.xml$/,
    tokens: XML_TOKENS,
    limit: 10 * MB,
    read: (text) => readDump(text, { width: 1080, height: 2400 }),
  },
  junit: { seeds: [JUNIT], tokens: XML_TOKENS, limit: 10 * MB, read: (text) => readVerdict(text, 1, text) },
  patrol: {
    seeds: [
      patrolOutput(TEST_FILE, [
        { name: 'opens', steps: ['enterText "a" widgets with text "PIN".'], logs: ['ready'] },
        {
          name: 'pays',
          failedStep: "tap widgets with key [<'pay'>].",
          logs: ['EXCEPTION CAUGHT BY FLUTTER TEST FRAMEWORK', 'MyApp', ' └Text-[<\'a\'>]("Pay")'],
          failure: "Found 0 widgets with key [<'pay'>]: []\n#0 main (login_test.dart:4:5)",
        },
      ]).text,
    ],
    tokens: tokens('🧪 a b\n¦✅ ¦❌ ¦ (a.dart)¦ (1s)¦widgets with ¦text "¦ │¦└¦Test summary:\n¦: a\n¦\x1b['),
    limit: 10 * MB,
    read(text) {
      const info = { name: 'login_test', file: TEST_FILE, tags: [], titles: [] };
      const record = new RunRecord(info, { emit() {}, async saveArtifact() {} }, new Secrets());
      for (const line of text.split('\n')) record.take(line);
      return record.finish({ code: 1 }, undefined);
    },
  },
  'patrol-source': {
    seeds: [PATROL_TEST],
    tokens: DART_TOKENS,
    limit: MB,
    read: (text) => listTests(projectWith(TEST_FILE, text)),
  },
  dart: {
    seeds: examples(/\.dart$/),
    files: /\.dart$/,
    tokens: [...DART_TOKENS, "Semantics(identifier: 'a', child: "],
    limit: MB,
    read: (text) => extractRegistry(projectWith('lib/a.dart', text)),
    async check(text) {
      const { registry } = await extractRegistry(projectWith('lib/a.dart', text));
      await auditApp(project);
      try {
        toRegistry(registry, 'The result');
      } catch (error) {
        throw new Error((error as Error).message, { cause: error });
      }
    },
  },
};
