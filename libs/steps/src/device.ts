import { KEY_NAMES } from '@maestrosmith/flow';
import { anyOf, keywords, type Parser, rule, single } from './grammar.ts';
import type { Action, DeviceAction } from './plan.ts';
import { DIALOG_NOUNS, MENU_NOUNS, looksLikeLabel, name } from './targets.ts';
import { phraseOf } from './tokens.ts';

const DEVICE = 'device|system|hardware|android|phone|browser';
const PRESS = 'press~|hit~|tap~|click~';
const PERMISSIONS = 'bluetooth calendar camera contacts location microphone notifications phone photos sms storage';
/** What the keyboard's own keys are called. */
const KEY_LABELS: Record<string, string> = {
  return: 'enter',
  done: 'enter',
  go: 'enter',
  search: 'enter',
  esc: 'escape',
};

export const APP = '[the|this|our|my] [mobile|flutter|web] (app|application)';

export const permission: Parser<string> = single(({ word }) =>
  PERMISSIONS.split(' ').find((known) => known === word || known === `${word}s`),
);

const key: Parser<DeviceAction> = (tokens) => {
  const said = phraseOf(tokens).toLowerCase();
  const known = KEY_NAMES.filter((each) => each.toLowerCase() === (KEY_LABELS[said] ?? said));
  return known.map((each) => (each === 'Back' ? { kind: 'back' } : { kind: 'pressKey', key: each }));
};
/** The keys that no app has a button for. */
const plainKey: Parser<DeviceAction> = (tokens) =>
  /^(?:enter|return|backspace|esc(?:ape)?|volume .+)$/i.test(phraseOf(tokens)) ? key(tokens) : [];

const link = single(({ text }) => (/^[a-z][\w+.-]*:\/\/\S*$/i.test(text) ? text : undefined));
const degrees = single(({ word }) => /^\(?(-?\d{1,3}(?:\.\d+)?)\)?$/.exec(word)?.[1]);
const orientation = keywords({ landscape: true, portrait: false });
const onOff = keywords({ 'on|enabled': true, 'off|disabled': false });
export const switching = keywords({
  'turn~ on|switch~ on|toggle~ on|enable~|tick~': true,
  'turn~ off|switch~ off|toggle~ off|disable~|untick~|uncheck~|deselect~|unselect~': false,
});

/** These read the same as a step and as a precondition. */
export const deviceSetting = anyOf<DeviceAction>(
  rule`[set~|change~|mock~|simulate~] [the] [device|gps] (location|position) [is] [set] [to|as|:] [lat|latitude] ${degrees} [,|and] [lon|lng|longitude] ${degrees}`(
    (latitude, longitude) => ({ kind: 'location', latitude, longitude }),
  ),
  rule`[rotate~|turn~|switch~|set~|change~] [the] [device|phone|screen|orientation] (to|into|is in) ${orientation} [mode|orientation]`(
    (landscape) => ({ kind: 'orientation', landscape }),
  ),
  rule`${switching} [the] (airplane|aeroplane|flight) mode`((on) => ({ kind: 'airplaneMode', on })),
  rule`[turn~|switch~] [the] (airplane|aeroplane|flight) mode [is] [turned] ${onOff}`((on) => ({
    kind: 'airplaneMode',
    on,
  })),
);

const one = anyOf<Action>(
  rule`(open~|launch~|start~|run~|reopen~|re-open~|relaunch~|re-launch~|restart~) ${APP}`(() => ({ kind: 'launch' })),
  rule`(open~|launch~|start~) ${name} (app|application)`((app) =>
    looksLikeLabel(app.name) ? { kind: 'launch', name: `${app.name} app` } : undefined,
  ),
  rule`(close~|kill~|quit~|exit~|stop~|terminate~|force close|force stop|force-stop|force quit) ${APP} [completely]`(
    () => ({ kind: 'stopApp' }),
  ),
  rule`(minimize~|minimise~|background~) ${APP}`(() => ({ kind: 'pressKey', key: 'Home' })),
  rule`(send~|put~|move~) ${APP} (to|in|into) [the] background`(() => ({ kind: 'pressKey', key: 'Home' })),
  rule`(resume~|bring~|return~ to|switch~ back to) ${APP} [back] [to the foreground]`(() => ({ kind: 'resumeApp' })),
  rule`(clear~|reset~|wipe~) [the] (app|application|app's) (data|state|storage)`(() => ({ kind: 'clearState' })),
  rule`(go back|goes back|navigate~ back|press~ back|back|return~) [to the previous screen|to the previous page|to previous screen|to previous page]`(
    () => ({
      kind: 'back',
    }),
  ),
  rule`(${PRESS}|use~) [on] [the] (${DEVICE}) back [button|key]`(() => ({ kind: 'back' })),
  rule`press~ the back (button|key)`(() => ({ kind: 'back' })),
  rule`(reload~|refresh~) the (page|browser|browser tab|app|application)`(() => ({ kind: 'launch' })),
  rule`(tap~|click~|touch~) [anywhere] outside [of] [the] [${DIALOG_NOUNS}|${MENU_NOUNS}|dropdown|it]`(() => ({
    kind: 'tapOutside',
  })),
  rule`(hide~|dismiss~|close~) [the] [on-screen|soft] keyboard`(() => ({ kind: 'hideKeyboard' })),
  rule`(press~|hit~) [the] ${plainKey} [button]`((action) => action),
  rule`(${PRESS}) [on] [the] ${key} (key|on the keyboard|key on the keyboard|button on the keyboard)`(
    (action) => action,
  ),
  rule`press~ the (${DEVICE}) ${key} button`((action) => action),
  rule`(open~|go to|navigate~ to|visit~|launch~|follow~) [the] [deep link|deeplink|link|url|address] [:] ${link}`(
    (address) => ({ kind: 'openLink', link: address }),
  ),
  rule`(take~|capture~|grab~) [a|the] (screenshot|screen shot)`(() => ({ kind: 'screenshot', name: 'screenshot' })),
  rule`(take~|capture~|grab~) [a|the] screenshot [of|named|called|as] ${name}`((file) =>
    file.quoted || looksLikeLabel(file.name) ? { kind: 'screenshot', name: file.name } : undefined,
  ),
  rule`${keywords({ 'grant~|allow~': true, 'deny~|revoke~': false })} [the] ${permission} (permission~|access)`(
    (allow, named) => ({ kind: 'permission', name: named, allow }),
  ),
  rule`(pull~|pull~ down|swipe~ down) to refresh`(() => ({ kind: 'swipe', direction: 'down' })),
  deviceSetting,
);

/** Steps about the device or the app as a whole, which need no element. */
export const deviceActions = anyOf<Action[]>(
  rule`(close~|kill~|quit~|stop~) and (reopen~|re-open~|relaunch~|restart~|open~) ${APP}`(() => [
    { kind: 'stopApp' },
    { kind: 'launch' },
  ]),
  rule`${one}`((action) => [action]),
);

/** "Calculator is open" says no more than a launch, if that is the app's name. */
export const appIsOpen: Parser<Action[]> = rule`${name} is (open|opened|launched|running)`((app): Action[] => [
  { kind: 'launch', name: app.name },
]);
