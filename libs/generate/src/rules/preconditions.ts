import type { PlainCommand, PlainMap } from '@maestrosmith/flow';
import { splitSentences } from './grammar/clauses.ts';
import { parseDeviceStep, PERMISSION_NAMES, permissionName } from './grammar/device.ts';
import { type Expectation, parseExpectations } from './grammar/expectation.ts';
import { type Datum, splitTestData } from './grammar/test-data.ts';
import { isHandlingVerb } from './grammar/vocabulary.ts';
import { MAX_CLAUSE_CHARS, pattern, Wording } from './grammar/wording.ts';

export interface Preconditions {
  launch: PlainMap;
  commands: PlainCommand[];
  /** Preconditions that are worded as steps. */
  actions: string[];
  /** Where the app should be when the steps start. */
  expectations: Expectation[];
  /** What a flow cannot bring about, and the device must already have. */
  assumed: string[];
  data: Datum[];
}

const FRESH =
  /\b(?:fresh(?:ly)?|clean|first[- ](?:time|launch|run)|newly installed|(?:logged|signed)[- ]out|not (?:yet )?(?:logged|signed)[- ]?in|no (?:user|one|active session)|(?:data|state|storage) (?:is |has been )?cleared)\b/i;
const ALWAYS_TRUE =
  /^(?:none|n\/?a|nil|-+|no preconditions?|(?:the )?(?:\S+ )?(?:app|application|build|apk)(?: (?:is|must be|should be|has been))? (?:installed|launched|open|opened|running|started|available)(?: .*)?|(?:installed|launched|open|opened|running)|(?:(?:I|(?:the )?user) )?(?:open|launch|start)(?:s|es)? the (?:\S+ )?(?:app|application)|.*\b(?:internet|network|online)\b(?<!\bno .*)(?: connection| connectivity| access)?(?: is)?(?: available| active| on| stable)?)$/i;
const PERMISSION = pattern`^(?:the )?(${PERMISSION_NAMES}) (?:permissions?|access) (?:is |are |has been )?(not granted|denied|revoked|granted|allowed)$`;
/** State that lives on the server or with the tester, and so survives a clean start. */
const OUTSIDE_THE_APP =
  /\b(?:registered|valid|credentials|exists?|account|server|backend|test data|knows|device|internet|network|battery)\b/i;
/** Tells a text on the first screen from data that the app merely has. */
const ON_SHOW = /\b(?:shown|shows|displayed|visible|sees)\b/i;
const SIGNED_IN = /\b(?:logged|signed)[- ]?(?:in|on)|authenticated|session\b/i;
const HAS_SIGNED_IN = /\b(?:is|has|have|am|already) (?:logged|signed)[- ]?in\b/i;
/** "I tap Skip", as Gherkin has it. "User logged in" is a state. */
const SUBJECT = /^(?:I (?!\S+ed\b)|(?:the )?user (?=\S+s\b))/i;
/** A sign-in that gives its values, and so can be carried out. */
const SIGNS_IN = /^(?:log|sign) ?in (?:with|using) .*[\d@\uE000]/i;

export function readPreconditions(text: string): Preconditions {
  const wording = new Wording(text);
  const { rest, data } = splitTestData(wording.masked, wording);
  const result: Preconditions = { data, launch: {}, commands: [], actions: [], expectations: [], assumed: [] };
  const permissions: Record<string, string> = {};
  let fresh = false;
  let keepsState = false;

  for (const part of splitSentences(rest).flatMap((sentence) =>
    SIGNS_IN.test(sentence) ? sentence : sentence.split(/,? and (?!-?\d|lon)|, (?!-?\d|lon)/i),
  )) {
    if (part.length > MAX_CLAUSE_CHARS) {
      result.assumed.push(wording.original(part));
      continue;
    }
    const [, permission, verdict] = PERMISSION.exec(part) ?? [];
    const device = parseDeviceStep(part, wording);
    if (permission !== undefined)
      permissions[permissionName(permission)] = /^(?:granted|allowed)$/i.test(verdict ?? '') ? 'allow' : 'deny';
    else if (device) result.commands.push(...device);
    else if (SIGNS_IN.test(part)) result.actions.push(wording.original(part));
    else if (FRESH.test(part) && !HAS_SIGNED_IN.test(part)) fresh = true;
    else if (
      isHandlingVerb(part.replace(SUBJECT, '').split(' ')[0] ?? '') &&
      !/\b(?:is|are|app|application)\b/i.test(part)
    )
      result.actions.push(wording.original(part));
    else if (!ALWAYS_TRUE.test(part) || /\b(?:on|at) the .+ (?:screen|page)$/i.test(part)) {
      const onScreen = parseExpectations(part, wording).filter(
        ({ kind }) => kind === 'screen' || (kind === 'text' && ON_SHOW.test(part)),
      );
      result.expectations.push(...onScreen);
      if (onScreen.length > 0) continue;
      result.assumed.push(wording.original(part));
      keepsState ||= SIGNED_IN.test(part) || !OUTSIDE_THE_APP.test(part);
    }
  }
  // Wiping the app would undo a precondition such as "is logged in".
  result.launch.clearState = fresh || !keepsState;
  // A given map replaces Maestro's default, which allows everything.
  if (Object.keys(permissions).length > 0) result.launch.permissions = { all: 'allow', ...permissions };
  return result;
}
