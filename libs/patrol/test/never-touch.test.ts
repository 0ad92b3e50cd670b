import { memoryTree } from '@maestrosmith/flow';
import { expect, test } from 'vitest';
import { forbiddenPress } from '../src/never-touch.ts';

const FILES = {
  'app/patrol_test/keys.dart': "const wipe = Key('delete_account');\nconst next = Key('next');",
  'app/lib/main.dart': `final page = Scaffold(key: Key('page'), body: Column(children: [
    TextButton(key: const Key('danger'), child: Text('Delete account')),
    TextButton(key: const Key('pay_now'), child: Text('Confirm')),
    Text('Hello'),
  ]));`,
};

test.each([
  ["await $('Delete account').tap();", 'Delete account'],
  ["await $.native.tap(Selector(text: 'Delete account'));", 'Delete account'],
  ['await $(keys.settings.deleteAccountButton).longPress();', 'Delete account'],
  ['await $(wipe).tap();', 'Delete account'],
  ["await press($, 'Delete account');", 'Delete account'],
  ['await $(#danger).tap();', 'Delete account'],
  ["await $('Confirm').tap();", 'pay_now'],
  ['await $(next).tap();', undefined],
  ['await $(#page).tap();', undefined],
  ["await $(#note).enterText('Delete account');", undefined],
  ["await $('Delete account').waitUntilVisible();", undefined],
  ['expect($(wipe), findsOneWidget);', undefined],
  ['await $.pumpWidget(DeleteAccountPage());', undefined],
])('finds in %s a press on %s', async (statement, entry) => {
  const source = `import 'keys.dart';\nvoid main() {\n  patrolTest('Delete account', ($) async {\n${statement}\n});\n}`;
  const tree = memoryTree({ ...FILES, 'app/patrol_test/a_test.dart': source });
  const found = await forbiddenPress({ tree, project: '/app' }, 'patrol_test/a_test.dart', [
    'Delete account',
    'pay_now',
  ]);
  expect(found).toEqual(entry && { entry, place: 'patrol_test/a_test.dart:4' });
});
