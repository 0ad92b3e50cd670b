import { HIDDEN_VALUE } from '@maestrosmith/contracts';

export type Verb = 'list' | 'report' | 'run' | 'diagnose' | 'fix';

export type ChatRequest =
  /** `subject` is what is left of the words, and may name tests. With no verb they may answer a question. */
  | { verb: Verb | undefined; subject: string; place?: string }
  | { verb: 'project'; projectId: string }
  /** It holds nothing but variables. */
  | { verb: 'variables' }
  | { verb: 'help' };

const MAX_CHARS = 2000;
const MAX_REQUESTS = 4;

const OPENING =
  /^(?:(?:please|pls|kindly|hey|hi|hello|ok(?:ay)?|yes|yeah|sure|now|so|then|and|also|just|great|thanks|thank you|hmm+|go ahead(?: and)?|let's|lets|let us|(?:can|could|would|will) (?:you|we|u)|i(?:'d| would)? (?:want|need|like)(?: you)? to|try (?:to|and)|help me|do you know|tell me(?= (?:why|what|which|how)))(?:[\s,.!:]+|$))+/i;
const CLOSING = /[\s,](?:please|pls|thanks|thank you|for me|now|if (?:it|they|any|anything) fails?|if needed)$/i;
const ACTS = String.raw`(?:re-?)?run|fix|heal|repair|diagnose|explain|tell me why|list`;
const NEXT_REQUEST = new RegExp(
  String.raw`(?<!\bif [\w ]{1,20})(?:[,.;?] |,? and |,? then |,? and then )(?=(?:if [\w ]{1,20}, )?(?:${ACTS})\b)`,
  'i',
);
const CONDITION = /^if [\w ]{1,20}, /i;
const FAILS = String.raw`(?:fail(?:s|ed|ing)?|break(?:s|ing)?|broken?|go(?:es)? wrong|red|not (?:pass|work)\w*|pass|work)`;
const ENDED = String.raw`(?:pass(?:e[sd]|ing)?|fail(?:s|ed|ing)?|work(?:s|ed|ing)?|succe(?:ed(?:ed)?|ssful)|go(?: through| well)?|green|red|ok(?:ay)?|done|finish(?:ed)?)`;
const VARIABLES = new RegExp(String.raw`(?:,? ?\b(?:(?:with|using|use|set|and) )?\w+=${HIDDEN_VALUE})+`, 'gi');

/** The first that fits decides. Its group is the subject. */
const FORMS: [Verb, RegExp][] = [
  [
    'fix',
    /^(?:how (?:do|can|would) (?:i|we|you) )?(?:auto-?|self-?)?(?:fix|heal|repair|mend|correct|patch)\b(?! the (?:app|bug))(.*)/i,
  ],
  [
    'fix',
    /^(?:propose|suggest|find|show(?: me)?|apply|attempt|try|is there) (?:a|the|your) (?:fix|repair|patch)\b(.*)/i,
  ],
  ['fix', /^(?:make|get|turn) (.*?) (?:to )?(?:pass(?:ing)?|green|work(?:ing)?)(?: again)?$/i],
  // A question that opens with its auxiliary asks how things stand, and never for a run.
  [
    'report',
    new RegExp(
      String.raw`^(?:how )?(?:did|does|do|is|are|was|were|has|have)(?:n't)? (?!there|you|we|i\b)(.*?)(?: still)? ${ENDED}(?: yet| or fail(?:ed)?| this time)?$`,
      'i',
    ),
  ],
  [
    'report',
    new RegExp(
      String.raw`^(?:how many(?: tests| flows)?|(?:which|what)(?: tests?| ones?| flows?)?(?= (?:have )?pass))(?: have)? ${ENDED}$`,
      'i',
    ),
  ],
  [
    'report',
    /^(?:what(?:'s| is| was| are| were) |show(?: me)? |give me )?(?:the )?(?:last |test )?(?:results?|status|outcome|tally|summary)(?: (?:of|for) (.*))?$/i,
  ],
  [
    'diagnose',
    new RegExp(
      String.raw`^(?:explain |show me |find out )?(?:why|how come)\b(?: (?:did|does|do|is|are|was|were|has|have)(?:n't)?\b)?(.*?)(?: (?:keeps?|still|just))?(?: ${FAILS})?$`,
      'i',
    ),
  ],
  [
    'diagnose',
    /^(?:explain |show me )?what(?:'s| is| was| has)? (?:went wrong|gone wrong|wrong|happened|broke|failed|failing|caused|the (?:problem|issue|error|cause|reason|root cause))\b(.*)/i,
  ],
  [
    'diagnose',
    /^(?:which (?:tests?|ones?|flows?) (?:failed|(?:is|are) failing)|where did (.*) fail|show(?: me)? the (?:error|failure|screenshot)s?)$/i,
  ],
  ['diagnose', /^(?:diagnose|explain|debug|investigate|analy[sz]e|troubleshoot|look into)\b(.*)/i],
  ['list', /^(?:list|ls|show(?: me)?|display|give me|see|view|enumerate)\b(.*)/i],
  [
    'list',
    /^(?:what(?:'s)?|which|how many|(?:are|is) there|do (?:we|you|i) have|any)\b(.*\b(?:tests?|flows?|scripts?|available|run|tags?)\b.*)/i,
  ],
  ['list', /^(?:available |all )?(?:tests|flows)(?: available| list)?$|^test list$/i],
  ['run', /^(?:re-?run|retry|repeat|try)\b ?(?:again)?$|^(?:again|once more|one more time|do it again)$/i],
  [
    'run',
    /^(?:(?:re-?)?run|execute|start|launch|retry|repeat|try|play|trigger|(?:re-?)?test|check|verify|kick off|fire off)(?: |$)(.*)/i,
  ],
];

const ADDRESS =
  /(?:,? ?\b(?:but )?(?:this time |now )?(?:on|at|against|in|using|with|use) (?:(?:the |this )?(?:new )?(?:address|url):? )?)?["'<]?(https?:\/\/[^\s"'<>]+?|\b(?:localhost|\d{1,3}(?:\.\d{1,3}){3}):\d+[^\s"'<>]*?)["'>]?(?=[,.;!?]?(?:\s|$))/i;
const BROWSER = /^(?:web|browser|chrome|chromium)$/i;
const NAMED_PLACE = /(?:^| )(?:on|in|using|use) (?:the )?(?:device |phone )?(\S+)$/i;
const PROJECT = /^(?:use|switch to|open|select|go to) (?:the )?project:? ["']?(.+?)["']?$/i;

function tidy(text: string): string {
  let rest = text.replace(OPENING, '').replace(CONDITION, '');
  for (let before = ''; rest !== before;) {
    before = rest;
    rest = rest.replace(/[\s.,!?]$/, '').replace(CLOSING, '');
  }
  return rest;
}

/** Takes an address or a listed device out of the words. */
function withoutTarget(text: string, devices: string[]): { rest: string; place?: string } {
  const [phrase, address] = ADDRESS.exec(text) ?? [];
  if (phrase && address) {
    const rest = text
      .replace(phrase, ' ')
      .replace(/ +/g, ' ')
      .replace(/ instead$/i, '')
      .trim();
    const place = /^https?:/i.test(address) ? address : `http://${address}`;
    // A device on the network has a name of the same form.
    return { rest, place: devices.includes(address) ? address : place };
  }
  const named = NAMED_PLACE.exec(text);
  const word = named?.[1] ?? text;
  const place = BROWSER.test(word) && named ? 'web' : devices.find((id) => id.toLowerCase() === word.toLowerCase());
  return place === undefined ? { rest: text } : { rest: text.slice(0, named?.index ?? 0), place };
}

function requestOf(text: string, devices: string[]): ChatRequest {
  const projectId = PROJECT.exec(text)?.[1];
  if (projectId !== undefined) return { verb: 'project', projectId };
  if (/^(?:|help|what (?:else )?can you do|who are you)$/i.test(text)) return { verb: 'help' };
  const { rest, place } = withoutTarget(text, devices);
  for (const [verb, form] of FORMS) {
    const found = form.exec(rest);
    if (found) return { verb, subject: (found[1] ?? (verb === 'run' ? 'again' : '')).trim(), place };
  }
  return { verb: undefined, subject: rest, place };
}

function isUnderstood(request: ChatRequest): boolean {
  return request.verb !== undefined || (request.subject === '' && request.place !== undefined);
}

/** What a message asks for, in order. Its variables are hidden already. Only the start of a clause gives an order, so "don't run it" gives none. */
export function readRequests(message: string, devices: string[]): ChatRequest[] {
  if (message.length > MAX_CHARS) return [{ verb: 'help' }];
  const plain = message.replace(/[’‘]/g, "'").replace(/[“”`]/g, '"').replace(/\s+/g, ' ');
  const words = plain.replace(VARIABLES, '');
  const text = tidy(words.replace(/^[ ,.;]+/, '').trim());
  if (text === '' && words !== plain) return [{ verb: 'variables' }];
  const requests = text.split(NEXT_REQUEST).map((clause) => requestOf(tidy(clause), devices));
  // Words that were not understood may qualify the rest: "do not list and run them".
  if (requests.length > 1 && (requests.length > MAX_REQUESTS || !requests.every(isUnderstood)))
    return [{ verb: 'help' }];
  return requests;
}
