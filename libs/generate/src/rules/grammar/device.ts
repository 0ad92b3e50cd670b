import { escapeExpressions, KEY_NAMES, type PlainCommand } from '@maestrosmith/flow';
import { fileStem } from '../../file-name.ts';
import { APP } from './vocabulary.ts';
import { groupsOf, pattern, QUOTED, type Wording } from './wording.ts';

type Form = [RegExp, (groups: string[], wording: Wording) => PlainCommand[] | undefined];

const PERMISSION = 'bluetooth|calendar|camera|contacts|location|microphone|notifications?|phone|photos|sms|storage|all';
const NUMBER = '(-?\\d+(?:\\.\\d+)?)';

function pressKey(name: string | undefined): PlainCommand[] | undefined {
  const wanted = name
    ?.toLowerCase()
    .replace(/^(?:return|done|go|search)$/, 'enter')
    .replace(/^esc$/, 'escape');
  const key = KEY_NAMES.find((known) => known.toLowerCase() === wanted);
  return key === undefined ? undefined : [key === 'Back' ? 'back' : { pressKey: key }];
}

function airplaneMode(words: string[]): PlainCommand[] {
  return [{ setAirplaneMode: /\b(?:off|disabled?)\b/i.test(words.join(' ')) ? 'disabled' : 'enabled' }];
}

export function permissionName(word: string): string {
  return word.toLowerCase().replace(/^notification$/, 'notifications');
}

export const PERMISSION_NAMES = PERMISSION;

const FORMS: Form[] = [
  [
    pattern`^(?:close|kill|quit|exit|stop|terminate|force[- ](?:stop|close|quit)) ${APP}(?: completely)?$`,
    () => ['stopApp'],
  ],
  [
    pattern`^(?:(?:minimi[sz]e|background) ${APP}|(?:send|put|move) ${APP} (?:to|in|into) (?:the )?background)$`,
    () => [{ pressKey: 'Home' }],
  ],
  [
    pattern`^(?:resume ${APP}|(?:bring|return to|switch back to) ${APP}(?: back)?(?: to the foreground)?)$`,
    () => [{ launchApp: { stopApp: false } }],
  ],
  [pattern`^(?:clear|reset|wipe) (?:the )?(?:app|application)(?:'s)? (?:data|state|storage)$`, () => ['clearState']],
  [
    pattern`^(?:(?:go|navigate|press|hit|swipe) back|back|return)(?: to (?:the )?(?:previous|last) (?:screen|page))?(?: again)?$|^(?:press|tap|click|hit|use)(?: on)? (?:the )?(?:(?:device|system|hardware|android|phone|browser)(?:'s)? back(?: button| key)?|back key)$|^press the back button$`,
    () => ['back'],
  ],
  [pattern`^(?:hide|dismiss|close) (?:the )?(?:on-screen |soft )?(?:keyboard|keypad)$`, () => ['hideKeyboard']],
  [
    pattern`^(?:press|hit) (?:the )?(enter|return|backspace|escape|esc|volume up|volume down)(?: key| button)?$`,
    ([name]) => pressKey(name),
  ],
  [
    pattern`^(?:press|hit|tap|click)(?: on)? (?:the )?(.+?)(?: key| (?:key |button )?(?:on|from) the keyboard)$|^press the (?:device|hardware|system) (\p{L}+) button$`,
    ([name, button], wording) => pressKey(wording.content(name || (button ?? ''))),
  ],
  [
    pattern`^(?:open|go to|navigate to|visit|launch|follow)(?: the)?(?: deep ?link| link| url| address)?:? (${QUOTED}|\S+)(?: in .*)?$`,
    ([link = ''], wording) => {
      const address = wording.content(link);
      return /^[a-z][\w+.-]*:\/\/\S*$/i.test(address) ? [{ openLink: escapeExpressions(address) }] : undefined;
    },
  ],
  [
    pattern`^(?:(?:take|capture|grab|save) (?:an? |the )?)?screen ?shot(?: (?:of|named|called|as) (?:the )?(.+)|:? (\S+\.png|${QUOTED}))?$`,
    ([name, file = ''], wording) => [
      { takeScreenshot: fileStem(wording.content(name || file).replace(/\.png$/i, '') || 'screenshot') },
    ],
  ],
  [
    pattern`^(?:(?:set|change|mock|simulate) )?(?:the )?(?:device(?:'s)? |gps )?(?:location|position|gps)(?: is)?(?: set)?(?: to| as|:)? \(?(?:lat(?:itude)?:? )?${NUMBER}(?:,| and)? ?(?:(?:lon|lng|long|longitude):? )?${NUMBER}\)?$`,
    ([latitude, longitude]) => [{ setLocation: { latitude, longitude } }],
  ],
  [
    pattern`^(?:rotate|turn|switch|(?:set|change) (?:the )?(?:device|phone|screen|orientation)|(?:the )?(?:device|phone) is)\b.*?\b(landscape|portrait)(?: mode| orientation)?$`,
    ([way = '']) => [{ setOrientation: way.toLowerCase() === 'portrait' ? 'PORTRAIT' : 'LANDSCAPE_LEFT' }],
  ],
  [
    pattern`^((?:turn|switch) o(?:n|ff)|enable|disable|activate) (?:the )?(?:airplane|aeroplane|flight) mode$`,
    airplaneMode,
  ],
  [
    pattern`^(?:(?:turn|switch) )?(?:the )?(?:airplane|aeroplane|flight) mode (?:is )?(?:turned )?(on|off|enabled|disabled)$`,
    airplaneMode,
  ],
  [
    pattern`^(grant|allow|deny|revoke) (?:the )?(${PERMISSION}) (?:permissions?|access)$`,
    ([verb = '', name = '']) => [
      { setPermissions: { permissions: { [permissionName(name)]: /grant|allow/i.test(verb) ? 'allow' : 'deny' } } },
    ],
  ],
  [pattern`^(?:pull(?: down)?|swipe down)(?: .+)? to refresh(?: .+)?$`, () => [{ swipe: { direction: 'DOWN' } }]],
];

/** Steps that concern the device or the app as a whole, and so need no widget. */
export function parseDeviceStep(clause: string, wording: Wording): PlainCommand[] | undefined {
  for (const [form, build] of FORMS) {
    const groups = groupsOf(form, clause);
    const commands = groups && build(groups, wording);
    if (commands) return commands;
  }
  return undefined;
}
