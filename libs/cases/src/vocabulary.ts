import { distance } from 'fastest-levenshtein';
import type { Field } from './options.ts';

/** `serial` is an id or a step's number, and `description` a title or the steps: the cells decide. */
export type Role = Field | 'serial' | 'description' | 'script' | 'kind' | 'bug' | 'other';

export interface Meaning {
  role: Role;
  /** Of two headers with one role, the lower rank is the surer. */
  rank: number;
}

const CASE = '(?:testcases?|tests?|cases?|tc)';
const NUMBER = '(?:id|no|nr|num|number|key|code|ref)';
const OF_CASE = '(?:d[eo]l?)?(?:caso(?:de(?:teste|prueba))?|teste|prueba)';

/** What records a run of a case, or who keeps it, and so says nothing about what to test. */
const OF_RUN = `(?:actual|obtained|observed)\\p{L}*|${CASE}?(?:status|type|owner|date|environment)|state|passfail|severity|attachments?|evidences?|screenshots?|author|version|(?:created|updated|executed|tested|reviewed|designed)(?:by|on|at|date)|resultado(?:obtido|obtenido|atual)|фактическиирезультат|статус|durum`;

/** Headers in lower case, with no spaces, accents or punctuation. */
const HEADERS: [Role, string][] = [
  [
    'id',
    `${CASE}${NUMBER}|(?:${NUMBER}|numberof)a?${CASE}|id${OF_CASE}|testfallid|matestcase|no(?:тест)?кеиса|用例编号|用例id`,
  ],
  ['id', 'id|key|v2id|identifier|identificador|identyfikator|codigo|ид|编号'],
  ['id', 'issueid|externalid|workitemid'],
  ['id', `issuekey|ref|tc|(?:test)?scenario${NUMBER}|tsid`],
  ['number', `(?:test)?steps?${NUMBER}|${NUMBER}(?:of)?step|order|position|(?:номер|no)шага`],
  ['serial', '(?:s|sl|sr|si|serial)?(?:no|n|nr|num|number)|stt|номер|序号'],
  [
    'title',
    `${CASE}?(?:title|name|summary)|(?:title|name)of(?:the)?${CASE}|(?:titulo|nombre|nome)(?:${OF_CASE})?|titel|titre|tytuł|nazwa|judul|baslık|название(?:тесткеиса|теста)?|заголовок|назва|наименование|用例(?:标题|名称)|标题|tieuđe`,
  ],
  ['title', `${CASE}|casos?de(?:teste|prueba)|testfall|casdetest|тесткеис|тестовыислучаи`],
  [
    'title',
    `${CASE}?scenarios?(?:name|title|description)?|cenario(?:deteste)?|escenario(?:deprueba)?|szenario|skenario|сценарии|testconditions?|idea`,
  ],
  [
    'description',
    `(?:${CASE}|target)?(?:description|desc|details?)|descri(?:cao|pcion)|beschreibung|описание|опис|opis|mota|deskripsi`,
  ],
  ['description', `${CASE}?(?:objectives?|purpose|goal)|objetivo|цель|celtestu`],
  [
    'preconditions',
    `(?:custom|${CASE})?(?:precond(?:ition)?s?|prereq(?:uisi?te?)?s?|presteps?|prepare?conditions?)|setup|given|initial(?:state|conditions?)|assumptions?(?:andpreconditions?)?|precondi(?:cao|coes|cion|ciones)|prerr?equisitos?|vorbedingung(?:en)?|voraussetzung(?:en)?|prerequis|пред(?:варительные)?услови[ея]|передумов[аи]|warunkiwstepne|onkosul(?:lar)?|前置条件|前提条件|đieukien(?:tienquyet)?`,
  ],
  [
    'steps',
    'stepsstep|steps?actions?|testscriptstepbystepstep|(?:test)?steps?(?:description|details?|text|summary)|(?:test|user)?actions?|operations?|acao|acoes|accion(?:es)?|aktion|деиствие',
  ],
  [
    'steps',
    `(?:${CASE}|custom|manual|manualtest|detailed|execution|testexecution|testing|reproduction|repro)?steps?(?:to(?:be)?(?:reproduce|produce|execute|perform|follow|test)d?|followed|toreplicate|performed|separated|andactions)?|(?:${CASE})?procedures?|(?:test)?instructions?|howtotest|pass?os?(?:apasso|deteste|deprueba|aseguir|parareproduzir|deexecucao)?|(?:test)?schritte?|etapes?(?:detest)?|шаги?(?:воспроизведения|теста)?|кроки|kroki|(?:test)?adımlar[ıi]?|langkah(?:langkah|pengujian)?|(?:测试|操作)?步骤|手順|(?:cac)?buoc(?:thuchien)?`,
  ],
  ['script', 'testscript(?:plaintext|bdd)?|(?:gherkin|unstructured|cucumber)(?:definition|scenario)?|bdd(?:scenario)?'],
  [
    'data',
    `(?:${CASE}|steps?|input|sample|testscriptstepbysteptest)?(?:data|inputs?)(?:used|values?|required|needed|set)?|inputvalues?|dados(?:de(?:teste|entrada))?|datos(?:de(?:prueba|entrada))?|testdaten|donnees(?:detest)?|(?:тестовые|входные)?данные|danetestowe|testverisi|测试数据|dulieu(?:test|kiemthu)?`,
  ],
  [
    'expected',
    '(?:steps?|testscriptstepbystep|custom|test)?(?:exp|expect|expected|excepted|expeted)(?:test|system)?(?:results?|outputs?|outcomes?|behaviou?rs?|responses?)?|expectations?|steps?results?|resultados?esperados?|erwartete?s?ergebnis(?:se)?|resultats?attendus?|ожидаемы[ие]результаты?|очікувании\\p{L}*|oczekiwany(?:rezultat|wynik)|beklenensonuc|hasilyangdiharapkan|(?:预期|期望|期待)[结結]果|ketquamong(?:đoi|muon)',
  ],
  [
    'expected',
    '(?:test)?results?|outcome|verification|(?:acceptance|pass|success)criteri(?:a|on)|criterios?de(?:exito|sucesso|aceit(?:e|acao)|aceptacion)',
  ],
  ['tags', 'tags?|labels?|keywords|etiquetas|теги'],
  [
    'section',
    '(?:test)?(?:section|suite|folder|module|submodule|feature|component|category)s?(?:name)?|modulo|funcionalidade?|modul|модуль|раздел|模块',
  ],
  ['section', 'sectionhierarchy|areapath|testrepo(?:sitory)?(?:path|folder)?'],
  ['priority', `${CASE}?(?:priority|prio)|prioridade?|prioritat|priorite|приоритет|oncelik|优先级`],
  ['kind', 'workitemtype|issuetype'],
  ['bug', `(?:bug|defect)(?:report)?(?:${NUMBER}|title|summary|description)?`],
  [
    'other',
    'comments?|notes?|remarks?|observac(?:ao|oes|ion|iones)|postconditions?|poscondic\\p{L}*|cleanup|teardown|references?|requirements?',
  ],
  ['other', OF_RUN],
];

const PATTERNS = HEADERS.map(([role, words], rank) => ({ role, rank, pattern: new RegExp(`^(?:${words})$`, 'u') }));
/** Every cell of a sheet is tried, and few are headers. */
const ANY_HEADER = new RegExp(`^(?:${HEADERS.map(([, words]) => words).join('|')})$`, 'u');
const LONGEST_HEADER = 80;

/** "Test_Case ID:" and "test case id" are one header. */
export function squash(header: string): string {
  if (/^[ -"$-~]*$/.test(header)) return header.toLowerCase().replace(/[^a-z\d]+/g, '');
  return header
    .replace(/[#№](?! ?id)/gi, 'no')
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

function lookUp(header: string): Meaning | undefined {
  const squashed = squash(header);
  const known = [squashed, squashed.replace(/^testcase/, '')].find((text) => ANY_HEADER.test(text));
  return known === undefined ? undefined : PATTERNS.find(({ pattern }) => pattern.test(known));
}

/** What a header or label stands for. "Expected Result (ER)" and "Kroki testowe (steps)" go by their first known part. */
export function meaningOf(header: string): Meaning | undefined {
  if (header === '' || header.length > LONGEST_HEADER) return undefined;
  const whole = lookUp(header);
  // "Steps (Additional Info)" is not the steps.
  if (whole || /^steps \((?:additional|shared|references)/i.test(header)) return whole;
  if (/pass(?:ed)? ?\/ ?fail/i.test(header)) return lookUp('status');
  const [first = '', second = ''] = header.split(/[(/\\\n&]/);
  return first === header ? undefined : (lookUp(first) ?? (header.endsWith(')') ? lookUp(second) : undefined));
}

/** Whether a header or label stands for the record of a run, such as a status, a date or the bug that was found. */
export function isOfRun(header: string): boolean {
  const { role, rank } = meaningOf(header) ?? {};
  return role === 'bug' || role === 'kind' || rank === HEADERS.length - 1;
}

const TELLING_WORDS: [Role, string][] = [
  ['expected', 'expected'],
  ['expected', 'expecting'],
  ['expected', 'outcome'],
  ['preconditions', 'precondition'],
  ['preconditions', 'prerequisite'],
  ['steps', 'steps'],
  ['steps', 'procedure'],
  ['priority', 'priority'],
  ['title', 'title'],
  ['title', 'scenario'],
  ['description', 'description'],
];
const ABOUT_A_FIELD =
  /\b(?:actual|true|real|observed|id|no|number|count|total|status|type|date|time|shared|additional|references?|section|suite)\b/;

/** What an unknown header may stand for, by one of its words, even a misspelt one. Only a known header row is asked. */
export function hintOf(header: string): Meaning | undefined {
  const text = header
    .toLowerCase()
    .replace(/pre[ -]/, 'pre')
    .replaceAll('_', ' ');
  const words = text.match(/\p{L}+/gu) ?? [];
  if (header.length > LONGEST_HEADER || words.length > 5 || ABOUT_A_FIELD.test(text)) return undefined;
  if (/^pre(?:cond|req)/.test(text)) return { role: 'preconditions', rank: HEADERS.length };
  const [role] =
    TELLING_WORDS.find(([, known]) => words.some((word) => distance(word, known) <= (known.length < 6 ? 0 : 2))) ?? [];
  return role && { role, rank: HEADERS.length };
}

/** "Result" may be the expected one, or Pass and Fail. */
export function isVagueResult(header: string): boolean {
  return /^(?:(?:test)?results?|outcome)(?:pass\w*)?$/.test(squash(header));
}

/** Headers that only a test manager writes. Its results are known to belong to the step of the same number. */
export function isToolHeader(header: string): boolean {
  return /^(?:steps(?:step|actions|expectedresult|result)|stepexpected|testscriptstepbystep\w+)$/.test(squash(header));
}

const ID = String.raw`[A-Za-z][A-Za-z_.-]{0,24}[ _#-]{0,2}\d[\w.-]{0,24}`;
const ONLY_ID = new RegExp(`^${ID}$`);

const ID_FIRST = new RegExp(String.raw`^\[?(${ID})\]?(?:\s*[:.–—|-]\s*|\s+|$)(.*)$`, 's');
const COUNTED = /^(?:test ?case|test|case|scenario)(?: ?(?:id ?:?|#|no\.?))? ?(\d[\d.]*)(?:\s*[:.–—-]\s*|\s+|$)(.*)$/is;

/** Parts a heading such as "TC-7: Brew" into its id and its title. */
export function nameIn(heading: string): { id: string; title: string } {
  const text = heading
    .replace(/^[^\p{L}\d["]+/u, '')
    .replace(/^(?:test ?case(?: id)?|scenario|title)(?: ?[:–—-] ?| (?=[A-Z]+[-_]?\d))/i, '');
  const [, id = '', title = ''] = COUNTED.exec(text) ?? ID_FIRST.exec(text) ?? [];
  const bare = id.replace(/[.-]$/, '');
  return /^\d/.test(bare) || (looksLikeId(bare) && /^[A-Z]{2}|^[A-Z]\d|[_-]/.test(bare))
    ? { id: bare, title }
    : { id: '', title: text };
}

export function looksLikeId(text: string): boolean {
  return ONLY_ID.test(text) && (!text.includes(' ') || /^[A-Z]{1,4}\b/.test(text));
}
