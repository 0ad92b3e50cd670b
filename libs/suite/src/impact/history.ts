import type { Registry } from '@maestrosmith/registry';
import { type Change, type Loss, RegistryChange, traitsOf } from './change.ts';
import { WidgetFinder } from './widget-finder.ts';

type Version = Pick<Registry, 'widgets'>;

function doubtAbout(selector: string, current: WidgetFinder): Loss | undefined {
  if (current.byId(selector)?.length !== 0) return undefined;
  // The app may have an id that was never extracted.
  const reason = `no version of the registry has the id ${JSON.stringify(selector)}`;
  return { ids: [], cause: 'removed', doubtful: true, reason };
}

/**
 * From every other version to the current one, as a flow may have been written for any of them. `others` begin with the
 * one that was current last, which best tells what became of a widget.
 */
export async function changeFromAll(others: AsyncIterable<Version>, current: Version): Promise<Change> {
  const known = new Set(current.widgets.map(traitsOf));
  const changes: RegistryChange[] = [];
  for await (const version of others) {
    // Most versions differ only in their commit, and are not compared.
    const before = known.size;
    for (const widget of version.widgets) known.add(traitsOf(widget));
    if (known.size > before) changes.push(new RegistryChange(version, current));
  }
  function first<Found>(ask: (change: Change) => Found | undefined): Found | undefined {
    for (const change of changes) {
      const found = ask(change);
      if (found !== undefined) return found;
    }
    return undefined;
  }
  const finder = new WidgetFinder(current.widgets);
  const renames = changes.flatMap((change) => change.renames);
  return {
    renames: [...new Map(renames.toReversed().map((rename) => [rename.from, rename])).values()],
    ofId: (selector) => first((change) => change.ofId(selector)) ?? doubtAbout(selector, finder),
    ofText: (selector, id) => first((change) => change.ofText(selector, id)),
    renamed: (selector, loss) => changes[0]?.renamed(selector, loss),
  };
}
