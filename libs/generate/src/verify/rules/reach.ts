import type { PlainMap } from '@maestrosmith/flow';
import { escapeRegex } from '@maestrosmith/registry';
import type { Direction } from '../../rules/grammar/intent.ts';
import type { Target } from '../../rules/grammar/target.ts';
import { resolveTarget } from '../../rules/targets.ts';
import { SCROLL_MS } from '../checks/check.ts';
import type { Element } from '../screen/elements.ts';
import { findElement, type Finding, targetNamed } from '../screen/find.ts';
import { LOADING_MS, PATIENCE_MS, type Session, Stuck } from '../session.ts';

/** What an element that is not on the screen will probably look like. */
function likenessOf({ catalog }: Session, { label, role, quoted, qualifier }: Target): PlainMap {
  const listed = catalog && resolveTarget(targetNamed(label, { role, quoted }), { catalog, context: [] });
  if (listed && 'selector' in listed && listed.profile) return listed.selector;
  // Of many rows with one button, the row is what has to come into view.
  const row = /^(?:next to|beside|for|of) (?:the )?["'“‘]?(.+?)["'”’]?$/i.exec(qualifier ?? '')?.[1];
  const words = (row ?? label)
    .split(/\s+/)
    .map((word) => escapeRegex(word).replace(/(?<=\p{L}{3})[cs]e(?=s?$)/u, '[cs]e'));
  return { text: `\\W*${words.join('\\W+')}s?[^\\w\\n]*(\\n.*)?` };
}

function waysOpen({ screen }: Session): Direction[] {
  const lists = screen.nodes.filter(({ scrollable }) => scrollable);
  return (['DOWN', 'UP'] as const).filter((way) =>
    lists.some(({ scroll }) => scroll?.[way === 'UP' ? 'up' : 'down'] ?? true),
  );
}

async function lookFurther(session: Session, target: Target, towards?: Direction): Promise<Finding | undefined> {
  const element = likenessOf(session, target);
  const find = (): Finding => findElement(session.screen, target, session.catalog);
  // In short waits, as what is loading may be the list that the target has to be scrolled to in.
  for (let waited = 0; waited < LOADING_MS; waited += PATIENCE_MS) {
    if (!session.isLoading && (waited > 0 || waysOpen(session).length > 0)) break;
    await session.waitFor({ visible: element }, PATIENCE_MS);
    if ('element' in find()) return find();
  }
  for (const direction of new Set([...(towards ? [towards] : []), ...waysOpen(session)])) {
    await session.attempt([{ scrollUntilVisible: { element, direction, timeout: SCROLL_MS, optional: true } }]);
    const finding = find();
    if (!('element' in finding)) continue;
    const selector = session.selectorOf(finding.element);
    session.commands.push({ scrollUntilVisible: { element: selector, direction, timeout: SCROLL_MS } });
    return finding;
  }
  return undefined;
}

/** The element that a target names, after waiting or scrolling for it if need be. */
export async function reach(session: Session, target: Target, towards?: Direction): Promise<Element> {
  const first = findElement(session.screen, target, session.catalog);
  const finding = ('absent' in first && first.absent && (await lookFurther(session, target, towards))) || first;
  if ('reason' in finding) throw new Stuck(finding.reason);
  if (finding.doubt) session.warnings.push(finding.doubt);
  return finding.element;
}
