import type { Cause } from '@maestrosmith/contracts';
import type { Tone } from '../ui/badge.tsx';

export const CAUSES: Record<Cause, [string, Tone]> = {
  none: ['Nothing is wrong', 'good'],
  selector_drift: ['An id or label has changed', 'warn'],
  ambiguous_selector: ['Several elements match', 'warn'],
  off_screen: ['The element is off screen', 'warn'],
  covered: ['Something is in the way', 'warn'],
  timing: ['The element came too late', 'warn'],
  app_bug: ['A bug in the app', 'bad'],
  unclear: ['The app has changed, by intent or not', 'warn'],
  environment: ['The device or a server is away', 'plain'],
  invalid_test: ['A fault in the test', 'bad'],
};
