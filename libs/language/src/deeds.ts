// Whether two verbs promise different deeds. A verb that no table has promises nothing.
import { usualWord } from './synonyms.ts';
import { effectOf } from './verbs.ts';
import { wordSet } from './word-set.ts';

/**
 * - `shows`: it only leads somewhere, or offers a choice.
 * - `goesOn`: any form's button may say it.
 * - `purpose`: what a form is for, which `goesOn` may stand for.
 * - `own`, `sends`, `removes`: a deed that only its like may stand for.
 */
export type Deed = 'shows' | 'goesOn' | 'purpose' | 'own' | 'sends' | 'removes';

/** The verbs of one line name one deed. */
const DEEDS: Record<Deed, string> = {
  shows:
    'show view see open load display browse fetch get go goto visit explore read review choose pick select enter type',
  goesOn: `submit confirm verify validate continue proceed next ok apply run check set use
    finish complete done
    start begin launch play`,
  purpose: `save store keep update
    save store add create log record track insert put
    calculate compute estimate evaluate generate predict convert solve analyze create find
    login
    signup join enroll create
    search find filter
    edit change modify update rename manage adjust customize switch toggle`,
  own: `back return previous
    refresh reload update sync
    restart retry replay retake redo
    download export
    upload attach
    accept agree allow approve
    enable activate
    favorite like bookmark
    copy duplicate
    undo revert
    preview
    compare
    help
    notify remind`,
  sends: `buy order purchase checkout pay place
    send transfer move
    book reserve schedule`,
  removes: `delete remove erase discard trash bin del throw forget
    clear reset erase empty wipe
    reset restart
    cancel dismiss close abort abandon exit leave quit
    stop end halt
    disable deactivate
    decline reject deny refuse
    suspend freeze
    ban block
    terminate destroy purge overwrite`,
};

const LINES = (Object.keys(DEEDS) as Deed[]).flatMap((deed) =>
  DEEDS[deed].split('\n').map((line) => ({ deed, verbs: wordSet(line.trim()) })),
);

/** Takes a verb in its base form. */
export function deedOf(verb: string): Deed | undefined {
  const listed = LINES.find(({ verbs }) => verbs.has(usualWord(verb)))?.deed;
  const effect = effectOf(verb);
  if (listed || !effect) return listed;
  return effect === 'shows' || effect === 'sends' || effect === 'removes' ? effect : 'own';
}

export function isSameDeed(a: string, b: string): boolean {
  return a === b || LINES.some(({ verbs }) => verbs.has(usualWord(a)) && verbs.has(usualWord(b)));
}
