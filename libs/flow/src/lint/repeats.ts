import { controlSafety } from '@maestrosmith/language';
import { type Catalog, literalOf } from '@maestrosmith/registry';
import type { Finding } from '../findings.ts';
import type { Flow } from '../model.ts';

/** `retryTapIfNoChange: true` on a control that looks as if a second tap would act twice. */
export function* checkRepeats({ allCommands }: Flow, catalog: Catalog | undefined): Generator<Finding> {
  for (const { name, args } of allCommands) {
    const field = name === 'tapOn' ? args.get('retryTapIfNoChange') : undefined;
    if (field?.value !== true) continue;
    const [id, text] = ['id', 'text']
      .map((key) => args.text(key))
      .map((pattern) => pattern && (literalOf(pattern) ?? pattern));
    const widgets = (id ? catalog?.withId(id) : text ? catalog?.withCaption(text) : undefined) ?? [];
    const safety = controlSafety({
      kinds: [args.has('checked') ? 'toggle' : '', ...widgets.map(({ kind }) => kind ?? '')],
      names: [id, text, ...widgets.map(({ label }) => label)].flatMap((each) => each || []),
    });
    const message =
      'This control looks as if a second tap would act twice: pay again, or toggle back. A slow app looks like a lost tap, so remove retryTapIfNoChange.';
    if (safety === 'unsafe') yield { rule: 'unsafe-retry', at: field.key ?? field.node, message };
  }
}
