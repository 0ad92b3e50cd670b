import { toImperative } from '../../rules/grammar/clauses.ts';
import { CONTROL_NOUN, TAP_VERB } from '../../rules/grammar/vocabulary.ts';
import { pattern } from '../../rules/grammar/wording.ts';
import { elementsOf } from '../screen/elements.ts';
import { controlCaptioned } from '../screen/find.ts';
import type { Session } from '../session.ts';
import { holdsPhrase, includesAll, tellingWords } from '../words.ts';

const BY_PURPOSE = pattern`^(?:${TAP_VERB}|select|use|choose)(?: on)? the (?:${CONTROL_NOUN}) (?:that|which|to|for) (?!says|reads|is )(\p{L}+)(.*)$`;
const TYPED_TEXT =
  /^(?:delete|remove|erase|clear|wipe) (?:it|that|(?:the|what) (?:(?:was |you |I )?(?:typed|entered)(?: text)?|text|word|value))(?: all| out)?(?: again)?$/i;
const OPENS =
  /^(?:open|start|load|visit|go to|navigate to|bring up|launch) (?:the )?(.+?)(?: (?:web ?)?(?:site|app|page))?(?: (?:in|with) (?:a |the )?(?:web )?(?:browser|chrome))?$/i;

/** Rewords what only makes sense with the screen in view, as the grammar would have it. */
export function rephrase(session: Session, written: string): string {
  const wanted = /^(?:ask for|request) (.+)$/i.exec(toImperative(written))?.[1];
  const getter = ['get', 'request', 'send'].find(
    (verb) => wanted !== undefined && controlCaptioned(session.screen, `${verb} ${wanted}`),
  );
  if (getter) return `${getter} ${wanted}`;
  const clause = toImperative(written)
    .replace(/^(?:ask|choose|request|opt) (?:to (?:see|read|look at)|for) /i, 'open ')
    .replace(/^(?:ask|choose|request|opt) to (?=\p{L})/iu, '');
  if (session.typed && !session.tapped && TYPED_TEXT.test(clause)) return 'clear';
  const [, verb, rest = ''] = BY_PURPOSE.exec(clause) ?? [];
  if (verb !== undefined) {
    const base = verb.replace(/ies$/, 'y').replace(/(?<=ss|x|ch|sh|o)es$|(?<!s)s$|(?<=\p{L}{3})ing$/u, '');
    return /^(?:open|show|go|lead)$/i.test(base) ? `open${rest.replace(/^ to\b/, '')}` : `tap ${base}${rest} button`;
  }
  return clause
    .replace(/^(?:bring up|pull up|display|show|browse to|change to) (?=the )/i, 'open ')
    .replace(
      /^(tap|click|press)(?: on)? the question[- ]mark(?: icon| button)?$/i,
      (_all, tap: string) => `${tap} ${controlCaptioned(session.screen, 'help') ? 'Help' : 'About'}`,
    )
    .replace(/(?<=^(?:open|go) .+) again$/i, '');
}

/** "Open Acme" starts the app only if that is its name: the address says so, or the first screen keeps using it. */
export function opensTheApp({ screen, fresh }: Session, clause: string, appId: string): boolean {
  const name = OPENS.exec(clause)?.[1];
  if (name === undefined || !fresh || controlCaptioned(screen, name)) return false;
  if (/^(?:(?:web ?)?site|web app|url|browser)$/i.test(name) || name === appId) return true;
  const words = tellingWords(name);
  if (words.length > 0 && includesAll(tellingWords(appId.replace(/[?#].*/, '')), words)) return true;
  const texts = elementsOf(screen).map(({ names }) => names.join(' '));
  const uses = (word: string): number => texts.filter((text) => holdsPhrase(text, word)).length;
  const parts = name.split(' ');
  const isBrand = /^\p{Lu}/u.test(name) && /\p{Ll}\p{Lu}/u.test(name);
  return uses(parts.at(-1) ?? '') >= (isBrand ? 1 : 3) && parts.every((part) => uses(part) > 0 || isBrand);
}
