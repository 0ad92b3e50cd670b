import fc from 'fast-check';

/** Just enough of Flutter, with its types, for Dart's analyser to judge the random apps. */
export const FLUTTER = `
class BuildContext {}
class Key { const Key(); }
class ValueKey<T> extends Key { const ValueKey(T value); }
abstract class Widget { const Widget({this.key}); final Key? key; }
abstract class StatelessWidget extends Widget { const StatelessWidget({super.key}); Widget build(BuildContext context); }
abstract class StatefulWidget extends Widget { const StatefulWidget({super.key}); State createState(); }
abstract class State<T extends StatefulWidget> { late T widget; Widget build(BuildContext context); }
class Semantics extends Widget { Semantics({super.key, bool? container, bool? button, String? identifier, Widget? child}); }
class Text extends Widget { const Text(String text); }
class TextField extends Widget { const TextField({super.key}); }
class TextButton extends Widget { const TextButton({super.key, void Function()? onPressed, required this.child}); final Widget child; }
${['Center', 'Container', 'Expanded', 'Tooltip'].map((name) => `class ${name} extends Widget { const ${name}({Widget? child}); }`).join('\n')}
class Row extends Widget { const Row({required List<Widget> children}); }
class ListView extends Widget { const ListView.builder({required Widget Function(BuildContext, int) itemBuilder}); }
class BottomNavigationBarItem { const BottomNavigationBarItem({required Widget icon, String? label}); }
class BottomNavigationBar extends Widget { const BottomNavigationBar({required List<BottomNavigationBarItem> items}); }
`;

/** Controls of the app's own. Those named Flex build an Expanded, and so stand only in a Row. */
const PARTS = `
const wide = true;
void act() {}
Widget narrow(TextButton button) => button.child;
Widget labelled(String text) => Row(children: [Text(text), const TextField()]);
Widget flexed(String text, [int flex = 1]) => Expanded(child: TextButton(onPressed: act, child: Text(text)));
class Plain extends StatelessWidget {
  const Plain(this.text, {super.key});
  const Plain.ok() : this('OK');
  final String text;
  @override
  Widget build(BuildContext context) => TextButton(onPressed: act, child: Text(text));
}
class FlexKey extends StatefulWidget {
  const FlexKey(this.text);
  final String text;
  @override
  State<FlexKey> createState() => _FlexKeyState();
}
class _FlexKeyState extends State<FlexKey> {
  @override
  Widget build(BuildContext context) => Container(child: Expanded(child: Plain(widget.text)));
}
class Pair extends StatelessWidget {
  const Pair({super.key, this.extra});
  final Widget? extra;
  @override
  Widget build(BuildContext context) => Row(children: [const FlexKey('Less'), const Plain('More'), extra ?? const Text('')]);
}
`;

interface Code {
  text: string;
  isConstant: boolean;
}

const label = fc.constantFrom("'Pay'", "'Pay now'", "'+'", "'日本'", '"it\'s"', "'''a\n b'''");
const fixed = (text: string): Code => ({ text, isConstant: true });
const free = (text: string): Code => ({ text, isConstant: false });
const around = (inner: Code, write: (text: string) => string): Code => ({ ...inner, text: write(inner.text) });

const { tree } = fc.letrec<{ tree: Code; item: Code }>((tie) => ({
  tree: fc
    .tuple(
      fc.oneof(
        { maxDepth: 4, depthSize: 'large' },
        fc.oneof(
          label.map((text) => fixed(`TextButton(onPressed: act, child: Text(${text}))`)),
          label.map((text) => fixed(`Plain(${text}, key: ValueKey(${text}))`)),
          label.map((text) => free(`labelled(${text})`)),
          label.map((text) => free(`narrow(TextButton(child: Text(${text})))`)),
          label.map((text) =>
            fixed(`BottomNavigationBar(items: [BottomNavigationBarItem(icon: Text('i'), label: ${text})])`),
          ),
          fc.constantFrom('TextField()', 'Plain.ok()', 'Pair()', "Text('a')").map(fixed),
        ),
        fc
          .tuple(fc.constantFrom('Center', 'Container', 'Tooltip'), tie('tree'))
          .map(([name, inner]) => around(inner, (text) => `${name}(child: ${text})`)),
        tie('tree').map((inner) => around(inner, (text) => `Pair(extra: /* ) */ ${text},\n)`)),
        tie('tree').map((inner) => around(inner, (text) => `Center(child: wide ? (${text}) : TextField())`)),
        tie('tree').map(({ text }) => free(`Semantics(button: true, child: ${text})`)),
        tie('tree').map(({ text }) =>
          free(`ListView.builder(itemBuilder: (c, index) { final row = ${text}; return row; })`),
        ),
        {
          weight: 4,
          arbitrary: fc.array(tie('item'), { minLength: 1, maxLength: 4 }).map((items) => ({
            text: `Row(children: [${items.map(({ text }) => text).join(',\n')}])`,
            isConstant: items.every(({ isConstant }) => isConstant),
          })),
        },
      ),
      fc.boolean(),
    )
    .map(([code, isMarked]) => (isMarked && code.isConstant ? fixed(`const ${code.text}`) : code)),
  item: fc.oneof(
    tie('tree'),
    tie('tree').map((inner) => around(inner, (text) => `Expanded(child: ${text})`)),
    tie('tree').map((inner) => around(inner, (text) => `if (wide) ${text}`)),
    tie('tree').map(({ text }) => free(`for (var i = 0; i < 2; i++) ${text}`)),
    tie('tree').map(({ text }) => free(`...['a', 'b'].map((s) => ${text})`)),
    label.map((text) => fixed(`FlexKey(${text})`)),
    label.map((text) => free(`flexed(${text})`)),
  ),
}));

/** The one file of an app that Dart accepts. */
export const randomApp = fc.array(tree, { minLength: 1, maxLength: 3 }).map((trees) => {
  const screens = trees.map(
    ({ text }, at) =>
      `class Shop${at}Screen extends StatelessWidget {\n  @override\n  Widget build(BuildContext context) => ${text};\n}\n`,
  );
  return `import 'package:flutter/material.dart';\n${PARTS}${screens.join('')}`;
});
