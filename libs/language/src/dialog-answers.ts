import { isDestructiveWord } from './verbs.ts';
import { captionKey } from './words.ts';

/**
 * What a dialog's control answers. The first three agree to nothing. `acknowledge` agrees to nothing if it is the only
 * choice, and the last two answer a request.
 */
export type DialogAnswer = 'postpone' | 'close' | 'reject' | 'acknowledge' | 'decline' | 'accept';

const ANSWERS: Record<DialogAnswer, RegExp> = {
  postpone:
    /^(?:not (?:right )?now|not today|no,? thank(?:s| you)|(?:maybe|remind me|ask me|do it|update|set up) later|later|not interested)$/,
  close:
    /^(?:close|dismiss|skip(?: (?:for now|tour|intro|tutorial))?|got it|(?:ok|okay),? got it|i understand|understood|[x×✕✖])$/,
  reject:
    /^(?:reject(?: all)?(?: cookies)?|(?:only |use )?(?:necessary|essential)(?: cookies)?(?: only)?|don't allow)$/,
  acknowledge: /^(?:ok|okay|done|thanks|great|cool)$/,
  decline: /^decline(?: all)?$/,
  accept: /^(?:accept|allow)(?: all)?(?: cookies)?$/,
};

export function dialogAnswerOf(label: string): DialogAnswer | undefined {
  const key = captionKey(label);
  return (Object.keys(ANSWERS) as DialogAnswer[]).find((answer) => ANSWERS[answer].test(key));
}

/** Whether a dialog's text asks for a decision that only a person can make. */
export function asksForDecision(text: string): boolean {
  const [, verb = ''] = /do you (?:really )?want to (\w+)/i.exec(text) ?? [];
  return isDestructiveWord(verb) || /are you sure|^confirm\b|unsaved/i.test(text);
}

/** Whether a text asks for consent, which anything but a refusal gives. */
export function asksForConsent(text: string): boolean {
  return /\bcookies?\b|\bconsent|\btracking\b|\bprivacy\b|\bterms\b|\bagree/i.test(text);
}

/** Whether a way to close a dialog also says yes to it, as "Got it" does and "Close" does not. */
export function signalsAssent(label: string): boolean {
  return /got it|underst/.test(captionKey(label));
}

/** Whether the only button of a notice says no more than that the app goes on. */
export function onlyGoesOn(label: string): boolean {
  return (
    dialogAnswerOf(label) === 'acknowledge' ||
    /^(?:continue|(?:let'?s )?(?:get started|go|start)|sounds good|al+ ?right|nice|awesome|thank you|noted)$/.test(
      captionKey(label).replace('’', "'"),
    )
  );
}
