const ORDER_VERB =
  'add|insert|append|remove|delete|change|replace|update|set|rename|make|mark|increase|decrease|reduce|use|move|swap|retry|fix';
const SENTENCE_END = /\n|; |(?<!\b(?:e\.g|i\.e|mr|mrs|ms|dr|no|vs)|^\d{1,2})[.!?] (?=\S)/i;
// In lower case only: "tap Save and Add" is one order.
const NEXT_ORDER = new RegExp(`(?:,? (?:and then|and also|and|then|also|but|so)|,) (?:please )?(?=(?:${ORDER_VERB}) )`);
const LIST_MARK = /^(?:\d{1,2}[.)]|[*•]|-(?! \w+:)) /;
const COURTESY =
  /^(?:(?:please|pls|kindly|also|and|then|now|just|finally|(?:can|could|would) (?:you|we)|(?:i|we) (?:want|need|would like)(?: you)? to|(?:we|you) should|need to|let's),? )+|,? (?:please|thanks|thank you|as well|too)$/gi;
const LEADING_PLACE = /^(?:(?:right |just )?(?:before|after)|at the|in|on|for|if|when|once)\b[^,]*$/i;
const SECOND_CHANGE = /^((change|set|update|replace) .+? (to|with) .+?)(?:,? and|,) (.+ \3 .+)$/i;
/** Remarks such as "keep the rest", which ask for nothing beyond what every edit does. */
const ASIDE =
  /^(?:thanks?(?: you)?|(?:keep|leave) (?:everything else|the rest|(?:the |all )?comments)\b.*|(?:do not|don't) (?:change|touch) (?:anything else|the rest)|update (?:it|the (?:flow|test|selector|id)s?)(?: accordingly)?)$/i;
/** Longer text is not an order, and would only keep the patterns busy. */
export const MAX_ORDER_CHARS = 400;

const STEP_AFTER_CHANGE =
  /^((?:[Cc]hange|[Rr]eplace|[Uu]pdate|[Ss]et) .+ (?:to|with) .+?|(?:[Rr]emove|[Dd]elete) .+?),? (?:and then|and|then) ((?:verify|assert|check that|expect|wait|take) .+)$/;

function splitChanges(order: string): string[] {
  const [, change, step] = (order.length <= MAX_ORDER_CHARS && STEP_AFTER_CHANGE.exec(order)) || [];
  // "Replace X with a tap and verify Y" puts both in the place of X.
  if (change !== undefined && step !== undefined && !/ with (?:an? )?(?:tap|click|scroll|swipe|wait)/.test(change))
    return [...splitChanges(change), step];
  const [, first, verb, , second] = (order.length <= MAX_ORDER_CHARS && SECOND_CHANGE.exec(order)) || [];
  return first === undefined ? [order] : [first, ...splitChanges(`${verb} ${second}`)];
}

function splitSentence(sentence: string): string[] {
  const [first = '', second, ...others] = sentence.split(NEXT_ORDER);
  // "After the login, add a wait" is one order.
  return second !== undefined && LEADING_PLACE.test(first)
    ? [`${first}, ${second}`, ...others]
    : sentence.split(NEXT_ORDER);
}

/** The separate orders of an instruction, still masked. */
export function splitOrders(masked: string): string[] {
  const tidy = (order: string): string =>
    order
      .trim()
      .replace(/(?<!\.)[.,;?]$/, '')
      .replace(COURTESY, '');
  const orders = masked
    .split('\n')
    .flatMap((line) => line.trim().replace(LIST_MARK, '').split(SENTENCE_END))
    .flatMap((sentence) => splitSentence(tidy(sentence)))
    .map(tidy)
    .flatMap(splitChanges)
    .filter((order) => order !== '');
  const wanted = orders.filter((order) => !ASIDE.test(order));
  return wanted.length > 0 ? wanted : orders;
}
