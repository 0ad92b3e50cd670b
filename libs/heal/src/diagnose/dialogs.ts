import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import {
  asksForConsent,
  asksForDecision,
  type DialogAnswer,
  dialogAnswerOf,
  onlyGoesOn,
  signalsAssent,
  tellsOfTrouble,
} from '@maestrosmith/language';
import { ancestorsOf, captionOf, isControl, nameOfNode, subtreeOf, toNearMatch } from '@maestrosmith/runtime';
import { elementFor, elementsOf, popupOf } from '@maestrosmith/screen';
import { type Check, describeCandidate, type FailedRun, quoted, soughtName } from './finding.ts';
import { isKnown, isOn } from './symptoms.ts';

/** Ways to turn a dialog down, the plainest first. */
const DECLINING: DialogAnswer[] = ['postpone', 'close', 'reject'];
/** The share of the height that a page's top bar starts in. */
const BAR_SHARE = 0.1;
const LAYER_ID = /dialog|modal|popup|overlay|sheet|banner|consent|cookie|interstitial|parentPanel/i;

interface Dialog {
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

/** An app's own dialog has no mark but its shape: one card that floats clear of the edges, with a way to turn it down. */
function floatingCardOn(screen: Screen): ScreenNode | undefined {
  const shown = elementsOf(screen).map(({ node }) => node);
  const floats = ({ box }: ScreenNode): boolean =>
    box.x > 0 && box.x + box.width < screen.width && box.y > BAR_SHARE * screen.height;
  const hasWayOut = shown.some((node) => isControl(node) && dialogAnswerOf(controlLabel(screen, node)) !== undefined);
  return hasWayOut && shown.every(floats) ? screen.nodes.findLast(({ role }) => role === 'dialog') : undefined;
}

function rootOf({ failure: { screen, kind, nearest }, record }: FailedRun): ScreenNode | undefined {
  if (!screen) return undefined;
  // Only a record tells such a card from a sparse page that the flow knows.
  const marked = popupOf(screen) ?? (record && floatingCardOn(screen));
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

/** The dialog that lies over the screen, unless the flow knows it. One that should have closed is the app's to close. */
export function unexpectedDialog(run: FailedRun): Dialog | undefined {
  const { screen, earlierScreen } = run.failure;
  const root = rootOf(run);
  if (!screen || !root) return undefined;
  const nodes = subtreeOf(screen, root);
  const texts = nodes.filter(
    (node) =>
      captionOf(node) &&
      ![node, ...ancestorsOf(screen, node)].some(isControl) &&
      !node.tappable &&
      !/^(?:alert|dialog)$/i.test(captionOf(node) ?? ''),
  );
  const title = texts.find(({ role }) => role === 'heading') ?? texts.find(({ text }) => text) ?? texts[0];
  const wasWorked = title && isOn(earlierScreen, title) && earlierScreen && popupOf(earlierScreen);
  const known = texts.filter((node) => isKnown(run, captionOf(node) ?? '', node.id));
  // A record has all the texts of the app, of which a new dialog may well repeat one.
  const isOld = run.record ? texts.length > 0 && known.length === texts.length : known.length > 0;
  return wasWorked || isOld ? undefined : { nodes, title };
}

/** The control that closes a dialog without agreeing to anything. One that asks for a decision has none. */
function dismisserOf(screen: Screen, { nodes }: Dialog): ScreenNode | undefined {
  const said = nodes.flatMap((node) => captionOf(node) ?? []);
  if (said.some(asksForDecision)) return undefined;
  const controls = nodes.filter((node) => isControl(node) && node.role !== 'toggle' && node.enabled !== false);
  const named = (answer: DialogAnswer): ScreenNode[] =>
    controls.filter((node) => dialogAnswerOf(controlLabel(screen, node)) === answer);
  if (said.some(asksForConsent))
    return (['reject', 'decline', 'postpone', 'close'] as const)
      .flatMap(named)
      .find((node) => !signalsAssent(controlLabel(screen, node)));
  // "OK" only dismisses when it is the one button. Beside another, it agrees to something.
  const isNotice = controls.filter(({ role }) => role !== 'link').length === 1;
  return [
    ...DECLINING.flatMap(named),
    ...(isNotice ? controls.filter((node) => onlyGoesOn(controlLabel(screen, node))) : []),
  ][0];
}

export const covered: Check = (run) => {
  const { failure } = run;
  const { screen, at } = failure;
  const cover =
    failure.kind === 'not_tappable' ? failure.nearest.find(({ reason }) => reason.includes('covered')) : undefined;
  const dialog = failure.kind === 'not_found' || cover ? unexpectedDialog(run) : undefined;
  if (!dialog || !screen || !at)
    return (
      cover && {
        cause: 'covered',
        summary: `${soughtName(failure)} ${cover.reason}.`,
        evidence: [describeCandidate(cover)],
      }
    );
  const { nodes, title } = dialog;
  const way = dismisserOf(screen, dialog);
  const said = quoted(nodes.flatMap((node) => captionOf(node) ?? []).join(' | '));
  if (tellsOfTrouble(said)) {
    const summary = `A dialog that the flow does not know brings bad news: ${said}.`;
    return { cause: 'app_bug', subject: said, summary, evidence: [failure.message] };
  }
  return {
    cause: 'covered',
    subject: title ? captionOf(title) : said,
    summary: `A dialog that the flow does not know${title ? `, ${quoted(captionOf(title))},` : ''} is in the way of ${soughtName(failure)}.${way ? '' : ' It asks for a decision, which a person has to add to the flow.'}`,
    evidence: [`The dialog says: ${said}.`, ...(way ? [`${nameOfNode(way)} closes it.`] : [])],
    elements: way ? [toNearMatch(way, 'closes the dialog')] : [],
    opening: way && {
      at,
      explanation: 'The flow closes a new dialog when it shows.',
      dialog: { screen, dismisser: elementFor(screen, way), title: title && elementFor(screen, title) },
    },
  };
};
