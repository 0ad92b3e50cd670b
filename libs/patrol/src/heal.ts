import {
  addUsage,
  type CallContext,
  type Diagnosis,
  type FileChange,
  type HealRecord,
  type HealResult,
  noUsage,
  type RunReport,
} from '@maestrosmith/contracts';
import { approvalOf, type Consent, consents, diffOf, writeChanges } from '@maestrosmith/heal';
import type { WritableFiles, WriteScope } from '@maestrosmith/project';
import type { PatrolAccess } from './access.ts';
import type { PatrolAdvisor, PatrolEngine } from './advisor.ts';
import { bugReportOf } from './bug-report.ts';
import { investigate, type Investigation, runToItsEnd } from './diagnose.ts';
import { concernsDrift, type EditableSources, findEditableSources } from './edits.ts';
import { propose, proposeByRules } from './propose.ts';
import { lostBetween, RegressionCheck } from './regressions.ts';
import type { Drift } from './successors.ts';

/** Rule 3 of docs/heal.md. */
const MAX_ATTEMPTS = 2;

/** All that is needed to try a fix later. */
export interface UntriedFix extends Pick<HealResult, 'changes' | 'explanation' | 'attempts'> {
  diagnosis: Diagnosis;
  drifts: Drift[];
}

/** A trial needs the file on disk, so a fix with no consent is recorded untried. */
export type RecordedHeal = HealRecord & { untried?: UntriedFix };

export interface PatrolHealing {
  /** Its file, relative to the project. */
  test: string;
  access: PatrolAccess;
  engine: PatrolEngine;
  files: WritableFiles;
  scope: WriteScope;
  /** Rule 2. It is sought before each trial. */
  consent?: Consent;
  /** Without a model, proposes a rename that has one successor. Only for where a person reads every diff. */
  plainRenames?: boolean;
  context?: CallContext;
}

/** Why no edit could be allowed, which saves asking the model. */
function whyNoEditAllowed({ sources }: EditableSources, drift: Drift): string | undefined {
  const places = sources.flatMap(({ name, sites, inApp, barred }) =>
    sites.filter((site) => concernsDrift(site, inApp, drift)).map((site) => ({ ...site, name, barred })),
  );
  const movable = places.filter(({ kind, use }) => kind === 'key' || use === 'action');
  if (movable.some(({ barred }) => !barred)) return undefined;
  if (movable[0]) return `${movable[0].name} may not be changed, as ${movable[0].barred}.`;
  return places[0]
    ? `${places[0].name}:${places[0].line} is an expectation, so only a person may change it.`
    : 'No finder of the test spells that name as a plain literal, so change it by hand.';
}

/** A check that a text is gone is never rewritten. After a rename it always passes, so it gets a warning. */
function vacuousCheckWarnings({ sources, drifts }: EditableSources): string[] {
  return sources.flatMap(({ name, sites, inApp }) =>
    sites
      .filter(
        (site) =>
          site.kind === 'text' && site.use === 'absence' && drifts.some((drift) => concernsDrift(site, inApp, drift)),
      )
      .map(
        ({ line }) => `${name}:${line} expects the old text to be gone, which can no longer fail. Change it by hand.`,
      ),
  );
}

class Healer {
  private readonly work: PatrolHealing;
  private readonly first: Pick<RunReport, 'flows'>;
  private readonly regressionCheck: RegressionCheck;
  private readonly result: HealResult;
  private readonly drifts: Drift[] = [];
  private readonly history: string[] = [];
  private readonly tried = new Set<string>();
  private latest: Investigation;

  constructor(work: PatrolHealing, first: Pick<RunReport, 'flows'>, latest: Investigation) {
    this.work = work;
    this.first = first;
    this.latest = latest;
    this.regressionCheck = new RegressionCheck(work.access, work.files, work.test);
    const nothing = { diff: '', applied: false, attempts: 0, explanation: '', changes: [], refused: [] };
    const { name: engine } = work.engine;
    this.result = { verdict: 'unresolved', ...nothing, rechecked: [], regressions: [], engine, usage: noUsage(engine) };
  }

  async heal(): Promise<RecordedHeal> {
    const { patrolAdvisor: advisor } = this.work.engine;
    for (;;) {
      const { diagnosis, drift, unsure } = this.latest;
      if (diagnosis.cause === 'none') return this.end('passed', diagnosis.summary);
      if (diagnosis.cause === 'app_bug' && !unsure) return this.end('app_bug', diagnosis.summary);
      if (this.latest.flow?.failure?.kind === 'forbidden') return this.end('unresolved', diagnosis.summary);
      if (!drift)
        return this.end('unresolved', `${diagnosis.summary} In a Patrol test, only a renamed key or text is healed.`);
      if (!advisor && !this.work.plainRenames)
        return this.end(
          'unresolved',
          `${diagnosis.summary} Healing a Patrol test needs the claude engine: set ANTHROPIC_API_KEY.`,
        );
      if (this.result.attempts === MAX_ATTEMPTS)
        return this.end('unresolved', `No more than ${MAX_ATTEMPTS} fixes are tried.`);
      const ending = await this.attempt(advisor, drift);
      if (ending) return ending;
    }
  }

  private async attempt(advisor: PatrolAdvisor | undefined, drift: Drift): Promise<RecordedHeal | undefined> {
    const { work, result, drifts, history, tried } = this;
    const { access, test, files, scope } = work;
    const { diagnosis } = this.latest;
    if (!drifts.includes(drift)) drifts.push(drift);
    const editable = await findEditableSources(access, test, { files, scope, drifts });
    const hopeless = whyNoEditAllowed(editable, drift);
    if (hopeless) return this.end('unresolved', `${diagnosis.summary} ${hopeless}`);

    const { changes, explanation, ...proposal } = advisor
      ? await propose(advisor, { editable, diagnosis, history }, work.context ?? {})
      : proposeByRules(editable);
    result.usage = addUsage(result.usage, proposal.usage);
    result.refused.push(...proposal.refused);
    if (changes.length === 0) return this.end(proposal.appIsWrong ? 'app_bug' : 'unresolved', explanation);
    const diff = diffOf(changes);
    const approval = approvalOf(changes);
    if (tried.has(approval)) return this.end('unresolved', 'No other fix was proposed.');
    tried.add(approval);
    const said = access.mask([explanation, ...vacuousCheckWarnings(editable)].join(' '));
    const fix = { changes, explanation: said, attempts: result.attempts, diagnosis, drifts };
    const offer = { ...this.end('unresolved', said), diff, changes, approval, review: 'pending' as const };
    if (await consents(work.consent ?? {}, offer)) return this.tryOut(fix);
    return { ...offer, untried: { ...fix, explanation: offer.explanation } };
  }

  async resume(fix: Omit<UntriedFix, 'diagnosis'>): Promise<RecordedHeal> {
    this.drifts.push(...fix.drifts);
    this.tried.add(approvalOf(fix.changes));
    this.result.attempts = fix.attempts;
    return (await this.tryOut(fix)) ?? this.heal();
  }

  private async tryOut({ changes, explanation }: Omit<UntriedFix, 'diagnosis'>): Promise<RecordedHeal | undefined> {
    const unrunnable = await this.regressionCheck.learn(changes);
    if (unrunnable)
      return this.end(
        'unresolved',
        `The fix reaches ${unrunnable}, which could not be run, so it was not written. Diagnose that test first.`,
      );
    if (!(await this.prove(changes))) return undefined;
    return {
      ...this.end('healed', explanation),
      diff: diffOf(changes),
      changes,
      approval: approvalOf(changes),
      applied: true,
    };
  }

  /** Leaves the changes in the files only if they pass, however it ends. */
  private async prove(changes: FileChange[]): Promise<boolean> {
    const { access, test, files, scope } = this.work;
    const rollBack = writeChanges(files, scope, changes);
    const name = `Fix ${++this.result.attempts} (${changes.map(({ file }) => file).join(', ')})`;
    let proven = false;
    process.once('exit', rollBack);
    try {
      const trial = await runToItsEnd(access, test);
      if (trial.status !== 'passed') {
        this.latest = await investigate(access, trial);
        this.history.push(
          `${name} was rolled back, as the test still failed at: ${this.latest.diagnosis.step?.description ?? 'its start'}`,
        );
        return false;
      }
      const { rechecked, regressions } = await this.regressionCheck.recheck(changes);
      if (lostBetween(this.first, trial).length > 0) regressions.unshift(test);
      Object.assign(this.result, { rechecked, regressions });
      proven = regressions.length === 0;
      if (!proven) this.history.push(`${name} was rolled back, as it broke ${regressions.join(', ')}.`);
      return proven;
    } finally {
      process.off('exit', rollBack);
      if (!proven) rollBack();
    }
  }

  private end(verdict: HealResult['verdict'], why: string): HealResult {
    const { latest, work } = this;
    return {
      ...this.result,
      verdict,
      explanation: work.access.mask([...this.history, why].join(' ')),
      ...(verdict !== 'passed' && { diagnosis: latest.diagnosis }),
      ...(verdict === 'app_bug' && {
        bugReport: bugReportOf(work.test, { ...latest, diagnosis: { ...latest.diagnosis, summary: why } }),
      }),
    };
  }
}

/** Repairs a finder whose key or text was renamed. Unless the verdict is `healed`, every file is as it was. */
export async function healPatrol(work: PatrolHealing): Promise<RecordedHeal> {
  const first = await runToItsEnd(work.access, work.test);
  return new Healer(work, first, await investigate(work.access, first)).heal();
}

/**
 * Goes on with a heal whose fix was left untried, and has been approved since. If the fix fails it is rolled back, and
 * the next one needs its own consent.
 */
export function applyPatrolFix(work: PatrolHealing, { diagnosis, ...fix }: UntriedFix): Promise<RecordedHeal> {
  // No earlier run is needed: another name in a finder cannot make a test vanish from a run that passes.
  return new Healer(work, { flows: [] }, { diagnosis, drift: fix.drifts.at(-1) }).resume(fix);
}
