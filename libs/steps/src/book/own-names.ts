import type { ControlSettings } from '@maestrosmith/contracts';
import { captionKey, contentWords, toWords } from '@maestrosmith/language';
import type { Move, Passage, StepPlan, Target } from '../plan.ts';

type Names = NonNullable<ControlSettings['names']>;

const keyOf = (name: string): string => contentWords(name).join(' ') || captionKey(name);

/** A project's own words for controls. They are put into a plan, so that no value or verb of a step is taken for one. */
export class OwnNames {
  private readonly names: Names;
  private readonly byKey: Map<string, Names[string]>;

  constructor(names: Names = {}) {
    this.names = names;
    this.byKey = new Map(Object.entries(names).map(([said, meant]) => [keyOf(said), meant]));
  }

  /** The entries whose words a text has. */
  usedIn(text: string): Names {
    if (this.byKey.size === 0) return {};
    const words = new Set(toWords(text));
    const isUsed = (said: string): boolean =>
      toWords(said).length > 0 ? contentWords(said).every((word) => words.has(word)) : text.includes(said);
    return Object.fromEntries(Object.entries(this.names).filter(([said]) => isUsed(said)));
  }

  apply(plan: StepPlan): StepPlan {
    if (this.byKey.size === 0) return plan;
    // Readings share what follows them.
    const done = new Map<Passage, Passage>();
    const inPassage = (passage: Passage): Passage => {
      const renamed = done.get(passage) ?? {
        ...passage,
        readings: passage.readings.map(({ text, moves, rest }) => ({
          text,
          moves: moves.map((move) => this.inMove(move)),
          rest: rest && inPassage(rest),
        })),
      };
      done.set(passage, renamed);
      return renamed;
    };
    return { ...plan, action: plan.action.map(inPassage), expected: plan.expected.map(inPassage) };
  }

  private inMove<Each extends Move>(move: Each): Each {
    if (move.kind === 'check') return { ...move, claim: this.inFields(move.claim, true) };
    const renamed = this.inFields(move, false);
    return move.kind === 'if' ? { ...renamed, actions: move.actions.map((action) => this.inMove(action)) } : renamed;
  }

  private inFields<Holder extends object>(holder: Holder, isClaim: boolean): Holder {
    const targets = Object.entries(holder).flatMap(([key, value]) =>
      ['target', 'field', 'from', 'option', 'to', 'shown'].includes(key) && value
        ? [[key, this.inTarget(value as Target, isClaim)] as const]
        : [],
    );
    return { ...holder, ...Object.fromEntries(targets) };
  }

  private inTarget(target: Target, isClaim: boolean): Target {
    const { name = '', noun, kind, quoted, place: given } = target;
    const place = given && 'anchor' in given ? { ...given, anchor: this.inTarget(given.anchor, true) } : given;
    // What a claim quotes is the very text that has to show, and a model may have chosen the element already.
    const isSettled =
      (isClaim && quoted && !kind) || target.typed || target.id !== undefined || target.element !== undefined;
    const withNoun = noun === undefined ? undefined : this.byKey.get(keyOf(`${name} ${noun}`));
    const meant = isSettled ? undefined : (withNoun ?? this.byKey.get(keyOf(name)));
    if (meant === undefined) return { ...target, place };
    const rest = { ...target, place, noun: undefined, kind: withNoun === undefined ? kind : undefined };
    return typeof meant === 'string' ? { ...rest, name: meant, quoted: true } : { ...rest, id: meant.id };
  }
}
