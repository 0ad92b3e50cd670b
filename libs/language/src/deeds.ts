// Whether two verbs promise different deeds. A verb that no table has promises nothing.
import { usualWord } from './synonyms.ts';
import { effectOf } from './verbs.ts';
import { baseForm } from './word-forms.ts';
import { wordSet } from './word-set.ts';
import { plainLetters } from './words.ts';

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

/** The verbs of one line tell the same news. Two buttons may do one deed, where "saved" and "updated" report two. */
const NEWS = [
  'save store keep',
  'save store add log record track',
  'add create',
  'update change edit modify',
  'delete remove erase',
  'finish complete',
  'send submit',
  'buy purchase',
  'book reserve schedule',
  'start begin',
  'calculate compute',
  'enable activate',
  'disable deactivate',
].map(wordSet);

/** Paying, sending and deleting in the other languages that apps most often have, as `plainLetters` gives them. */
const FOREIGN: [Deed, RegExp][] = [
  [
    'sends',
    /\b(?:(?:be)?zahlen|kaufen|bestellen|(?:ab)?senden|uberweisen|payer|acheter|commander|envoyer|pagar?|comprar?|enviar|transferir|acquista|invia|betalen|kopen|verzenden|bayar|beli|kirim)\b|оплат|купит|отправ|支付|付款|购买|发送|支払|購入|送信/u,
  ],
  [
    'removes',
    /\b(?:loschen|entfernen|verwerfen|supprimer|effacer|eliminar?|borrar|excluir|apagar|remover|cancella|rimuovi|verwijderen|hapus)\b|удал|删除|刪除|削除/u,
  ],
];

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

/** Takes verbs in their base forms. */
export function isSameNews(a: string, b: string): boolean {
  return a === b || NEWS.some((verbs) => verbs.has(usualWord(a)) && verbs.has(usualWord(b)));
}

/** Whether a word may speak of sending or removing, wherever it stands: "Instant transfer", "Card payment". */
export function harmOf(word: string): Deed | undefined {
  const deeds = [word, baseForm(word), word.replace(/ment$/, ''), word.replace(/ion$/, 'e')].map(deedOf);
  const foreign = FOREIGN.find(([, verbs]) => verbs.test(plainLetters(word)));
  return deeds.find((deed) => deed === 'sends' || deed === 'removes') ?? foreign?.[0];
}

export function isSameDeed(a: string, b: string): boolean {
  return a === b || LINES.some(({ verbs }) => verbs.has(usualWord(a)) && verbs.has(usualWord(b)));
}
