import type { Incident } from '@maestrosmith/contracts';

const MAX_TEXT_CHARS = 300;

const ANSWERS: Record<NonNullable<Incident['answer']>, string> = {
  accepted: 'and the flow answered OK.',
  cancelled: 'and the flow answered Cancel.',
  unanswered:
    'and it was cancelled, as no step answered it. To accept it, add "tapOn: OK" right after the step that opens it.',
};

/** In one line. */
export function describeIncident({ kind, text, answer = 'unanswered' }: Incident): string {
  const line = text.replace(/\s+/g, ' ').trim();
  const quoted = `"${line.length > MAX_TEXT_CHARS ? `${line.slice(0, MAX_TEXT_CHARS).toWellFormed()}…` : line}"`;
  switch (kind) {
    case 'exception':
      return `The app threw an uncaught exception: ${quoted}.`;
    case 'alert':
      return `The browser showed the alert ${quoted}.`;
    case 'confirm':
    case 'prompt':
      return `The browser's ${kind} dialog asked ${quoted}, ${ANSWERS[answer]}`;
    case 'beforeunload':
      return 'The browser asked whether to leave the page (beforeunload), and it was left.';
    case 'file_chooser':
      return 'A file picker opened. A flow cannot choose a file in it, so none was chosen.';
  }
}
