import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { extractRegistry } from '../src/index.ts';
import { appOf, type Files, widget, widgetsOf } from './app.ts';

const idsIn = async (files: Files) =>
  (await widgetsOf(files))
    .map(({ eventName, pattern }) => pattern ?? eventName)
    .sort()
    .join(' ');
const tag = (id: string) => `Semantics(identifier: ${id}, child: c)`;
const shown = (id: string) => `final w = ${tag(id)};`;
const KNOB = widget('Knob', ['String? handle'], tag('handle'));

describe('identifiers', () => {
  it.each<[string, Files, string]>([
    [
      'literals',
      `final w = [${tag(`"a" '_b'`)}, const ${tag("r'$c'")}, ${tag("'''d'''")}, Text('x', semanticsIdentifier: 'e')];`,
      '$c a_b d e',
    ],
    [
      'nothing but Semantics',
      `/* /* */ ${shown("'a'")} */ // ${shown("'b'")}\nfinal w = [Text("${tag("'c'")}"), Login(identifier: 'd'), Icon(key: Key('e'))]; const unused = 'f';`,
      '',
    ],
    ['properties', `final w = Semantics.fromProperties(properties: SemanticsProperties(identifier: 'a'));`, 'a'],
    ['a wrapper', `${KNOB} final w = [Knob(handle: 'a'), Knob(), Other(handle: 'b')];`, 'a'],
    [
      'wrappers in wrappers',
      `${KNOB}${widget('Pair', ['String left', 'String name'], "Row(children: [Knob(handle: left), Knob(handle: '${left}_2'), Text(name)])")} final w = Pair(left: 'a', name: 'b');`,
      'a a_2',
    ],
    [
      'a State',
      `class K extends StatefulWidget { K(this.h); K.off() : this('off'); K.x(String n) : h = 'x_$n'; final String? h; } class _S extends State<K> { build(c) => ${tag('widget.h!')}; } final w = [K('a'), K.off(), K.x('b')];`,
      'a off x_b',
    ],
    [
      'subclasses',
      `${KNOB} class A extends Knob { A({super.handle}); } class B extends Knob { B() : super(handle: 'b'); } final w = A(handle: 'a');`,
      'a b',
    ],
    [
      'an overridden getter',
      `abstract class P extends StatelessWidget { String get id; build(c) => ${tag('id')}; } class A extends P { String get id => 'a'; } class B extends P { final id = 'b'; }`,
      'a b',
    ],
    [
      'a factory',
      `class K extends StatelessWidget { K._(this.h); factory K.of(String n) => K._('k_$n'); final String h; build(c) => ${tag('h')}; } final w = K.of('a');`,
      'k_a',
    ],
    [
      'a default',
      `class K extends StatelessWidget { K({this.h = 'plain'}); final String h; build(c) => ${tag('h')}; } final w = [K(), K(h: 'a')];`,
      'a plain',
    ],
    [
      'a fallback',
      `${widget('B', ['String? id', 'String text'], tag("id ?? 'btn_${text.toLowerCase()}'"))} final w = [B(text: 'Ok'), B(id: 'a', text: 'No')];`,
      'a btn_ok',
    ],
    [
      'a null test',
      `${widget('B', ['String? id'], tag("id == null ? null : '${id}_x'"))} final w = [B(), B(id: 'a')];`,
      'a_x',
    ],
    [
      'functions',
      `Widget m(Widget c, String t) => ${tag('t')}; class H { static s({String? t}) => m(x, t); _p(t) => m(x, t); b() { l(t) => m(x, t); return [_p('b'), l('c'), ...['d'].map(_p)]; } } final w = [m(x, 'a'), H.s(t: 'e')];`,
      'a b c d e',
    ],
    [
      'extensions',
      `extension on Widget { Widget id(String t) => ${tag('t')}; } extension S on String { Widget wrap(c) => ${tag('this')}; String get test => 't_$this'; } final w = [Text('x').id('a'), 'b'.wrap(x), x.id('c'.test)];`,
      'a b t_c',
    ],
    [
      'constants',
      `const p = 'p'; abstract class T { static const a = '$p.a', b = 'b'; static String row(int n) => 'row_$n'; static const login = _L(); } class _L { const _L(); String get go => p + '_go'; } final w = [${['T.a', 'T.row(2)', 'T.row(n)', 'T.login.go'].map(tag).join()}];`,
      'p.a p_go row_.* row_2',
    ],
    ['enum fields', `enum M { a('m_a'), b('m_b'); const M(this.t); final String t; } ${shown('M.a.t')}`, 'm_a'],
    [
      'enum values',
      `enum C { s, l } final w = [for (final c in C.values) ${tag("'c_${c.name}${c.index}'")}];`,
      'c_l1 c_s0',
    ],
    [
      'an enum from anywhere',
      `enum C { s, l } class M { late C size; } f(M m) => ${tag("'c_${m.size.name}'")};`,
      'c_l c_s',
    ],
    [
      'a switch',
      `enum C { s, m, l } extension on C { String get id => switch (this) { C.s || C.m => 'low', _ => 'high' }; } String f(C c) { switch (c) { case C.s: case C.m: return 'x'; default: return 'y'; } } final w = [${tag('C.m.id')}, ${tag('f(.l)')}];`,
      'low y',
    ],
    ['conditionals', shown("a ? 'x' : b ? null : 'y_${n}'"), 'x y_.*'],
    ['a variable', `f() { var id = 'a'; if (x) id = 'b'; return ${tag('id')}; }`, 'a b'],
    [
      'a field that changes',
      `class _S extends State<K> { int _n = 0; late final String _id; init() { _id = 'a'; _n++; } build(c) => [${tag('_id')}, ${tag("'n_$_n'")}]; }`,
      'a n_.* n_0',
    ],
    [
      'records',
      `const t = [(id: 'a', 1), if (x) (id: 'b', 2)]; f() sync* { for (final (n, :id) in t) yield ${tag("'$id$n'")}; }`,
      'a1 b2',
    ],
    [
      'maps',
      `const m = {'a': 'x', 'b': 'y'}; final w = [${tag("m['a']!")}, ...m.entries.map((e) => ${tag('e.key')})];`,
      'a b x',
    ],
    [
      'objects in a list',
      `class I { const I(this.id); final String id; } ${widget('Bar', ['List<I> items'], `ListView.builder(itemBuilder: (c, i) => ${tag('items[i].id')})`)} f() { final all = [I('a')]; all.add(I('b')); return Bar(items: all); }`,
      'a b',
    ],
    [
      'objects from a provider',
      `class I { I({this.testId}); final String testId; } final all = [I(testId: 'a')]; f(ref) => ${tag('ref.watch(p).testId')};`,
      'a',
    ],
    [
      'counted loops',
      `const List<double> s = [1, 1.5]; f() => [for (var i = 0; i < s.length; i++) ${tag("'s${i + 1}_${s[i]}'")}, ...List.generate(2, (n) => ${tag("'pin$n'")})];`,
      'pin0 pin1 s1_1.0 s2_1.5',
    ],
    [
      'text methods',
      `f(t) => ${tag("t.trim().toLowerCase().replaceAll(RegExp(r'\\W+'), '-')")}; final w = f(' My Cart ');`,
      'my-cart',
    ],
    [
      'a hole that takes too long to follow, and the one after it',
      `${Array.from({ length: 14 }, (_none, n) => `f${n}() => f${n + 1}() + f${n + 1}() + f${n + 1}();`).join('')} f14() => ''; const end = 'z'; ${shown("'row_${f0()}_$end'")}`,
      'row_.*_z',
    ],
    ['quotes in a hole', shown("'t.${kind ?? 'plain'}'"), 't.plain t\\..*'],
    [
      'thirty wrappers',
      Array.from({ length: 30 }, (_, n) =>
        widget(`W${n}`, ['String id'], n === 0 ? tag('id') : `W${n - 1}(id: id)`),
      ).join('') + "final w = W29(id: 'a');",
      'a',
    ],
    [
      'values made of themselves',
      `final a = b, b = a; class C { get x => y; get y => x; late final z = z; f() => [${['a', 'x', 'z', "'ok'"].map(tag).join()}]; }`,
      'ok',
    ],
    [
      'a list added to itself',
      `final one = () { return 'b'; }(); f() { final l = ['a']; l.addAll(l); return [for (final x in l) ${tag('x')}, ${tag('one')}]; }`,
      'a b',
    ],
    ['no pattern for anything', `final w = [${["'$a'", "'${a}_$b'", 'item.id'].map(tag).join()}];`, ''],
    [
      'recursion',
      `class N extends StatelessWidget { N(this.id); final String id; build(c) => Row(children: [${tag('id')}, N(id)]); } String f(n) => f(n); final w = [N('a'), ${tag('f(1)')}];`,
      'a',
    ],
    [
      'namesakes',
      {
        'lib/a/k.dart': KNOB,
        'lib/b/k.dart': widget('Knob', ['String handle'], 'Text(handle)'),
        'lib/b/x.dart': "import '../a/k.dart' as ui; final w = ui.Knob(handle: 'a');",
        'lib/a/y.dart': "import 'package:shop/b/k.dart'; final w = Knob(handle: 'b');",
      },
      'a',
    ],
    [
      'parts',
      {
        'lib/a.dart': "part 'b.dart'; const _id = 'a';",
        'lib/b.dart': `part of 'a.dart'; ${shown('_id')}`,
        'lib/c.dart': "const _id = 'c';",
      },
      'a',
    ],
    [
      'only the app',
      {
        'lib/test/a.dart': shown("'a'"),
        'lib/a.g.dart': shown("'b'"),
        'test/a.dart': shown("'c'"),
        'build/a.dart': shown("'d'"),
      },
      'a',
    ],
  ])('follows %s', async (_name, files, ids) => expect(await idsIn(files)).toBe(ids));

  it('reads any identifier back from its Dart literal', async () => {
    const ids = [
      ...new Set(fc.sample(fc.string({ unit: 'grapheme', minLength: 1 }), { seed: 1, numRuns: 100 })),
    ].filter((id) => id.trim());
    const literals = ids.map((id) => JSON.stringify(id).replaceAll('$', '\\$'));
    expect(
      (await widgetsOf(`final w = [${literals.map(tag).join(',\n')}];`)).map(({ eventName }) => eventName),
    ).toEqual(ids);
  });
});

it('lists event names, and says whether they reach Semantics', async () => {
  const widgets = await widgetsOf(`
    class Data { const Data({this.eventName}); final String eventName; }
    ${widget('Button', ['Data? analyticsEventData', 'String text'], `Semantics(identifier: analyticsEventData?.eventName, child: TextButton(child: Text(text)))`)}
    ${widget('TappableWidget', ['String eventName'], 'InkWell(onTap: () => log(eventName: eventName))')}
    const pay = Data(eventName: 'Pay');
    final w = [
      Button(text: 'Pay now', analyticsEventData: pay),
      TappableWidget(eventName: 'Help'),
      OtpPincodeField(eventName: 'Otp', onDone: () => Analytics.send(Data(eventName: 'Sent'))),
    ];`);
  expect(
    widgets.map(({ eventName, kind, label, reachesSemantics }) => [eventName, kind, label, reachesSemantics]),
  ).toEqual([
    ['Pay', 'button', 'Pay now', true],
    ['Help', 'button', undefined, false],
    ['Otp', 'field', undefined, false],
  ]);
});

describe('descriptions', () => {
  const around = (child: string) => `Semantics(identifier: 'a', child: ${child})`;
  it.each([
    [around("Padding(child: ElevatedButton.icon(icon: Icon(i), label: Text('Go')))"), 'button Go'],
    [
      around("TextFormField(decoration: InputDecoration(labelText: 'PIN', hintText: 'Four digits'))"),
      'field PIN Four digits',
    ],
    [around("Row(children: [Checkbox(), Text('I agree')])"), 'toggle I agree'],
    [around("IconButton(tooltip: 'Close')"), 'button Close'],
    [around("ListTile(onTap: f, title: Column(children: [Text(name), Text('New')]))"), 'button'],
    [around("Column(children: [TextButton(child: Text('A')), TextButton(child: Text('B'))])"), 'container'],
    [around("Scaffold(body: Text('Hi'))"), 'screen'],
    [around("TextButton(child: Text(has ? 'Remove' : 'Add'))"), 'button'],
    [around("has ? TextButton(child: Text('Remove')) : TextButton(child: Text('Add'))"), 'button'],
    [around("TextButton(child: Text(has ? order.name : 'Add'))"), 'button'],
    [around("IconButton(tooltip: on ? 'Pause' : 'Play')"), 'button'],
    [around("TextButton(child: busy ? CircularProgressIndicator() : Text('Pay'))"), 'button Pay'],
    [around("stock.when(loading: () => SizedBox(), data: (n) => TextButton(child: Text('More')))"), 'button More'],
    [
      around("result.fold((e) => SizedBox(), (n) => TextField(decoration: InputDecoration(labelText: 'Qty')))"),
      'field Qty',
    ],
    [`NavigationDestination(icon: ${around('Icon(i)')}, label: 'Home')`, 'tab Home'],
    [around('Text(AppLocalizations.of(context)!.pay)'), 'text Pay now'],
    [around("Text('cart.title'.tr())"), 'text Your cart'],
    [around('Text(context.l10n.hello(name))'), 'text'],
    [around('Text(order.pay)'), 'text'],
  ])('reads %s', async (tree, expected) => {
    const [{ kind, label, hint }] = (await widgetsOf({
      'lib/a.dart': `final w = ${tree};`,
      'lib/l10n/app_de.arb': '{"pay": "Zahlen"}',
      'lib/l10n/app_en.arb': '{"pay": "Pay now", "@pay": {}, "hello": "Hi {name}"}',
      'assets/translations/en.json': '{"cart": {"title": "Your cart"}}',
    })) as [{ kind?: string; label?: string; hint?: string }];
    expect([kind, label, hint].filter(Boolean).join(' ')).toBe(expected);
  });

  it.each([
    ['initialValue: user.name', '', true],
    ["initialValue: ''", '', undefined],
    ['controller: age', "final age = TextEditingController(text: '0');", true],
    ['controller: age', 'void load() { age.text = saved; }', true],
    [
      'controller: age',
      "final age = TextEditingController(); void reset() { age.text = ''; page.text = 'a'; }",
      undefined,
    ],
  ])('says whether a field with %s is prefilled, beside %s', async (argument, code, expected) => {
    const [widget] = await widgetsOf({ 'lib/a.dart': `${code} final w = ${around(`TextFormField(${argument})`)};` });
    expect(widget?.prefilled).toBe(expected);
  });

  it('pairs each id with its own label', async () => {
    const widgets = await widgetsOf(`const ids = ['a', 'b'], names = ['A', 'B'];
      f(i) => [Semantics(identifier: ids[i], child: Text(names[i])), Semantics(identifier: on ? 'c' : 'd', child: Text(on ? 'C' : 'D'))];`);
    expect(widgets.map(({ eventName, label }) => `${eventName}${label}`)).toEqual(['aA', 'bB', 'cC', 'dD']);
  });

  it('places a widget where it is named, on the screen that shows it, across packages', async () => {
    const widgets = await widgetsOf({
      'packages/ui/pubspec.yaml': 'name: ui',
      'packages/ui/lib/knob.dart': KNOB,
      'lib/ids.dart': "const heat = 'heat';",
      'lib/kettle.dart': `import 'package:ui/knob.dart';\n${widget('_Panel', [], 'Knob(\nhandle: heat)')}${widget('KettleScreen', [], '_Panel()')}`,
    });
    expect(widgets).toEqual([{ eventName: 'heat', file: 'kettle.dart', line: 6, screen: 'KettleScreen' }]);
  });
});

it('reads a package that the app depends on by path, and names the wrappers that it cannot read', async () => {
  const root = appOf({
    'app/pubspec.yaml': 'name: app\ndependencies:\n  ui:\n    path: ../ui',
    'app/lib/a.dart': "Widget f() => Row(children: [Knob(handle: 'a'), FarButton(identifier: 'b')]);",
    'ui/lib/knob.dart': KNOB,
  });
  const { registry, warnings } = await extractRegistry(`${root}/app/lib`, { appId: 'x' });
  expect([registry.widgets, warnings]).toMatchObject([
    [{ eventName: 'a', file: 'a.dart' }],
    [expect.stringMatching(/^FarButton:/)],
  ]);
});

describe('damaged source', () => {
  it('is reported, and the rest goes on', async () => {
    const { registry, warnings } = await extractRegistry(
      appOf({
        'lib/a.dart': `${shown("'a'")}\nclass {{{`,
        'lib/b.dart': `f() => [${tag("'b'")}, = ];`,
        'lib/c.dart': Buffer.from(`\uFEFF${shown("'c'")}`, 'utf16le'),
      }),
      { appId: 'x' },
    );
    expect(registry.widgets.map(({ eventName }) => eventName)).toEqual(['a', 'b', 'c']);
    expect(warnings).toEqual([
      expect.stringContaining('a.dart does not parse at line 2'),
      expect.stringContaining('b.dart does not parse at line 1'),
    ]);
  });

  it('never stops the extraction', async () => {
    const source = `${KNOB} enum E { a, b } f(E e) { for (final x in [1]) { if (x > 0) return Knob(handle: 'k_\${e.name}'); } }`;
    const cuts = fc.sample(
      fc.tuple(fc.nat(source.length), fc.nat(12), fc.constantFrom(...'{}()[]\'";,<', '/*', '${', '=>', '')),
      { seed: 2, numRuns: 300 },
    );
    const files = cuts.map(([at, length, piece], n) => [
      `lib/${n}/a.dart`,
      source.slice(0, at) + piece + source.slice(at + length),
    ]);
    const deep = `final w = ${'Semantics(identifier: x, child: '.repeat(3000)}c${')'.repeat(3000)};`;
    expect(
      await idsIn({ ...Object.fromEntries(files), 'lib/deep.dart': deep, 'lib/z.dart': shown("'sound'") }),
    ).toContain('sound');
  });
});
