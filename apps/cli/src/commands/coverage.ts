import { readInput } from '@maestrosmith/project';
import { MAX_REGISTRY_BYTES, readRegistry } from '@maestrosmith/registry';
import { coverageOf } from '@maestrosmith/suite';
import { flowsAt } from '../flow-folder.ts';
import { asLines, count, type Outcome } from '../terminal.ts';

export async function coverage(folder: string, options: { registry: string }): Promise<Outcome> {
  const registry = readRegistry(readInput(options.registry, MAX_REGISTRY_BYTES), options.registry);
  const found = await coverageOf(registry, flowsAt(folder));
  const { flowCount, widgetCount, touchedCount, screens, untouchedScreens } = found;
  const sections = new Map(
    screens.map(({ screen, ...counts }) => [
      screen,
      [`${screen}: ${counts.touchedCount} of ${counts.widgetCount} touched`],
    ]),
  );
  for (const { eventName, file, line, screen } of found.untouchedWidgets)
    sections.get(screen || file)?.push(`  ${eventName}  ${file}${line === undefined ? '' : `:${line}`}`);
  const text = asLines([
    ...[...sections.values()].filter((lines) => lines.length > 1).flat(),
    `${count(flowCount, 'flow')}: ${touchedCount} of ${count(widgetCount, 'widget')} touched, on ${screens.length - untouchedScreens.length} of ${count(screens.length, 'screen')}.`,
  ]);
  return { ok: true, json: found, text, notes: found.warnings.map((warning) => `warning: ${warning}`) };
}
