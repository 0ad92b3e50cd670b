import { usualWord } from './synonyms.ts';
import { singular } from './word-forms.ts';
import { wordSet } from './word-set.ts';

/** What a control with this verb does. The app cannot simply take back one that `sends` (or pays) or `removes`. */
export type Effect = 'shows' | 'finds' | 'chooses' | 'changes' | 'adds' | 'sends' | 'removes';

interface Verbs {
  /** In a name, these say what the control does. */
  plain: string;
  /** These may as well name a thing, a screen or a state: "Order history", `login_email`, "Lock screen". */
  loose: string;
}

const VERBS: Record<Effect, Verbs> = {
  shows: { plain: 'back open show', loose: 'browse explore go goto learn read see view visit' },
  finds: { plain: '', loose: 'find search' },
  chooses: { plain: 'choose pick select', loose: '' },
  changes: {
    plain: `accept agree allow apply attach call change confirm continue copy dismiss done download edit enable
      exit export follow forgot get hide import install join mute next pause play previous proceed refresh rename request
      restore resume retry save scan skip start stop unblock undo unlock unmute update upload verify`,
    loose: `activate clock complete decrease decrement favorite finish generate increase increment launch like load lock
      login mark modify move print rate redo reload run set sign signup swap sync toggle turn`,
  },
  adds: { plain: 'add create', loose: '' },
  sends: {
    plain: 'approve book buy invite pay publish redeem reply report resend send share submit subscribe',
    loose: `bid charge checkout claim deposit donate order place post purchase recharge renew reorder reserve sell topup
      trade transfer vote withdraw`,
  },
  removes: {
    plain: `archive block cancel clear close decline delete deny disable discard leave logout reject remove reset
      unfollow unsubscribe`,
    loose: 'deactivate erase revoke wipe',
  },
};

const EFFECTS = new Map(
  (Object.keys(VERBS) as Effect[]).flatMap((effect) =>
    [...wordSet(`${VERBS[effect].plain} ${VERBS[effect].loose}`)].map((verb) => [verb, effect] as const),
  ),
);

/** The verbs that are seldom anything else, as `toWords` gives them. */
export const PLAIN_VERBS = wordSet(
  Object.values(VERBS)
    .map(({ plain }) => plain)
    .join(' '),
);

/** Takes a word as written, or as `toWords` gives it. "Saved" and "Settings" are no verbs of a control. */
export function effectOf(word: string): Effect | undefined {
  return EFFECTS.get(usualWord(singular(word.toLowerCase())));
}

/** Whether it is a verb that a control can do. */
export function isActionWord(word: string): boolean {
  return effectOf(word) !== undefined;
}

/** Whether it is a verb that does more than show or find something. */
export function isCommittingWord(word: string): boolean {
  const effect = effectOf(word);
  return effect !== undefined && effect !== 'shows' && effect !== 'finds';
}

/** Of the verbs that change something, these have to be told what the new state is. */
const REWRITES = wordSet('change edit rename update');

/** Whether a control with this verb can do nothing until the user has said with what, as "Add" and "Edit" cannot. */
export function asksForInput(word: string): boolean {
  const effect = effectOf(word);
  return effect === 'adds' || effect === 'chooses' || REWRITES.has(word);
}

/** Whether it is a verb that pays, sends, deletes or the like. */
export function isDestructiveWord(word: string): boolean {
  const effect = effectOf(word);
  return effect === 'sends' || effect === 'removes';
}
