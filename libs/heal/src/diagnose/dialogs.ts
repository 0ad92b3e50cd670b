import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { asksForDecision, type DialogAnswer, dialogAnswerOf } from '@maestrosmith/language';
import { ancestorsOf, captionOf, controlOf, isControl, subtreeOf } from '@maestrosmith/runtime';
import { popupOf } from '@maestrosmith/screen';
import type { FailedRun, Openings } from './finding.ts';
import { wasExpected } from './symptoms.ts';

/** Ways to turn a dialog down, the plainest first. */
const DECLINING: DialogAnswer[] = ['postpone', 'close', 'reject'];
const LAYER_ID = /dialog|modal|popup|overlay|sheet|banner|consent|cookie|interstitial|parentPanel/i;

export interface Dialog {
  nodes: ScreenNode[];
  title?: ScreenNode;
}

function controlLabel(screen: Screen, node: ScreenNode): string {
  const caption = [node, ...subtreeOf(screen, node)]
    .flatMap((each) => [each.label, each.text])
    .find((text) => text?.trim());
  return (caption ?? node.id?.replace(/.*[_./-](?=close|dismiss)|[_-]?(?:btn|button)$/gi, '') ?? '')
    .toLowerCase()
    .replace(/[\s.!]+$/, '')
    .trim();
}

function rootOf({ failure: { screen, kind, nearest } }: FailedRun): ScreenNode | undefined {
  if (!screen) return undefined;
  const marked = popupOf(screen);
  if (marked) return marked;
  // A dialog with no role is recognised by its dismiss control, which is not covered itself.
  const isCovered = kind === 'not_tappable' && nearest[0]?.reason.includes('covered');
  const hasScrim = screen.nodes.some(
    ({ label, id }) => /^(?:scrim|dismiss)$/i.test(label ?? '') || /permissioncontroller|alertTitle/.test(id ?? ''),
  );
  if (hasScrim) return screen.nodes[0];
  const way = screen.nodes.findLast(
    (node) =>
      isControl(node) && node.coveredBy === undefined && dialogAnswerOf(controlLabel(screen, node)) !== undefined,
  );
  if (!way) return undefined;
  const around = ancestorsOf(screen, way);
  const clear = around.findLast((node) => subtreeOf(screen, node).every(({ coveredBy }) => coveredBy === undefined));
  return isCovered ? (clear ?? way) : around.findLast(({ id }) => LAYER_ID.test(id ?? '') && !/banner/i.test(id ?? ''));
}

/** The dialog that lies over the screen, unless the flow has checked something in it and so expects it. */
export function unexpectedDialog(run: FailedRun): Dialog | undefined {
  const { screen } = run.failure;
  const root = rootOf(run);
  if (!screen || !root) return undefined;
  const nodes = subtreeOf(screen, root);
  const texts = nodes.filter(
    (node) =>
      captionOf(node) &&
      !isControl(controlOf(screen, node)) &&
      !node.tappable &&
      !/^(?:alert|dialog)$/i.test(captionOf(node) ?? ''),
  );
  if (texts.some((node) => wasExpected(run, node))) return undefined;
  return { nodes, title: texts.find(({ role }) => role === 'heading') ?? texts.find(({ text }) => text) ?? texts[0] };
}

/** How to close a dialog without agreeing to anything. One that asks for a decision has no such way. */
export function waysToDismiss(screen: Screen, { nodes, title }: Dialog): NonNullable<Openings['dialog']> {
  const controls = nodes.filter((node) => isControl(node) && node.role !== 'toggle' && node.enabled !== false);
  const said = nodes.flatMap((node) => captionOf(node) ?? []);
  if (said.some(asksForDecision)) return { title, dismissers: [] };
  const named = (answer: DialogAnswer): ScreenNode[] =>
    controls.filter((node) => dialogAnswerOf(controlLabel(screen, node)) === answer);
  const buttons = controls.filter(({ role }) => role !== 'link');
  const aboutCookies = said.some((text) => /cookie/i.test(text));
  const dismissers = [
    ...DECLINING.flatMap(named),
    // "OK" only dismisses when it is the one button. Beside another, it agrees to something.
    ...(buttons.length === 1 ? named('acknowledge') : []),
    ...(aboutCookies ? (['decline', 'accept', 'acknowledge'] as const).flatMap(named) : []),
  ];
  return { title, dismissers: [...new Set(dismissers)] };
}
