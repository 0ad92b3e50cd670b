import type { Coverage } from '@maestrosmith/contracts';
import type { Registry, Widget } from '@maestrosmith/registry';
import { Suite, type SuiteFiles, type Use } from './suite.ts';
import { UNKNOWN } from './variables.ts';
import { asPattern, WidgetFinder } from './widget-finder.ts';

function touchedBy(finder: WidgetFinder, { site, value: { text } }: Use): Widget[] {
  const open = text.includes(UNKNOWN);
  if (site.key === 'text') {
    const widgets = open || site.id ? [] : finder.byText(text);
    // An "OK" that many widgets share says nothing of which one is tapped.
    return widgets.every(({ eventName }) => eventName === widgets[0]?.eventName) ? widgets : [];
  }
  const widgets = finder.byId(asPattern(text)) ?? [];
  if (open) return widgets.filter(({ pattern }) => pattern !== undefined);
  // `card_add` is not one of the `card_${index}` beside it.
  const exact = widgets.filter(({ pattern }) => pattern === undefined);
  return exact.length > 0 && !/[*+[|]/.test(text) ? exact : widgets;
}

/** The widgets and screens that no selector of any flow names. */
export async function coverageOf(registry: Pick<Registry, 'widgets'>, given: SuiteFiles): Promise<Coverage> {
  const finder = new WidgetFinder(registry.widgets);
  const suite = new Suite(given);
  const touched = new Set<Widget>();
  const seen = new Set<string>();
  let flowCount = 0;
  for await (const { uses } of suite.walks()) {
    flowCount++;
    for (const use of uses) {
      const key = `${use.site.key} ${!use.site.id} ${use.value.text}`;
      if (!seen.has(key)) for (const widget of touchedBy(finder, use)) touched.add(widget);
      seen.add(key);
    }
  }
  const byName = new Map<string, Coverage['screens'][number]>();
  for (const widget of finder.widgets) {
    const screen = widget.screen || widget.file;
    const counts = byName.get(screen) ?? { screen, widgetCount: 0, touchedCount: 0 };
    counts.widgetCount++;
    if (touched.has(widget)) counts.touchedCount++;
    byName.set(screen, counts);
  }
  const screens = [...byName.values()];
  return {
    flowCount,
    widgetCount: finder.widgets.length,
    touchedCount: touched.size,
    untouchedWidgets: finder.widgets
      .filter((widget) => !touched.has(widget))
      .map(({ eventName, file, line, screen, label }) => ({ eventName, file, line, screen, label })),
    untouchedScreens: screens.filter(({ touchedCount }) => touchedCount === 0).map(({ screen }) => screen),
    screens,
    warnings: [...suite.warnings],
  };
}
