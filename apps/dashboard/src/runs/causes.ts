import type { Cause } from '@maestrosmith/contracts';
import { CAUSE_TITLES } from '@maestrosmith/contracts/healing';
import type { Tone } from '../ui/badge.tsx';

export const CAUSES: Record<Cause, [string, Tone]> = {
  none: [CAUSE_TITLES.none, 'good'],
  selector_drift: [CAUSE_TITLES.selector_drift, 'warn'],
  ambiguous_selector: [CAUSE_TITLES.ambiguous_selector, 'warn'],
  off_screen: [CAUSE_TITLES.off_screen, 'warn'],
  covered: [CAUSE_TITLES.covered, 'warn'],
  timing: [CAUSE_TITLES.timing, 'warn'],
  app_bug: [CAUSE_TITLES.app_bug, 'bad'],
  unclear: [CAUSE_TITLES.unclear, 'warn'],
  environment: [CAUSE_TITLES.environment, 'plain'],
  invalid_test: [CAUSE_TITLES.invalid_test, 'bad'],
};
