import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import { auditApp, extractRegistry } from '../src/index.ts';
import { appOf, widget } from './app.ts';

const tag = (id: string, child = 'Text(x)') => `Semantics(identifier: '${id}', child: ${child})`;
const BUTTON = "TextButton(onPressed: f, child: Text('Pay'))";
const OWN = widget(
  'AppButton',
  ['String? id', 'VoidCallback onTap'],
  'Semantics(identifier: id, child: InkWell(onTap: onTap))',
);

it.each([
  [`final w = [if (s == S.a) ${tag('a', "Text('1')")}, if (s == S.b) ${tag('a', "Text('2')")}];`, ''],
  [
    `final w = [${BUTTON}, TextField(), Text('a'), GestureDetector(onPanStart: f), TextButton.styleFrom()];`,
    'no-identifier no-identifier',
  ],
  [`final w = [${tag('a', `Padding(child: ${BUTTON})`)}, InkWell(onTap: f, child: ${tag('b')})];`, ''],
  [`final w = ${tag('form', `Column(children: [${BUTTON}, ${BUTTON}])`)};`, 'no-identifier no-identifier'],
  [`${OWN} final w = [AppButton(id: 'a', onTap: f), AppButton(onTap: f)];`, 'no-identifier'],
  [
    `class K { static const a = Key('a'); } final w = [Text(x, key: K.a), Text(x, key: ValueKey(item.id)), ${tag('b', "Text(x, key: Key('b'))")}];`,
    'key-only',
  ],
  [`final w = [${tag('a')}, ${tag('a')}, x ? ${tag('b', "Text('1')")} : ${tag('b', "Text('2')")}];`, 'duplicate-id'],
  [
    `final w = [MergeSemantics(child: Row(children: [${tag('a')}, ${tag('b')}])), MergeSemantics(child: ${tag('c')})];`,
    'swallowed-id',
  ],
  [
    `${OWN} final w = [ExcludeSemantics(child: AppButton(id: 'a')), Semantics(excludeSemantics: true, child: ${tag('b')}), ExcludeSemantics(excluding: x, child: ${tag('c')})];`,
    'swallowed-id swallowed-id',
  ],
  [
    `${widget('Tag', ['Mark mark', 'Widget child'], 'Semantics(identifier: mark.text, child: child)')} final w = Tag(mark: any, child: ${BUTTON});`,
    '',
  ],
  ["final w = [Field('name', read, key: k), PinField(controller: c)];", 'no-identifier'],
  ["final w = TnCWidget(eventName: 'a');", 'dropped-event-name'],
])('audits %s', async (source, rules) => {
  expect((await auditApp(appOf(source))).findings.map(({ rule }) => rule).join(' ')).toBe(rules);
});

it('prints patches that make every event name reach Semantics', async () => {
  const root = appOf({
    'lib/wrappers.dart': `${widget('TappableWidget', ['String eventName'], 'InkWell(\n    onTap: f,\n  )')}${widget('Card2', ['String eventName'], 'TappableWidget(eventName: eventName)')}${widget('TnCWidget', ['String eventName'], 'Checkbox()')}`,
    'lib/button.dart': `\uFEFFclass Button extends StatefulWidget {
  Button({this.analyticsEventData});
  final Data? analyticsEventData;
  createState() => _S();
}
class _S extends State<Button> {
  Widget build(c) {
    if (busy) return CircularProgressIndicator();
    return Builder(builder: (_) { return TextButton(); });
  }
}\n`.replaceAll('\n', '\r\n'),
    'lib/a.dart':
      "final w = [Card2(eventName: 'a'), TnCWidget(eventName: 'b'), Button(analyticsEventData: Data(eventName: 'c'))];",
  });
  const reaching = async () =>
    (await extractRegistry(root)).registry.widgets.map(({ reachesSemantics }) => reachesSemantics);
  const { findings, controls } = await auditApp(root);
  expect([await reaching(), controls]).toEqual([[false, false, false], { total: 3, withIdentifier: 0 }]);
  const patch = findings.map((finding) => finding.patch).join('');
  expect(patch.match(/identifier: .*,/g)).toEqual(
    ['eventName', 'eventName', ...Array(2).fill('widget.analyticsEventData?.eventName')].map(
      (id) => `identifier: ${id},`,
    ),
  );

  execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: root, input: patch });
  expect([await reaching(), await auditApp(root)]).toEqual([
    [true, true, true],
    { controls: { total: 3, withIdentifier: 3 }, findings: [], warnings: [] },
  ]);
});
