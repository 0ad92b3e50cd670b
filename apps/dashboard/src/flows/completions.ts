import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { CommandReference } from '@maestrosmith/flow';
import type { Widget } from '@maestrosmith/registry';
import { call, type Query } from '../api/http.ts';
import { queries } from '../api/queries.ts';

/** Suggestions are a courtesy, so a failed read gives none. */
function known<Item>(path: string, query?: Query): Promise<Item[]> {
  const queryFn = (): Promise<Item[]> => call<Item[]>(path, { query });
  return queries.fetchQuery({ queryKey: [path, query], queryFn, staleTime: 60_000 }).catch(() => []);
}

/** Commands after a dash, and the registry's ids after `id:`. */
export function completionsFor(projectId: string): (context: CompletionContext) => Promise<CompletionResult | null> {
  return async ({ state, pos }) => {
    const line = state.doc.lineAt(pos);
    const before = line.text.slice(0, pos - line.from);
    const [, command] = /^\s*- (\w*)$/.exec(before) ?? [];
    if (command !== undefined) {
      const commands = await known<CommandReference>('/maestro/commands');
      const options = commands.map(({ name, description }) => ({ label: name, info: description }));
      return { from: pos - command.length, options, validFor: /^\w*$/ };
    }
    const [, quote, id] = /\bid: +("?)([^"']*)$/.exec(before) ?? [];
    if (id === undefined) return null;
    const widgets = await known<Widget>('/maestro/registry/widgets', { projectId });
    const options = [...new Map(widgets.map((widget) => [widget.pattern ?? widget.eventName, widget]))].map(
      ([label, widget]) => ({
        label,
        detail: widget.label ?? widget.screen,
        apply: quote ? JSON.stringify(label).slice(1, -1) : JSON.stringify(label),
      }),
    );
    return { from: pos - id.length, options, validFor: /^[\w.-]*$/ };
  };
}
