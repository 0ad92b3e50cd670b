import { scratchFolder } from '@maestrosmith/testing/scratch';
import { extractRegistry } from '../src/index.ts';

export type Files = string | Record<string, string | Uint8Array>;

export function appOf(files: Files) {
  return scratchFolder({
    'pubspec.yaml': 'name: shop',
    ...(typeof files === 'string' ? { 'lib/a.dart': files } : files),
  });
}

export async function widgetsOf(files: Files) {
  return (await extractRegistry(appOf(files))).registry.widgets;
}

/** A stateless widget with these fields. */
export function widget(name: string, fields: string[], body: string) {
  const parameters = fields.map((field) => `this.${field.split(' ')[1]}`).join(', ');
  return `class ${name} extends StatelessWidget {
  const ${name}({super.key, ${parameters}});
${fields.map((field) => `  final ${field};\n`).join('')}  @override
  Widget build(BuildContext context) => ${body};
}\n`;
}
