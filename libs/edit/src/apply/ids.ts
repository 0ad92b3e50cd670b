// Edits that take selectors from the registry.
import type { Command, SelectorUse } from '@maestrosmith/flow';
import { byWidget, draftTarget, idsIn } from '@maestrosmith/generate';
import { captionKey } from '@maestrosmith/language';
import { type Catalog, literalOf, type Widget } from '@maestrosmith/registry';
import type { Change, Draft } from '../draft.ts';
import { fillingOf, isTap, plain, selectorsOf } from '../flow-index.ts';
import { findCommands } from '../ground/commands.ts';
import { isStale, successorOf } from '../ground/ids.ts';
import type { Phrase } from '../read/plan.ts';
import { refuse } from '../refusal.ts';
import { retargeting } from './changes.ts';

function catalogOf({ catalog }: Draft): Catalog {
  return catalog ?? refuse('There is no registry to take ids from. Sync or pass one.');
}

/** Turns text selectors into ids, where exactly one widget fits. */
export function idsForTexts(draft: Draft, commands: Command[]): Change[] {
  const context = draft.draftContext();
  const known = new Map<string, Widget | undefined>();
  const widgetFor = (text: string, use: 'type' | 'tap'): Widget | undefined => {
    const key = `${use} ${text}`;
    if (known.has(key)) return known.get(key);
    const found = draftTarget(`“${text}”`, use, context);
    return known.set(key, 'isSure' in found && found.isSure ? found.profile?.widget : undefined).get(key);
  };
  const changeOf = (use: SelectorUse): Change[] => {
    const { selector, command } = use;
    const pattern = selector.has('id') ? undefined : selector.text('text');
    if (pattern === undefined) return [];
    // An index counts among the elements with that text, and a pattern may match several.
    const text = selector.has('index') ? undefined : literalOf(pattern);
    const widget = text === undefined ? undefined : widgetFor(text, fillingOf(draft.flow, command) ? 'type' : 'tap');
    // Only a tap may go by a widget's name. Elsewhere the text is what is checked, so it must be the widget's own label.
    if (widget && !widget.pattern && (isTap(command) || captionKey(widget.label ?? '') === captionKey(text ?? '')))
      return [retargeting(draft, use, byWidget(widget), `uses the id ${widget.eventName}`)];
    draft.warnings.push(`No single widget fits the text "${text ?? pattern}", so it stays.`);
    return [];
  };
  return commands.flatMap((command) => selectorsOf(draft.flow, command)).flatMap(changeOf);
}

export function useIds(draft: Draft, what: Phrase): void {
  catalogOf(draft);
  const changes = idsForTexts(draft, what.length > 0 ? findCommands(draft, what, isTap) : draft.flow.allCommands);
  if (changes.length === 0) refuse('No text selector there fits exactly one widget of the registry.');
  draft.apply(changes);
}

/** Follows renames in the registry. An id with no plain successor stays, and the linter goes on warning of it. */
export function syncIds(draft: Draft, ids = idsIn(draft.flow)): void {
  const catalog = catalogOf(draft);
  const stale = [...new Set(ids)].filter((id) => isStale(id, catalog));
  if (stale.length === 0) refuse("Every id is in the registry. Pass the run's error message, or say what to change.");
  const successors = new Map(stale.map((id) => [id, successorOf(plain(id), catalog)]));
  const changes = draft.flow.selectors.flatMap((use) => {
    const id = use.selector.text('id') ?? '';
    const widget = successors.get(id);
    const target = widget && { ...byWidget(widget), text: use.selector.text('text') };
    return target
      ? retargeting(draft, use, target, `the registry has no "${plain(id)}", and has ${widget.eventName}`)
      : [];
  });
  if (changes.length === 0)
    refuse(
      `The registry has no id "${plain(stale[0] ?? '')}" and none that is plainly its new name. Say which widget to use.`,
    );
  draft.apply(changes);
}
