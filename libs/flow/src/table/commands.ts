import type { CommandSpec, EnumSpec, KeySpec, Meaning, StringSpec } from './types.ts';
import {
  BOOL,
  COMMANDS,
  COMMON_KEYS,
  CONDITION,
  ENV,
  EXPANDED,
  expanded,
  INT,
  KEY_NAMES,
  required,
  SELECTOR,
  SELECTOR_SHAPE,
  STRING,
} from './values.ts';

type Details = Partial<Omit<CommandSpec, 'name' | 'summary' | 'example'>>;

function command(name: string, summary: string, example: string, details: Details): CommandSpec {
  const own = details.keys ?? {};
  return { name, summary, example: `- ${example}`, ...details, keys: { ...own, ...COMMON_KEYS, ...own } };
}

function bare(name: string, summary: string, details: Details = {}): CommandSpec {
  return command(name, summary, name, { bare: true, ...details });
}

function onElement(name: string, summary: string, selector: string): CommandSpec {
  const details = { takesSelector: true, short: { key: 'text' }, keys: SELECTOR_SHAPE.keys };
  return command(name, summary, `${name}:\n    ${selector}`, details);
}

/** A command whose short form is the value of one key, and must be a YAML string. */
function shortFor(key: string, spec: StringSpec, details: Details = {}): Details {
  const keys = { [key]: required(spec), ...details.keys };
  return { ...details, short: { key, as: { ...spec, reading: 'stringOnly' } }, keys };
}

/** The three commands that Maestro reads by hand: any scalar in the short form, only strings in the long one. */
function handRead(key: string, means: Meaning, optional: KeySpec): Details {
  const spec = expanded(means);
  return {
    lax: true,
    short: { key, as: { ...spec, reading: 'retyped' } },
    keys: {
      [key]: { ...spec, reading: 'stringOnly', notNull: true },
      label: { ...EXPANDED, reading: 'stringOnly' },
      optional,
    },
  };
}

const DROPPED: KeySpec = { type: 'any', ignored: true };
const APP = shortFor('appId', EXPANDED, { bare: true, keys: { appId: EXPANDED } });
const APP_URL: KeySpec = { ...EXPANDED, synonymOf: 'appId' };
const PERMISSIONS = { type: 'map', of: expanded('permission') } as const;
const DIRECTIONS = ['UP', 'DOWN', 'LEFT', 'RIGHT'];
const ORIENTATIONS = ['PORTRAIT', 'LANDSCAPE_LEFT', 'LANDSCAPE_RIGHT', 'UPSIDE_DOWN'];
const MODE: EnumSpec = { type: 'enum', values: ['enabled', 'disabled'], match: 'exact' };
const SWITCH: Details = {
  lax: true,
  short: { key: 'value', as: { ...MODE, match: 'substring' } },
  keys: { value: required(MODE), optional: DROPPED },
};
const FLOW_FILE: StringSpec = { type: 'string', means: 'flowFile' };
const FILE_OR_COMMANDS = { file: FLOW_FILE, commands: COMMANDS, env: ENV };
const LENGTH = { keys: { length: { ...INT, default: 8 } } };
const CLOUD_OPTIONAL = { optional: { ...BOOL, default: true } };

function preset(spec: StringSpec, value: number | string): KeySpec {
  return { ...spec, default: value, notNull: true };
}

const APP_AND_DEVICE = [
  command(
    'launchApp',
    'Starts the app, after stopping it unless stopApp is false',
    'launchApp:\n    clearState: true',
    {
      ...APP,
      keys: {
        appId: EXPANDED,
        url: APP_URL,
        clearState: { ...BOOL, default: false },
        clearKeychain: { ...BOOL, default: false },
        stopApp: { ...BOOL, default: true },
        permissions: PERMISSIONS,
        arguments: { type: 'map', of: { type: 'any', expands: true } },
      },
    },
  ),
  bare('stopApp', 'Force-stops the app', APP),
  bare('killApp', 'Kills the app as the system does with a background process', APP),
  bare('clearState', "Wipes the app's data", APP),
  bare('clearKeychain', 'Wipes the iOS keychain'),
  command(
    'setPermissions',
    'Sets permissions to allow, deny or unset',
    'setPermissions:\n    permissions:\n      camera: "deny"',
    {
      keys: { permissions: required(PERMISSIONS), appId: EXPANDED, url: APP_URL },
    },
  ),
  command(
    'openLink',
    'Opens a deep link or a web address',
    'openLink: "shop://orders"',
    shortFor('link', EXPANDED, { keys: { autoVerify: BOOL, browser: BOOL } }),
  ),
  command('setLocation', "Sets the device's position", 'setLocation:\n    latitude: "12.97"\n    longitude: "77.59"', {
    keys: { latitude: required(expanded('decimal')), longitude: required(expanded('decimal')) },
  }),
  command(
    'travel',
    'Moves the device along a route, at a speed in m/s',
    'travel:\n    points: ["48.85,2.29", "48.86,2.33"]',
    {
      keys: {
        points: required({ type: 'list', of: { type: 'string', means: 'geoPoint' } }),
        speed: { type: 'number', default: 4 },
      },
    },
  ),
  command('setOrientation', 'Rotates the device', 'setOrientation: "LANDSCAPE_LEFT"', {
    lax: true,
    short: { key: 'orientation' },
    keys: { orientation: required({ type: 'enum', values: ORIENTATIONS, match: 'loose', expands: true }) },
  }),
  command('setAirplaneMode', 'Turns airplane mode on or off (Android)', 'setAirplaneMode: "enabled"', SWITCH),
  bare('toggleAirplaneMode', 'Flips airplane mode (Android)'),
  command('setDarkMode', 'Turns the dark theme on or off', 'setDarkMode: "enabled"', SWITCH),
  bare('toggleDarkMode', 'Flips the system theme'),
  command('addMedia', 'Adds pictures or videos to the gallery', 'addMedia:\n    - "receipt.png"', {
    short: { key: 'files' },
    keys: { files: required({ type: 'list', of: { type: 'string', means: 'mediaFile' } }) },
  }),
];

const GESTURES = [
  onElement('tapOn', 'Taps an element', 'id: "LoginAttempt"'),
  onElement('doubleTapOn', 'Taps an element twice', 'id: "photo"'),
  onElement('longPressOn', 'Holds an element for three seconds', 'id: "message"'),
  bare('scroll', 'Scrolls down once. It takes no direction'),
  command(
    'scrollUntilVisible',
    'Scrolls towards where an element lies until it shows',
    'scrollUntilVisible:\n    element:\n      id: "Logout"\n    direction: "DOWN"',
    {
      keys: {
        element: required(SELECTOR),
        direction: { type: 'enum', values: DIRECTIONS, match: 'anyCase', default: 'DOWN', notNull: true },
        timeout: preset(expanded('duration'), 20000),
        speed: preset(expanded('integer'), 40),
        visibilityPercentage: { ...INT, default: 100 },
        centerElement: { ...BOOL, default: false },
        waitToSettleTimeoutMs: INT,
      },
    },
  ),
  command(
    'swipe',
    'Moves a finger in a direction, optionally from an element, or from start to end',
    'swipe:\n    direction: "LEFT"',
    {
      lax: true,
      keys: {
        direction: { type: 'enum', values: DIRECTIONS, match: 'oneCase', notNull: true },
        from: SELECTOR,
        start: { type: 'string', reading: 'retyped' },
        end: { type: 'string', reading: 'retyped' },
        duration: { ...INT, default: 400, notNull: true },
        waitToSettleTimeoutMs: INT,
      },
    },
  ),
  bare('back', "Presses Android's back key, or goes back in the browser"),
];

const TEXT_INPUT = [
  command(
    'inputText',
    'Types into whatever has focus, so tap the field first',
    'inputText: "0071"',
    handRead('text', 'typedText', DROPPED),
  ),
  bare('inputRandomText', 'Types random letters', LENGTH),
  bare('inputRandomNumber', 'Types random digits', LENGTH),
  bare('inputRandomEmail', 'Types a random email address'),
  bare('inputRandomPersonName', "Types a random person's name"),
  bare('inputRandomCityName', 'Types a random city'),
  bare('inputRandomCountryName', 'Types a random country'),
  bare('inputRandomColorName', 'Types a random colour'),
  bare('eraseText', 'Presses backspace in the focused field', {
    short: { key: 'charactersToErase' },
    keys: { charactersToErase: { ...INT, default: 50 } },
  }),
  command('pressKey', 'Presses a hardware or keyboard key', 'pressKey: "Enter"', {
    short: { key: 'key' },
    keys: { key: required({ type: 'enum', values: KEY_NAMES, match: 'anyCase' }) },
  }),
  bare('hideKeyboard', 'Hides the keyboard. On Android it goes back when none is up'),
  onElement('copyTextFrom', "Keeps an element's text in maestro.copiedText", 'id: "order_number"'),
  command('setClipboard', 'Sets maestro.copiedText', 'setClipboard: "TEA-10"', shortFor('text', expanded('typedText'))),
  bare('pasteText', 'Types maestro.copiedText'),
];

const ASSERTIONS = [
  onElement('assertVisible', 'Waits for an element, and fails without it', 'text: "Dashboard"'),
  onElement('assertNotVisible', 'Waits for an element to be gone, and fails if it stays', 'id: "spinner"'),
  command(
    'assertTrue',
    'Fails unless a JavaScript expression is truthy',
    'assertTrue: "${output.total == 3}"',
    handRead('condition', 'condition', { ...BOOL, notNull: true }),
  ),
  command(
    'extendedWaitUntil',
    'An assertion with its own timeout, in milliseconds',
    'extendedWaitUntil:\n    visible:\n      id: "receipt"\n    timeout: 30000',
    {
      atLeastOneOf: ['visible', 'notVisible'],
      keys: { visible: SELECTOR, notVisible: SELECTOR, timeout: { ...expanded('duration'), default: 17000 } },
    },
  ),
  bare('waitForAnimationToEnd', 'Waits until the screen is still. It never fails', {
    keys: { timeout: { ...expanded('integer'), default: 15000 } },
  }),
  command(
    'assertScreenshot',
    'Compares the screen with a stored picture',
    'assertScreenshot: "home.png"',
    shortFor('path', EXPANDED, { keys: { thresholdPercentage: preset(expanded('decimal'), 95), cropOn: SELECTOR } }),
  ),
  bare('assertDarkMode', 'Fails unless the system theme is dark'),
  bare('assertLightMode', 'Fails unless the system theme is light'),
  command(
    'assertWithAI',
    "Has Maestro Cloud's model judge a statement about the screen",
    'assertWithAI: "A price is shown"',
    shortFor('assertion', EXPANDED, { avoid: 'cloud', keys: CLOUD_OPTIONAL }),
  ),
  bare('assertNoDefectsWithAI', "Has Maestro Cloud's model look for visual defects", {
    avoid: 'cloud',
    keys: CLOUD_OPTIONAL,
  }),
  command(
    'extractTextWithAI',
    "Has Maestro Cloud's model read text into a variable",
    'extractTextWithAI: "The order number"',
    shortFor('query', EXPANDED, {
      avoid: 'cloud',
      keys: { outputVariable: preset(STRING, 'aiOutput'), ...CLOUD_OPTIONAL },
    }),
  ),
];

const CONTROL = [
  command(
    'runFlow',
    'Runs a file or a list of commands, when a condition holds',
    'runFlow:\n    when:\n      visible: "Allow"\n    commands:\n      - tapOn: "Allow"',
    shortFor('file', FLOW_FILE, { exactlyOneOf: ['file', 'commands'], keys: { ...FILE_OR_COMMANDS, when: CONDITION } }),
  ),
  command(
    'repeat',
    'Repeats commands a number of times, or while a condition holds',
    'repeat:\n    times: 3\n    commands:\n      - scroll',
    {
      keys: { commands: required(COMMANDS), times: expanded('decimal'), while: CONDITION },
    },
  ),
  command(
    'retry',
    'Runs commands again when they fail, at most three more times',
    'retry:\n    maxRetries: 2\n    commands:\n      - tapOn: "Reload"',
    {
      exactlyOneOf: ['file', 'commands'],
      keys: { ...FILE_OR_COMMANDS, maxRetries: { ...expanded('integer'), default: 1 } },
    },
  ),
  command(
    'runScript',
    'Runs a JavaScript file',
    'runScript: "seed.js"',
    shortFor(
      'file',
      { type: 'string', means: 'scriptFile' },
      { keys: { env: { ...ENV, full: false }, when: CONDITION } },
    ),
  ),
  command(
    'evalScript',
    'Evaluates the JavaScript inside ${...}',
    'evalScript: "${output.total = 3}"',
    handRead('script', 'script', DROPPED),
  ),
  command(
    'takeScreenshot',
    'Saves a picture. Maestro adds .png',
    'takeScreenshot: "home"',
    shortFor('path', EXPANDED, { keys: { cropOn: SELECTOR } }),
  ),
  command(
    'startRecording',
    'Starts a video. Maestro adds .mp4',
    'startRecording: "checkout"',
    shortFor('path', EXPANDED),
  ),
  bare('stopRecording', 'Ends the video'),
  command('action', 'The old spelling of five bare commands', 'action: "back"', {
    avoid: 'outdated',
    shortOnly: true,
    short: { key: 'action' },
    keys: {
      action: required({
        type: 'enum',
        values: ['back', 'hideKeyboard', 'scroll', 'clearKeychain', 'pasteText'],
        match: 'exact',
      }),
    },
  }),
  command(
    'openBrowser',
    'A name that Maestro knows and always refuses. Use openLink',
    'openLink: "https://example.com"',
    { avoid: 'refused' },
  ),
];

/** Every Maestro command. The parser, the linter, the JSON Schema, the reference and the model's prompt all read this. */
export const COMMAND_TABLE: ReadonlyMap<string, CommandSpec> = new Map(
  [...APP_AND_DEVICE, ...GESTURES, ...TEXT_INPUT, ...ASSERTIONS, ...CONTROL].map((spec) => [spec.name, spec]),
);
