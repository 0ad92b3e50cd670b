const ERROR_TEXT = new RegExp(
  [
    /went wrong|^oops|^sorry\b|^error\b|\berror(?: occurred|:| \d| code|$)|has occurred|exception|\bnull\b|\bundefined\b|\bNaN\b/,
    /\bfailed\b|\bfailure\b|could(?:n['’]t| not)|can(?:['’]t|not) (?:be|load|connect|complete|process)|unable to|unsuccessful/,
    /\b(?:a problem|having trouble)\b|you(?:['’]re| are) offline|no (?:internet|connection)|connection (?:lost|problem)|not available|not (?:be(?:en)? )?saved/,
    /try again|unavailable|timed out|declined|denied|not found|\binvalid\b|\bincorrect\b|insufficient|has expired|session expired|crashed/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'i',
);
const MAX_MESSAGE_CHARS = 300;

/** Whether a text says that something went wrong. One that does not may still be an error. */
export function tellsOfFailure(text: string): boolean {
  return text.length <= MAX_MESSAGE_CHARS && ERROR_TEXT.test(text);
}

/** Whether a notice brings bad news, which need be no failure of the app: a lock, a limit, a loss. */
export function tellsOfTrouble(text: string): boolean {
  return /\b(?:locked|blocked|suspended|disabled|expired|rejected|refused|exceeded|corrupt\w*|lost|out of stock|sold out|limit reached)\b/i.test(
    text,
  );
}

/** Whether a note under a field tells the user to mend it, as opposed to praising or counting. */
export function asksForCorrection(text: string): boolean {
  return /^(?:please|enter|select|choose)\b|\b(?:required|must|cannot|can['’]t|only|too|at least|at most|not)\b/i.test(
    text.trim(),
  );
}

/** Whether a text makes what it says a promise, a condition or a part: "will be saved", "once you pay". */
export function isHedged(text: string): boolean {
  return /\b(?:will|would|can|could|may|might|must|should|if|once|when|until|unless|before|pending|partially|partly|almost)\b/i.test(
    text,
  );
}
