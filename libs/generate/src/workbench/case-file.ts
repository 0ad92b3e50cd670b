// One case with what is known about it: the step book, its amendments, and the other cases of its suite.
import {
  type Amendment,
  type EngineName,
  type GeneratedFlow,
  type Lessons,
  MaestroSmithError,
  mergeLessons,
  type TestCase,
  type WorkbenchStep,
} from '@maestrosmith/contracts';
import { StepBook } from '@maestrosmith/steps';
import { OtherCases } from '../book/other-cases.ts';
import { agendaOf, type Knowledge, type Stage } from '../tasks.ts';
import { amendmentOf, amendmentsOf, caseNameOf, isSameWords, type StepKey, withAmendment } from './amendments.ts';
import { describeDeed } from './describe.ts';
import { type Lesson, lessonsIn } from './lessons.ts';
import type { SuiteCase } from './store.ts';

export type KeyedStage = Stage & { key: StepKey };

/** It does not change. Each amendment or lesson gives another. */
export class CaseFile {
  readonly knowledge: Required<Knowledge>;
  readonly stages: KeyedStage[];
  readonly amendments: Amendment[];
  private readonly testCase: TestCase;
  private readonly lessons: Lessons;
  private readonly suite: SuiteCase[];
  private readonly others: SuiteCase[];
  private readonly offers = new Map<number, Lesson[]>();

  constructor(testCase: TestCase, lessons: Lessons, suite: SuiteCase[]) {
    const book = new StepBook(lessons);
    this.testCase = testCase;
    this.lessons = lessons;
    this.suite = suite;
    this.others = suite.filter((other) => caseNameOf(other.testCase) !== caseNameOf(testCase));
    this.knowledge = {
      book,
      otherCases: new OtherCases(
        this.others.map((other) => other.testCase),
        book,
      ),
    };
    this.stages = agendaOf({ testCase, includeAssertions: true }, this.knowledge).stages as KeyedStage[];
    this.amendments = amendmentsOf(testCase, book);
  }

  stage(number: number): KeyedStage {
    const stage = this.stages.find(({ task }) => task.number === number);
    if (!stage) throw new MaestroSmithError('VALIDATION_ERROR', `The case has no step ${number}.`);
    return stage;
  }

  amendment(key: StepKey): Amendment | undefined {
    return amendmentOf(this.amendments, key);
  }

  private get stored(): GeneratedFlow | undefined {
    return this.suite.find((each) => !this.others.includes(each))?.flow;
  }

  /** The action that this engine could not do on the app last time, if nothing has been said or taught of it since. */
  knownGap(engine: EngineName): { key: StepKey; reason: string } | undefined {
    const { stored } = this;
    const gap = stored?.engine === engine ? stored.unresolved.find(({ cause }) => cause?.kind === 'action') : undefined;
    const at = stored?.steps.findIndex(({ order }) => order === gap?.order) ?? -1;
    const step = stored?.steps[at];
    const stage = this.stages.find(({ task }) => task.number === at + 1);
    // A draft's steps have no `verified`.
    if (!gap || step?.verified !== false || !stage || stage.hand || !isSameWords(stage.task, step)) return undefined;
    return stage.parts.every((part) => 'read' in part) ? { key: stage.key, reason: gap.reason } : undefined;
  }

  /** As a store takes it. */
  change(amendments = this.amendments): Pick<Lessons, 'amendments'> {
    return { amendments: { [caseNameOf(this.testCase)]: amendments } };
  }

  with(amendments: Amendment[], files?: Lessons['files']): CaseFile {
    return new CaseFile(this.testCase, mergeLessons(this.lessons, { ...this.change(amendments), files }), this.suite);
  }

  amended(key: StepKey, change: Partial<Amendment>, files?: Lessons['files']): CaseFile {
    return this.with(withAmendment(this.amendments, key, change), files);
  }

  lessonsAt(number: number, appId: string): Lesson[] {
    const { key, task } = this.stage(number);
    const amendment = this.amendment(key);
    const context = { appId, lessons: this.lessons, others: this.others };
    const offers = this.offers.get(number) ?? (amendment ? lessonsIn(amendment, task, number, context) : []);
    this.offers.set(number, offers);
    return offers;
  }

  /** `draft` is what has been said of this step and is not kept yet. */
  stepView({ key, task: { number, order, action, expected } }: KeyedStage, draft?: Partial<Amendment>): WorkbenchStep {
    const { reworded, means, answers = [] } = { ...this.amendment(key), ...draft };
    return {
      number,
      order,
      action,
      expected,
      original: reworded && key.step,
      means: means?.map(({ deed }) => describeDeed(deed)),
      answers: answers.map(({ text, checks, waiver }) => ({
        text,
        waiver,
        checks: checks.map(({ deed }) => describeDeed(deed)),
      })),
    };
  }
}
