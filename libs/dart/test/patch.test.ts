import { describe, expect, it } from 'vitest';
import { auditApp, extractRegistry } from '../src/index.ts';
import { appOf, type Files, widget } from './app.ts';
import { flat, IMPORT, patchApp } from './patching.ts';

const PAY = "TextButton(onPressed: f, child: Text('Pay'))";
const FIELD = 'TextField()';
const screen = (body: string, members = '') =>
  `class CartScreen extends StatelessWidget {\n${members}\n  Widget build(BuildContext context) => ${body};\n}\n`;
const named = (id: string, child: string) => `Semantics(container: true, identifier: ${id}, child: ${child})`;
const PAID = named("'cart_pay_button'", PAY);
const key = (name: string, body: string) => widget(name, ['String text'], body);
const KEY_BUTTON = 'TextButton(onPressed: f, child: Text(text))';

async function patched(files: Files) {
  const root = appOf(typeof files === 'string' ? IMPORT + files : files);
  const result = await patchApp(root);
  expect(result.after.patch).toBeUndefined();
  expect(result.after.warnings).toEqual([]);
  const ids = async () => (await extractRegistry(root)).registry.widgets.map(({ eventName }) => eventName).sort();
  return { ...result, code: flat(result.read()), ids };
}

describe('where a control stands', () => {
  it.each([
    ['inside Expanded', screen(`Row(children: [Expanded(child: ${PAY})])`), `[Expanded(child: ${PAID})]`],
    [
      'as Semantics that take taps',
      screen('Semantics(onTap: pay)'),
      "(onTap: pay, container: true, identifier: 'cart_pay_button')",
    ],
    [
      'under Semantics that take taps',
      screen(`Semantics(onTap: f, child: ${PAY})`),
      `${PAY}, container: true, identifier: 'cart_pay_button')`,
    ],
    ['in an arm', screen(`Center(child: a ? ${PAY} : null)`), `a ? ${PAID} : null`],
    [
      'in a variable that only widgets read',
      screen('x', `Widget b() { final w = ${PAY}; return Center(child: w); }`),
      `final w = ${PAID};`,
    ],
    ['in a list that is added to', screen('x', `void b() { final l = <Widget>[]; l.add(${PAY}); }`), `l.add(${PAID})`],
    ['in a state', screen(`s.when(data: (d) => ${PAY}, error: (e) => Text('x'))`), `(d) => ${PAID}`],
    ["in an own widget's slot", widget('Box', ['Widget top'], 'top') + screen(`Box(top: ${PAY})`), `top: ${PAID}`],
    [
      'under a tooltip',
      screen(`Tooltip(message: 'm', child: ${PAY})`),
      named("'cart_pay_button'", `Tooltip(message: 'm', child: ${PAY})`),
    ],
    [
      'under Semantics',
      screen(`Semantics(button: true, child: ${PAY})`),
      `child: ${PAY}, container: true, identifier: 'cart_pay_button')`,
    ],
    [
      'from a package, where only a box works',
      screen('Center(child: GlowButton(onPressed: pay))'),
      named("'cart_pay_button'", 'GlowButton(onPressed: pay)'),
    ],
    [
      'with an extension, where only a box works',
      screen(`Center(child: ${PAY}.padded(8))`),
      named("'cart_pay_button'", `${PAY}.padded(8)`),
    ],
    [
      'as an item of a constant list',
      screen(
        "BottomNavigationBar(items: const [BottomNavigationBarItem(icon: Icon(a), activeIcon: Icon(b), label: 'Home', backgroundColor: Color(1))])",
      ),
      "items: [BottomNavigationBarItem(icon: Semantics(identifier: 'cart_home_tab', child: const Icon(a)), activeIcon: Semantics(identifier: 'cart_home_tab', child: const Icon(b)), label: 'Home', backgroundColor: const Color(1))]",
    ],
    [
      'as a tab with text',
      screen("TabBar(tabs: [Tab(text: 'All')])"),
      "[Semantics(identifier: 'cart_all_tab', child: Tab(text: 'All'))]",
    ],
    [
      'as a menu item',
      screen("PopupMenuItem(child: Text('Copy'))"),
      "PopupMenuItem(child: Semantics(identifier: 'cart_copy_button', child: Text('Copy')))",
    ],
    [
      'in a list that insists on keys',
      screen('ReorderableListView(children: [for (final t in all) ListTile(key: ValueKey(t.id), onTap: open)])'),
      "Semantics(key: ValueKey(ValueKey(t.id)), container: true, identifier: 'cart_open_tile_${t.id}', child: ListTile(key: ValueKey(t.id),",
    ],
    [
      'beside one that comes and goes',
      screen(`Row(children: [if (a) ${PAY}, ${FIELD}])`),
      "Semantics(key: const ValueKey(#cart_text_field), container: true, identifier: 'cart_text_field'",
    ],
  ])('is wrapped %s', async (_name, source, expected) => {
    const { code, after } = await patched(source);
    expect(code.replace(/cart_b_/g, 'cart_')).toContain(expected);
    expect(after.controls.withIdentifier).toBe(after.controls.total);
  });

  it.each([
    ['typed-slot', screen('x', `TextButton b() => ${PAY};`)],
    ['typed-slot', screen('x', `final List<TextButton> b = [${PAY}];`)],
    ['typed-slot', screen(`Row(children: <TextButton>[${PAY}])`)],
    ['typed-slot', screen(`Row(children: all.map<TextButton>((e) => ${PAY}).toList())`)],
    ['typed-slot', screen(`Row(children: [${PAY}].map((b) => b.child).toList())`)],
    ['typed-slot', screen(`Row(children: [${PAY}.expanded()])`)],
    ['typed-slot', screen('x', `Widget b() { final w = ${PAY}; print(w.enabled); return w; }`)],
    ['typed-slot', screen('x', `Widget b() { var w = ${PAY}; w = other; return w; }`)],
    ['typed-slot', widget('Box', ['TextButton top'], 'top') + screen(`Box(top: ${PAY})`)],
    ['typed-slot', screen(`FancyBar(child: ${PAY})`)],
    ['typed-slot', screen('AppBar(bottom: TabBar(onTap: f))')],
    ['not-a-box', screen('Row(children: [SlidableAction(onPressed: f)])')],
    ['not-a-box', screen('Row(children: [Container(child: SlidableAction(onPressed: f))])')],
    ['no-widget-part', screen("SnackBar(action: SnackBarAction(label: 'Undo', onPressed: f))")],
    ['no-widget-part', screen("TabBar(tabs: [Tab(text: 'All'), other])")],
    ['type-tested', screen('x', `Widget b() => ${PAY}; bool c() => b() is TextButton;`)],
    [
      'key',
      screen(
        'ListView.builder(findChildIndexCallback: g, itemBuilder: (c, i) => ListTile(key: ValueKey(i), onTap: f))',
      ),
    ],
    ['key', screen('ReorderableListView(children: [ListTile(key: nextKey(1) ?? next(), onTap: f)])')],
    ['constant', `const List<Widget> all = [${FIELD}];`],
    ['constant', `class A { const A(); final Widget w = const ${FIELD}; }`],
    ['merged', screen(`ExcludeSemantics(child: Row(children: [${PAY}]))`)],
    [
      'generated',
      { 'lib/a.dart': `// coverage:ignore-file\r\n// GENERATED CODE - DO NOT MODIFY BY HAND\n${IMPORT}${screen(PAY)}` },
    ],
    ['not-editable', { 'lib/a.dart': Buffer.from(`// caf\xe9\n${IMPORT}${screen(PAY)}`, 'latin1') }],
    ['not-parsed', `${screen(PAY)}void f() {`],
    ['name-taken', `class Semantics {}\n${screen(PAY)}`],
  ] satisfies [string, Files][])('is left alone for %s (%#)', async (reason, files) => {
    const { findings, patch } = await auditApp(appOf(typeof files === 'string' ? IMPORT + files : files));
    expect(findings.filter(({ rule }) => rule === 'no-identifier').map(({ skipped }) => skipped)).toEqual([reason]);
    expect(patch).toBeUndefined();
  });
});

describe("the app's own widgets", () => {
  const keys = screen("Row(children: [const Digit(text: '7'), Digit(text: '+')])");

  it('get an identifier at each use', async () => {
    const { code, ids } = await patched(key('Digit', KEY_BUTTON) + keys);
    expect(code).toContain(named("'cart_7_button'", "const Digit(text: '7')"));
    expect(await ids()).toEqual(['cart_7_button', 'cart_plus_button']);
  });

  it.each([
    `Expanded(child: ${KEY_BUTTON})`,
    `Positioned(child: ${KEY_BUTTON})`,
    `SliverToBoxAdapter(child: ${KEY_BUTTON})`,
    `Container(child: wide ? Flexible(child: ${KEY_BUTTON}) : SizedBox())`,
    `Row(children: [Text('Key'), ${KEY_BUTTON}])`,
  ])('hand it down through a parameter when they build %s', async (body) => {
    const { code, ids } = await patched(key('Digit', body) + keys);
    expect(code).toContain(body.replace(KEY_BUTTON, named('semanticsIdentifier', KEY_BUTTON)));
    expect(code).toMatch(/\[const Digit\(text: '7', semanticsIdentifier: '\w+'\), Digit/);
    expect(new Set(await ids()).size).toBe(2);
  });

  it('use the parameter that they already have', async () => {
    const own = widget('Digit', ['String text', 'String? identifier'], named('identifier', KEY_BUTTON));
    expect((await patched(own + keys)).code).toContain("Digit(text: '+', identifier: 'cart_plus_button')");
  });

  it('count at each use when a method of theirs makes the control', async () => {
    const own = widget('Digit', ['String text', 'String? identifier'], named('identifier', '_button()'));
    const { before, after, code } = await patched(
      own.replace(/\}\n$/, `Widget _button() => ${KEY_BUTTON};\n}\n`) + keys,
    );
    expect(code).toContain(`_button() => ${KEY_BUTTON}`);
    expect([before.controls.total, after.controls]).toEqual([2, { total: 2, withIdentifier: 2 }]);
  });

  it('start the identifiers of several controls differently at each use', async () => {
    const stepper = key(
      'Counter',
      'Row(children: [IconButton(icon: Icon(Icons.remove)), IconButton(icon: Icon(Icons.add))])',
    );
    const { ids } = await patched(stepper + screen("Column(children: [Counter(text: 'Tea'), Counter(text: 'Milk')])"));
    expect(await ids()).toEqual(
      ['milk', 'tea'].flatMap((use) => [`cart_${use}_counter_add_button`, `cart_${use}_counter_remove_button`]),
    );
  });

  it('put an event name inside the Expanded that they build', async () => {
    const own = widget('Tracked', ['String eventName'], `Expanded(child: ${FIELD})`);
    const { code, after } = await patched(own + screen("Row(children: [Tracked(eventName: 'a')])"));
    expect(code).toContain(`Expanded(child: ${named('eventName', FIELD)})`);
    expect(after.findings).toEqual([]);
  });

  it('are not wrapped around a child that may be an Expanded', async () => {
    const own = widget('Tracked', ['String eventName', 'Widget child'], 'child');
    const use = (child: string) => IMPORT + own + screen(`Row(children: [Tracked(eventName: 'a', child: ${child})])`);
    expect((await auditApp(appOf(use('Expanded()')))).findings).toMatchObject([{ skipped: 'not-a-box' }]);
    expect((await auditApp(appOf(use(FIELD)))).patch).toContain('identifier: eventName');
  });
});

it.each<[string, string, boolean?]>([
  [`ListView.builder(itemBuilder: (c, index) => ${PAY})`, "'cart_pay_button_$index'"],
  [`Row(children: List.generate(3, (n) => ${PAY}))`, "'cart_pay_button_$n'"],
  [
    `Row(children: [for (var r = 0; r < 2; r++) for (final (c, x) in all.indexed) ${PAY}])`,
    "'cart_pay_button_${r}_$c'",
  ],
  [`Row(children: all.asMap().entries.map((e) => ${PAY}).toList())`, "'cart_pay_button_${e.key}'"],
  [`Row(children: ['a', 'b'].map((s) => TextButton(onPressed: () => pick(s))).toList())`, "'cart_pick_button_$s'"],
  [`Row(children: [for (final (i, w) in [Center(child: ${PAY})].indexed) w])`, "'cart_pay_button'", false],
  [`ListView.builder(itemBuilder: (_, _) => ${PAY})`, "'cart_pay_button'"],
  [
    `Row(children: all.map((t) => TextButton(onPressed: t == null ? null : () => pick(t.id))).toList())`,
    "'cart_text_button'",
  ],
])('tells the rounds of %s apart where it can', async (body, proposed, isShared = !proposed.includes('$')) => {
  const { findings } = await auditApp(appOf(IMPORT + screen(body)));
  expect(findings).toMatchObject([{ proposed, isShared }]);
});

it('counts a control in a loop once', async () => {
  const loop = `for (final b in ['a', 'b', 'c'])`;
  const { controls } = await auditApp(
    appOf(screen(`Row(children: [${loop} ${named("'bed_$b'", PAY)}, ${loop} ${PAY}])`)),
  );
  expect(controls).toEqual({ total: 2, withIdentifier: 1 });
});

describe('files', () => {
  it.each([
    ["import 'package:flutter/material.dart' as m;\n", 'm.TextField()', 'm.Semantics('],
    [
      "import 'package:flutter/material.dart' show TextField;\n",
      FIELD,
      "import 'package:flutter/widgets.dart' show Semantics; import",
    ],
    ["import 'ui.dart';\n", FIELD, "import 'ui.dart'; Widget w() => Semantics("],
  ])('spell Semantics as %s allows', async (imports, control, expected) => {
    const { code } = await patched({
      'lib/a.dart': `${imports}Widget w() => ${control};`,
      'lib/ui.dart': "export 'package:flutter/material.dart';",
    });
    expect(code).toContain(expected);
  });

  it("take a part's import to its library", async () => {
    const { read, code } = await patched({
      'lib/a.dart': "library shop;\nimport 'package:flutter/material.dart' show TextField, Widget;\npart 'b.dart';\n",
      'lib/b.dart': `part of shop;\nWidget w() => ${FIELD};\n`,
    });
    expect(code).toContain("library shop; import 'package:flutter/widgets.dart' show Semantics;");
    expect(read('lib/b.dart')).toMatch(/^part of shop;\nWidget w\(\) => Semantics\(/);
  });

  it.each([[['git', 'apply', '--whitespace=nowarn']], [['patch', '-p1']]])(
    'keep their mark, line ends and names under %j',
    async (command) => {
      const source = `\uFEFF${IMPORT}// é 😀\n${screen(PAY).trim()}`.replaceAll('\n', '\r\n');
      const name = 'lib/my café/a b.dart';
      const { read, after } = await patchApp(appOf({ [name]: source }), command);
      expect(after.controls).toEqual({ total: 1, withIdentifier: 1 });
      expect(read(name)).toMatch(/^\uFEFF(?:.*\r\n)+\}$/u);
      expect(flat(read(name))).toContain(PAID);
    },
  );
});
