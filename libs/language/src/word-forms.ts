const BRITISH: [RegExp, string][] = [
  [/^(licen|defen|offen)ce/, '$1se'],
  [/(?<=\p{L}{3})our(?=$|ed|ing|ite)/u, 'or'],
  [/(?<=\p{L}{3}[iy])s(?=e$|ed$|er$|ing$|ation$)/u, 'z'],
  [/(?<=cen|me|li|thea)tre$/, 'ter'],
  [/(?<=dia|cata)logue$/, 'log'],
  [/(?<=cance|labe|trave)ll(?=ed|ing|er)/, 'l'],
];

/** Stems that lost an "e" to their ending: sav(ed), updat(ing), enabl(ed), clos(ed), and not open(ed) or edit(ed). */
const LOST_AN_E =
  /(?:[cvu]|[^z]z|[^s]s|[^aeilorwu]l|[dr]g|[ae]ng|(?:[^aeiou]|qu)(?:[aiu][bdgkr]|[aou]t|[aiu]m|[iu][ln]|o[bdk]|ap)|^[^aeiou]*[aeiouy][^aeiouwxy]|creat|let|stor|nor|vit)$/;

export function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s') || /(ss|us|is|news)$/.test(word)) return word;
  if (word.endsWith('ies')) return `${word.slice(0, -3)}y`;
  return word.slice(0, /(ss|x|ch|sh)es$/.test(word) ? -2 : -1);
}

/**
 * Equal for the British and American spellings of a word in the singular, and for a word and what `singular` makes of
 * its plural: "movies" gives "movy", and "caches" gives "cach".
 */
export function spellingKey(word: string): string {
  const american = BRITISH.reduce((spelt, [british, other]) => spelt.replace(british, other), word);
  return american.replace(/(?<=..)ie$/, 'y').replace(/(?<=ch|..us)e$/, '');
}

/** "adds", "added" and "adding" give "add". It goes by the ending alone, so irregular verbs stay as they are. */
export function baseForm(word: string): string {
  const plain = singular(word.toLowerCase());
  if (/..ied$/.test(plain)) return `${plain.slice(0, -3)}y`;
  if (plain.endsWith('eed')) return plain.endsWith('greed') ? plain.slice(0, -1) : plain;
  const stem = plain.replace(/(?:ed|ing)$/, '');
  if (stem === plain || stem.length < 2 || !/[aeiouy]/.test(stem)) return plain;
  if (/[^aeiou][aeiou]([bdgmnprt])\1$|..[^aeiou]ell$/.test(stem)) return stem.slice(0, -1);
  return LOST_AN_E.test(stem) && !/focus$|sync$/.test(stem) ? `${stem}e` : stem;
}
