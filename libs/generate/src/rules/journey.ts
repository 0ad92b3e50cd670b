import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { screenWords } from '@maestrosmith/language';
import { contentWords, type Role } from '@maestrosmith/language';
import type { Catalog, Profile } from '@maestrosmith/registry';
import { type Evidence, findEvidence } from './checks.ts';
import type { Expectation } from './grammar/expectation.ts';
import type { Target } from './grammar/target.ts';
import { bestOf, type Found, rankTarget, type Resolution, resolveTarget } from './targets.ts';
import type { Whereabouts } from './whereabouts.ts';

/** Commands, or the reason why there are none. */
export type Outcome = PlainCommand[] | { reason: string };

/** How many of the latest screens' words stay in mind. */
const MAX_CONTEXT_WORDS = 60;

/** All the commands, or the first reason. */
export function joinOutcomes(outcomes: Outcome[]): Outcome {
  return (
    outcomes.find((outcome) => !Array.isArray(outcome)) ??
    outcomes.flatMap((outcome) => (Array.isArray(outcome) ? outcome : []))
  );
}

export function keyOf(found: Found | undefined): string {
  return JSON.stringify(found?.selector ?? {}).toLowerCase();
}

/** A test's way through the app so far: the screen that it is on, and what it last touched. */
export class Journey {
  readonly where: Whereabouts;
  lastTapped: Found | undefined;
  /** What "it" stands for. */
  lastNamed: Target | undefined;
  /** Of the step in hand. */
  warnings: string[] = [];

  constructor(catalog: Catalog | undefined, title: string) {
    this.where = { catalog, context: contentWords(title).slice(0, MAX_CONTEXT_WORDS), called: new Map() };
  }

  evidenceFor(expectation: Expectation): Evidence | undefined {
    const evidence = findEvidence(expectation, this.where);
    if (evidence?.screen) this.moveTo(evidence.screen);
    this.warnings.push(...(evidence?.warnings ?? []));
    return evidence;
  }

  /** Lets a later "it" stand for what an expectation names. */
  mention(expectation: Expectation): void {
    if (expectation.kind === 'element') this.lastNamed = expectation.target;
    else if (expectation.kind === 'text') this.lastNamed = { label: expectation.text, quoted: true, alternatives: [] };
  }

  moveTo(screen: string[]): void {
    const { catalog, context } = this.where;
    this.where.screen = catalog?.words.screenWithin(screen) ?? screen;
    this.where.context = [...new Set([...context, ...screen])].slice(-MAX_CONTEXT_WORDS);
  }

  use(resolution: Resolution, build: (selector: PlainMap) => PlainCommand[]): Outcome {
    if ('reason' in resolution) return resolution;
    this.warnings.push(...resolution.warnings);
    if (resolution.profile) this.moveTo(resolution.profile.screenWords);
    return build(resolution.selector);
  }

  tap(resolution: Resolution, gesture = 'tapOn'): Outcome {
    this.lastTapped = 'reason' in resolution ? undefined : resolution;
    this.where.last = { profile: this.lastTapped?.profile, typed: false };
    return this.use(resolution, (selector) => [{ [gesture]: selector }]);
  }

  /** Taps a control. One that bears another screen's name is taken to lead there. */
  press(resolution: Resolution, label: string, gesture?: string): Outcome {
    const outcome = this.tap(resolution, gesture);
    const role = this.lastTapped?.profile?.role;
    const next = this.where.catalog?.words.screenWithin(screenWords(label));
    if (next && role !== 'field' && role !== 'toggle') this.moveTo(next);
    return outcome;
  }

  profileOf(target: Target): Profile | undefined {
    const [only, tied] = bestOf(rankTarget(target, this.where));
    return tied || only?.unexplained.length ? undefined : only?.profile;
  }

  hasRole(target: Target, role: Role): boolean {
    const profile = this.profileOf({ ...target, role });
    return profile !== undefined && (profile.role ?? 'field') === role;
  }

  /** "Scroll to Logout and tap it". */
  resolve(target: Target): Resolution {
    const meant = /^it$/i.test(target.label) && !target.quoted ? (this.lastNamed ?? target) : target;
    this.lastNamed = meant;
    const found = resolveTarget(meant, this.where);
    if ('selector' in found && found.profile)
      this.where.called?.set(found.profile.widget.eventName, contentWords(meant.label).join());
    return found;
  }

  isLastTapped(resolution: Resolution): boolean {
    return 'selector' in resolution && keyOf(resolution) === keyOf(this.lastTapped);
  }
}
