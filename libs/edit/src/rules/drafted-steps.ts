import { type DraftContext, draftStep } from '@maestrosmith/generate';

type DraftedStep = Awaited<ReturnType<typeof draftStep>>;

/** An order has come to a step that has not been drafted yet. */
class NotDrafted extends Error {}

/** An order runs synchronously and the pipeline does not, so the order starts again once each of its steps is drafted. */
export class DraftedSteps {
  private readonly known = new Map<string, DraftedStep>();

  get(step: string): DraftedStep {
    const drafted = this.known.get(step);
    if (!drafted) throw new NotDrafted(step);
    return drafted;
  }

  async run<Result>(order: () => Result, context: DraftContext): Promise<Result> {
    for (;;) {
      try {
        return order();
      } catch (error) {
        if (!(error instanceof NotDrafted)) throw error;
        this.known.set(error.message, await draftStep(error.message, context));
      }
    }
  }
}
