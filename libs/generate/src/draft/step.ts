// The pipeline's reading and grounding of one step or one target, for editing by instruction.
import type { PlainCommand } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { readPassages, readTargets } from '@maestrosmith/steps';
import { CaseState } from '../case-state.ts';
import { follow } from '../follow.ts';
import { bestOf, FIT } from '../ground/names.ts';
import { type Gap, isGap, Stuck, type Use } from '../scene.ts';
import { DraftScene } from './scene.ts';
import { type Drafted, findDrafted } from './targets.ts';

/** `context` has the words that the flow already uses, such as its ids. */
export interface DraftContext {
  catalog?: Catalog;
  context: string;
}

export async function draftStep(
  text: string,
  { catalog, context }: DraftContext,
): Promise<{ commands: PlainCommand[]; warnings: string[] } | Gap> {
  const state = new CaseState(context, []);
  state.fresh = false;
  state.beginTask(text, []);
  const scene = new DraftScene(state, '', catalog);
  // An instruction may add typing after a tap that the flow already has.
  scene.assumeFocus();
  try {
    for (const passage of readPassages(text, 'action')) {
      const [open] = (await follow(passage, true, scene, state, [])).filter((finding) => finding.verdict !== 'proved');
      if (open) return { reason: open.reason };
    }
  } catch (error) {
    if (error instanceof Stuck) return { reason: error.message };
    throw error;
  }
  return { commands: state.commands, warnings: state.warnings };
}

/** The element that a phrase names. `isSure`: a widget of the registry has just that name. */
export function draftTarget(
  text: string,
  use: Use,
  { catalog, context }: DraftContext,
): (Drafted & { isSure: boolean }) | Gap {
  const where = { catalog, state: new CaseState(context, []) };
  const found = readTargets(text).map((target) => findDrafted(target, use, where));
  const [best] = bestOf(found, (each) => (isGap(each) || each.guard ? Infinity : each.fit)).best;
  if (best && !isGap(best)) return { ...best, isSure: best.profile !== undefined && best.fit < FIT.part };
  return found.find(isGap) ?? { reason: `"${text}" names no one element. Give its label in quotes, or its id.` };
}
