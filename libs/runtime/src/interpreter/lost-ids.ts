import type { Driver, LostIds } from '../driver.ts';
import { StepFailure } from '../failure.ts';
import { describeSelector, partsOf, type Selector } from '../selectors/selector.ts';

const ADVICE: Record<LostIds, string> = {
  all: 'This build is from a Flutter before 3.24, which shows no identifiers on the web. Build it with 3.35 or later, or select by text.',
  fields:
    "This build is from Flutter 3.24 to 3.32, which drops a text field's identifier on the web. If the id is a field's, build it with 3.35 or later, or select the field by its label.",
};

async function lostIdsOf(driver: Driver, selector: Selector | undefined): Promise<LostIds | undefined> {
  const needsId = selector && partsOf(selector).some(({ id }) => id !== undefined);
  return needsId ? driver.lostIds?.().catch(() => undefined) : undefined;
}

/** Adds to a failure that the app's Flutter may be why an id was not found. */
export async function explainLostId(driver: Driver, failure: StepFailure): Promise<void> {
  const lost = failure.kind === 'not_found' ? await lostIdsOf(driver, failure.selector) : undefined;
  if (lost) failure.message += ` ${ADVICE[lost]}`;
}

/** The absence of an id says nothing where no id can show. */
export async function refuseLostId(driver: Driver, selector: Selector): Promise<StepFailure | undefined> {
  if ((await lostIdsOf(driver, selector)) !== 'all') return undefined;
  return new StepFailure(
    'refused',
    `${describeSelector(selector)} can never show, so nothing is checked. ${ADVICE.all}`,
  );
}
