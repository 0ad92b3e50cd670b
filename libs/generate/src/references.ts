// What a claim leaves to its context: "it", the thing that the step looks at, "the task" that was typed.
import { toWords, wordSet } from '@maestrosmith/language';
import type { Claim, Target } from '@maestrosmith/steps';
import type { CaseState, Entry } from './case-state.ts';
import { isQuantity } from './prove/amounts.ts';
import { type Gap, isGap } from './scene.ts';

/** Any list has these, and any form those. */
const ANY_ITEM = wordSet('item entry record');
const ANY_WARE = wordSet('item product');
const ANY_INPUT = wordSet('value text detail data information');

/** Only the controls that the case has worked can say what sort of thing it has typed. */
function entriesCalled(noun: string, isPlural: boolean, { entries, worked, things }: CaseState): Entry[] {
  const readable = entries.filter(({ text, field }) => text?.includes('${') === false && !field.element?.node.secure);
  const lastForm = readable.filter(({ form }) => form === readable.at(-1)?.form);
  if (ANY_INPUT.has(noun)) return isPlural ? lastForm : lastForm.slice(-1);
  const [first] = lastForm;
  const isItem = worked.has(noun) || ANY_ITEM.has(noun) || things.some(({ sort }) => sort === noun);
  const ofField = readable.filter(({ field, called }) => toWords(`${field.label} ${called}`).includes(noun));
  // An item goes by what its form asks for first.
  const items = isItem ? readable.filter(({ field }) => field.label === first?.field.label) : [];
  const meant =
    items.length > 0 && ofField.every((entry) => entry.field.label !== lastForm.at(-1)?.field.label) ? items : ofField;
  return isPlural ? meant : meant.slice(-1);
}

/** The texts that a target with `typed` stands for. */
export function typedTargets({ noun = 'item', every, ...target }: Target, state: CaseState): Target[] | Gap {
  const word = toWords(noun).at(-1) ?? '';
  const isPlural = every !== undefined || (ANY_INPUT.has(word) && word !== 'text' && noun !== 'value');
  const typed = entriesCalled(word, isPlural, state).map(({ text }) => text);
  const picked = ANY_WARE.has(word) ? [...state.picked].slice(isPlural ? 0 : -1) : [];
  const names = picked.length > 0 ? picked : typed;
  if (names.length === 0 || names.length !== (every?.count ?? names.length))
    return { reason: `It is not clear which ${noun} is meant. Quote its text.`, unlikely: true };
  return names.map((name) => ({ ...target, typed: undefined, name, quoted: true }));
}

function targetsOf(claim: Claim & { target: Target }, state: CaseState): Target[] | Gap {
  const { target } = claim;
  const { subject, mentioned, row } = state;
  const isRemoved = claim.kind === 'absent' && claim.removed;
  if ((target.typed || target.pronoun) && !target.every && isRemoved && row !== undefined)
    return [{ name: row, quoted: true, place: target.place }];
  const isInList = target.place?.relation === 'area' && target.place.area === 'list';
  if (target.typed || (target.pronoun && isInList && !subject && !mentioned))
    return typedTargets({ ...target, pronoun: undefined }, state);
  if (target.pronoun)
    return [{ ...((state.isSubjectShown && subject) || (mentioned ?? subject ?? target)), place: target.place }];
  return [target];
}

/** The claims that one stands for, with all that it leaves unsaid put in. */
export function inContext(claim: Claim, state: CaseState): Claim[] | Gap {
  const { subject } = state;
  if (claim.kind === 'only') {
    const each = claim.targets.map((target) => (target.typed ? typedTargets(target, state) : [target]));
    return each.find(isGap) ?? [{ ...claim, targets: each.flatMap((found) => (isGap(found) ? [] : found)) }];
  }
  if (!('target' in claim)) {
    if (!subject || claim.kind === 'nothing' || !state.isSubjectShown || subject.name === undefined) return [claim];
    if (claim.kind === 'error' || claim.kind === 'noError') return [{ ...claim, field: claim.field ?? subject }];
    return { reason: 'It is not clear what this says of the thing that the step looks at.' };
  }
  // "It has a Name field", where the step looks at the form.
  const { place: own } = claim.target;
  if (state.looksAtScreen && own?.relation === 'within' && own.anchor.pronoun)
    return inContext({ ...claim, target: { ...claim.target, place: undefined } }, state);
  if (state.looksAtScreen && claim.kind === 'value' && claim.target.pronoun)
    return { reason: 'A screen has no one value.', unlikely: true };
  const targets = targetsOf(claim, state);
  if (isGap(targets)) return targets;
  return targets.map((target): Claim => {
    if (claim.target.pronoun && target.place) return { ...claim, target };
    if (subject && !state.isSubjectShown && !claim.target.pronoun) {
      const { name = '', quoted, place } = target;
      if (claim.kind === 'shows' && isQuantity(name) && !place)
        return { ...claim, kind: 'value', target: subject, value: name, quoted };
      return { ...claim, target: { ...target, place: place ?? subject.place } };
    }
    const isOfSubject = target.name === undefined ? target.kind === subject?.kind : target.name === subject?.name;
    if (!subject || target.place) return { ...claim, target };
    if (isOfSubject || claim.target.pronoun) return { ...claim, target: { ...subject, ...target } };
    const isArea = subject.name === undefined && subject.kind === undefined;
    return {
      ...claim,
      target: { ...target, place: isArea ? subject.place : { relation: 'within', anchor: subject, implied: true } },
    };
  });
}

/** Notes what "it" means after a claim. After "Tea costs $4" that is the tea. */
export function mention(claim: Claim, state: CaseState): void {
  if (!('target' in claim) || claim.target.pronoun) return;
  const { target } = claim;
  const { name = '', place } = target;
  const meant = place?.relation === 'within' && isQuantity(name) ? place.anchor : { ...target, place: undefined };
  if (!meant.pronoun && !(meant.place && 'anchor' in meant.place && meant.place.anchor.pronoun))
    state.mentioned = meant;
}
