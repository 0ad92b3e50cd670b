// Which readings ask only to be on a screen, and leave open how to get there. An order to tap never does.
import { looksLikeLabel, type Passage, type Reading, type Target } from '@maestrosmith/steps';
import type { CaseState } from '../case-state.ts';
import { FIT } from '../ground/names.ts';
import type { Rated } from '../readings.ts';
import { isGap, type Scene } from '../scene.ts';

export interface Errand {
  /** Of the screen. */
  name: string;
  target: Target;
  /** It is a precondition, which says where the user is. In a step, such words are a claim. */
  isSetUp: boolean;
}

function errandOf({ moves: [move] }: Reading, { isSettingUp }: CaseState): Errand | undefined {
  const claim = move?.kind === 'check' && isSettingUp ? move.claim : undefined;
  const target: Target | undefined =
    move?.kind === 'goTo'
      ? move.target
      : claim?.kind === 'screen' && !claim.stays && !claim.guessed
        ? { name: claim.name, quoted: claim.quoted }
        : undefined;
  const isPartOfName = target?.kind === undefined && (target?.noun ?? target?.aside) !== undefined;
  return !target?.name || isPartOfName ? undefined : { name: target.name, target, isSetUp: claim !== undefined };
}

/** A kind or a place says which control is to be there. */
function leavesWayOpen({ name, target: { kind, place, ordinal, quoted } }: Errand): boolean {
  return (kind ?? place ?? ordinal) === undefined && (quoted === true || looksLikeLabel(name));
}

/** Takes a route where the passage asks for one, and gives what is then left of the reading. */
export async function viaRoute(
  passage: Passage,
  chosen: Rated | undefined,
  scene: Scene,
  state: CaseState,
): Promise<Rated | undefined> {
  if (!chosen) return undefined;
  const readings = 'fit' in chosen.rating ? [chosen.reading] : passage.readings;
  // In "Go to Settings and tap Save", the screen is not called "Settings and tap Save".
  const [first] = readings
    .flatMap((reading) => {
      const errand = errandOf(reading, state);
      return errand ? { reading, errand } : [];
    })
    .toSorted((a, b) => a.errand.name.length - b.errand.name.length);
  const outcome = first && leavesWayOpen(first.errand) && (await scene.route(first.errand));
  if (!first || !outcome) return chosen;
  if (isGap(outcome)) {
    const before = isGap(chosen.rating) ? `${chosen.rating.reason} ` : '';
    return { ...chosen, rating: { reason: before + outcome.reason, searched: true } };
  }
  const { reading } = first;
  return {
    reading: { ...reading, moves: reading.moves.slice(1) },
    rating: { outcome: 'asserted', fit: FIT.identical },
  };
}
