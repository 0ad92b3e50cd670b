import { usualWord } from './synonyms.ts';
import { singular } from './word-forms.ts';
import { wordSet } from './word-set.ts';

/** What a control with this verb does. One that `destroys` pays, sends or deletes: the app cannot simply take it back. */
export type Effect = 'shows' | 'chooses' | 'changes' | 'destroys';

interface Verbs {
  /** In a name, these say what the control does. */
  plain: string;
  /** These may as well name a thing, a screen or a state: "Order history", `login_email`, "Lock screen". */
  loose: string;
}

const VERBS: Record<Effect, Verbs> = {
  shows: { plain: 'back open show', loose: 'browse explore go goto learn read see view visit' },
  chooses: { plain: 'choose pick select', loose: '' },
  changes: {
    plain: `accept add agree allow apply attach call change confirm continue copy create dismiss done download edit enable
      exit export follow forgot get hide import install join mute next pause play previous proceed refresh rename request
      restore resume retry save scan skip start stop unblock undo unlock unmute update upload verify`,
    loose: `activate clock complete decrease decrement favorite finish generate increase increment launch like load lock
      login mark modify move print rate redo reload run set sign signup swap sync toggle turn`,
  },
  destroys: {
    plain: `approve archive block book buy cancel clear close decline delete deny disable discard invite leave logout pay
      publish redeem reject remove reply report resend reset send share submit subscribe unfollow unsubscribe`,
    loose: `bid charge checkout claim deactivate deposit donate erase order place post purchase recharge renew reorder
      reserve revoke sell topup trade transfer vote wipe withdraw`,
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

/** Whether it is a verb that does more than show something. */
export function isCommittingWord(word: string): boolean {
  return (effectOf(word) ?? 'shows') !== 'shows';
}

/** Whether it is a verb that pays, sends, deletes or the like. */
export function isDestructiveWord(word: string): boolean {
  return effectOf(word) === 'destroys';
}
