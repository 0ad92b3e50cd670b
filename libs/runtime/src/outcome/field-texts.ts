// What an assertion does about fields whose text a capture does not know.
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { StepFailure } from '../failure.ts';
import { nameOfNode, subtreeOf } from '../screen-tree.ts';
import { describeSelector, type Selector } from '../selectors/selector.ts';
import type { Looks } from './looks.ts';
import { lookFor } from './target.ts';

/** The fields whose true text could turn a selector's verdict on this screen. */
export async function fieldsInDoubt({ parts }: Looks, screen: Screen, selector: Selector): Promise<ScreenNode[]> {
  const { matcher, watcher } = parts;
  const { text, id } = selector;
  const isUnknown = (node: ScreenNode): boolean => node.textUnknown === true && !node.secure;
  if (text === undefined || !screen.nodes.some(isUnknown)) return [];
  const matches = matcher.find(screen, selector);
  const mayBeStale = (node: ScreenNode): boolean =>
    isUnknown(node) && matcher.textMatches(node, text).every((attribute) => attribute === 'text');
  if (matches.length > 0) return matches.every(mayBeStale) ? matches : [];
  const scope =
    id === undefined ? screen.nodes : matcher.find(screen, { id }).flatMap((node) => subtreeOf(screen, node));
  const fields = scope.filter(isUnknown);
  const [field] = fields;
  const laidOut = field && (await watcher.laidOutTexts());
  if (!laidOut) return fields;
  const nodes = laidOut.map((each) => ({ parent: -1, box: field.box, text: each }));
  return matcher.find({ ...screen, nodes }, { text }).length > 0 ? fields : [];
}

/** A capture with the texts of its fields, as far as they take focus. */
export function readFields(looks: Looks, selector: Selector): Promise<Screen> {
  return looks.take('asserting', 'now', { ...lookFor(selector), fieldTexts: true });
}

export function unknownTextFailure(field: ScreenNode, selector: Selector): StepFailure {
  return new StepFailure(
    'assertion',
    `It cannot be known whether ${describeSelector(selector)} shows: the field ${nameOfNode({ ...field, text: undefined })} may hold it, and takes no focus. A WebAssembly build of Flutter tells a field's text only when it has focus. Select by id, or test a JavaScript build.`,
  );
}
