// Small pages, each with a flow that passes only if one command or selector works in one way.

export interface Trial {
  name: string;
  page: string;
  /** They follow a `launchApp`. */
  commands: string[];
  /** More of the header. */
  header?: string;
  /** Maestro fails it. */
  fails?: boolean;
  /** Our verdict is the other one, on purpose. docs/run.md lists these. */
  differs?: boolean;
}

type Rest = Partial<Pick<Trial, 'header' | 'fails' | 'differs'>>;

const FAILS: Rest = { fails: true };
const ONLY_HERE: Rest = { fails: true, differs: true };
const ONLY_THERE: Rest = { differs: true };

const trial = (name: string, page: string, commands: string[], rest: Rest = {}): Trial => ({
  name,
  page,
  commands,
  ...rest,
});
/** `assertVisible` takes 17 s to fail. */
const sees = (selector: string): string => `extendedWaitUntil: { visible: ${selector}, timeout: 3000 }`;
const holds = (condition: string): string => `assertTrue: ${JSON.stringify(`\${${condition}}`)}`;
const script = (code: string): string => `evalScript: ${JSON.stringify(`\${${code}}`)}`;
const picks = (selector: string, text: string): string[] => [
  `copyTextFrom: ${selector}`,
  holds(`maestro.copiedText == '${text}'`),
];
const at = (x: number, y: number, text: string, more = ''): string =>
  `<div style="position: absolute; left: ${x}px; top: ${y}px; width: 80px; height: 30px" ${more}>${text}</div>`;

const OUT = '<p id="out">none</p>';
const GRID = [0, 1, 2]
  .flatMap((row) => [0, 1, 2].map((column) => at(20 + 120 * column, 20 + 60 * row, `${'abc'[row]}${column}`)))
  .join('');
const CARDS = '<div id="one"><b>Tea</b><div><i>3</i></div></div><div id="two"><b>Milk</b><div><i>5</i></div></div>';
const COUNTER = `<button onclick="out.textContent = 'taps ' + (window.n = (window.n ?? 0) + 1)">Go</button>${OUT}`;
const FIELD = `<input id="name" placeholder="Name" oninput="out.textContent = '[' + value + ']'">${OUT}`;
const LONG = '<p>Top</p><div style="height: 1100px"></div><p>Bottom</p><div style="height: 100px"></div>';
const STORED = `${OUT}<script>out.textContent = 'visit ' + (localStorage.n = +(localStorage.n ?? 0) + 1)</script>`;

const TEXTS = [
  trial('a text matches whatever its case', '<p>Sign In</p>', [sees('sign in')]),
  trial('a text must match whole', '<p>Sign in now</p>', [sees('Sign in')], FAILS),
  trial('a pattern', '<p>Total 12.50</p>', [sees(String.raw`'Total \d+\.\d{2}'`)]),
  trial('a text that is its own pattern', '<p>Pay (2) + tax</p>', [sees('"Pay (2) + tax"')]),
  trial('a text that is no valid pattern', '<p>Pay (2</p>', [sees('"Pay (2"')]),
  trial('letter case beyond ASCII', '<p>ÉCOLE</p>', [sees('école')]),
  trial('a text does not span elements', '<p>Hello <b>Ada</b></p>', [sees('Hello Ada')], FAILS),
  trial('the first line break is dropped', '<pre>Tea\n2 left</pre>', [sees('Tea2 left')]),
  trial('a line break reads as a space', '<pre>Tea\n2 left</pre>', [sees('Tea 2 left')], ONLY_HERE),
  trial('indentation is no part of a text', '<p>\n    Welcome\n  </p>', [sees('Welcome')], ONLY_HERE),
  trial('a placeholder is text', FIELD, [sees('Name')]),
  trial('a value is text', '<input value="Ada">', [sees('Ada')]),
  trial('a placeholder under a value', '<input value="Ada" placeholder="Name">', [sees('Name')], ONLY_HERE),
  trial('a password is text', '<input type="password" value="hunter">', [sees('hunter')], ONLY_THERE),
  trial('aria-label is text', '<button aria-label="Close">x</button>', [sees('Close')], ONLY_HERE),
  trial(
    'a shadow root',
    '<div><template shadowrootmode="open"><p>Inner</p></template></div>',
    [sees('Inner')],
    ONLY_HERE,
  ),
  trial('a frame', '<iframe srcdoc="<p>Framed</p>"></iframe>', [sees('Framed')]),
  trial('display: none', '<p style="display: none">Gone</p>', [sees('Gone')], FAILS),
  trial('visibility: hidden', '<p style="visibility: hidden">Gone</p>', [sees('Gone')], ONLY_THERE),
  trial('opacity: 0', '<p style="opacity: 0">Faint</p>', [sees('Faint')], ONLY_THERE),
  trial('below the page', LONG, [sees('Bottom')], FAILS),
  trial(
    'cut off by a list',
    '<div style="height: 40px; overflow: auto"><p style="margin-top: 90px">Cut</p></div>',
    [sees('Cut')],
    ONLY_THERE,
  ),
  trial('under a cover', '<p>Under</p><div style="position: fixed; inset: 0; background: white"></div>', [
    sees('Under'),
  ]),
];

const SELECTORS = [
  trial(
    'id, from each attribute',
    '<p id="a">1</p><p aria-label="b">2</p><input name="c"><p title="d">4</p><p data-testid="e">5</p>',
    [...'abcde'].map((id) => sees(`{ id: ${id} }`)),
  ),
  trial('id hides the later attributes', '<p id="a" data-testid="e">1</p>', [sees('{ id: e }')], FAILS),
  trial('id, after its last slash', '<p id="app/save">1</p>', [sees('{ id: save }')]),
  trial('id and text on different nodes', CARDS, [sees('{ id: one, text: Tea }')], FAILS),
  trial('index, from the top and from the end', GRID, [
    ...picks('{ text: "[a-c]1", index: 1 }', 'b1'),
    ...picks('{ text: "[a-c].", index: -1 }', 'c2'),
  ]),
  trial('index past the end', GRID, [sees('{ text: "a.", index: 3 }')], FAILS),
  trial('below and above', GRID, [
    ...picks('{ text: ".1", below: a1 }', 'b1'),
    ...picks('{ text: ".1", above: c1 }', 'a1'),
  ]),
  trial('leftOf and rightOf', GRID, [
    ...picks('{ text: "b.", rightOf: b0 }', 'b1'),
    ...picks('{ text: "b.", leftOf: b2 }', 'b0'),
  ]),
  trial('a relation alone takes the first, not the nearest', GRID, picks('{ below: b1 }', 'c0')),
  trial('childOf', CARDS, picks(String.raw`{ text: '\d', childOf: { id: two } }`, '5')),
  trial('childOf takes only the first parent', CARDS, [sees('{ text: "5", childOf: { id: "one|two" } }')], FAILS),
  trial('childOf includes the parent', '<p id="own">Self</p>', [sees('{ text: Self, childOf: { id: own } }')]),
  trial('containsChild', CARDS, [sees('{ id: two, containsChild: Milk }')]),
  trial('containsChild is not for grandchildren', CARDS, [sees('{ id: two, containsChild: "5" }')], FAILS),
  trial('containsDescendants', CARDS, [sees('{ id: two, containsDescendants: [Milk, "5"] }')]),
  trial('size, with tolerance', at(10, 10, 'Box'), [
    sees('{ text: Box, width: 80, height: 30 }'),
    sees('{ width: 83, height: 30, tolerance: 3 }'),
  ]),
  trial('size, without', at(10, 10, 'Box'), [sees('{ text: Box, width: 83 }')], FAILS),
  trial('traits', '<p style="width: 50px; height: 50px">Sq</p>', [sees('{ text: Sq, traits: square }')]),
  trial('css', '<p class="hot">Tea</p>', picks('{ css: p.hot }', 'Tea')),
  trial('enabled', COUNTER, [sees('{ text: Go, enabled: true }')], ONLY_HERE),
  trial('checked', '<input id="box" type="checkbox" checked>', [sees('{ id: box, checked: true }')], ONLY_HERE),
  trial('focused', '<input id="box" autofocus>', [sees('{ id: box, focused: true }')], ONLY_HERE),
  trial('selected', '<p role="tab" aria-selected="true">Tab</p>', [sees('{ text: Tab, selected: true }')], ONLY_HERE),
  trial('a tappable match wins', `<p>Go</p>${COUNTER}`, ['tapOn: Go', sees('taps 1')], ONLY_HERE),
];

const INPUTS = [
  trial('tapOn', COUNTER, ['tapOn: Go', sees('taps 1')]),
  trial('tapOn with repeat', COUNTER, ['tapOn: { text: Go, repeat: 3, delay: 50 }', sees('taps 3')]),
  trial('doubleTapOn', COUNTER, ['doubleTapOn: Go', sees('taps 2')]),
  trial(
    'longPressOn',
    `<p onpointerdown="t = Date.now()" onpointerup="out.textContent = Date.now() - t > 900">Hold</p>${OUT}`,
    ['longPressOn: Hold', sees('"true"')],
  ),
  trial(
    'a point, in pixels and in percent',
    `${OUT}<script>onclick = (e) => out.textContent = e.x + ' ' + e.y</script>`,
    ['tapOn: { point: "30,200" }', sees('30 200'), 'tapOn: { point: "50%,25%" }', sees('400 150')],
  ),
  trial(
    'a point in an element',
    `${at(100, 100, 'Box')}${OUT}<script>onclick = (e) => out.textContent = e.x + ' ' + e.y</script>`,
    ['tapOn: { text: Box, point: "25%,50%" }', sees('120 115')],
  ),
  trial('a disabled target', '<button disabled>Go</button>', ['tapOn: Go'], ONLY_THERE),
  trial('inputText and eraseText', FIELD, [
    'tapOn: Name',
    'inputText: "Zoë 071"',
    sees('"[Zoë 071]"'),
    'eraseText: 2',
    sees('"[Zoë 0]"'),
  ]),
  trial('inputText with no focus', FIELD, ['inputText: Ada'], ONLY_THERE),
  trial(
    'text that a field does not take',
    '<input id="n" type="number">',
    ['tapOn: { id: n }', 'inputText: abc'],
    ONLY_THERE,
  ),
  trial('a date', `<input id="d" type="date" onchange="out.textContent = 'on ' + value">${OUT}`, [
    'tapOn: { id: d }',
    'inputText: "2020-03-14"',
    sees('on 2020-03-14'),
  ]),
  trial(
    'a select',
    `<select id="s" onchange="out.textContent = 'chose ' + value"><option>Tea<option>Milk</select>${OUT}`,
    ['tapOn: { id: s }', 'tapOn: Milk', sees('chose Milk')],
  ),
  trial('random input', FIELD, ['tapOn: Name', 'inputRandomNumber: { length: 4 }', sees(String.raw`'\[\d{4}\]'`)]),
  trial('copy and paste', `<p id="code">X7</p>${FIELD}`, [
    'copyTextFrom: { id: code }',
    'tapOn: Name',
    'pasteText',
    'setClipboard: "!"',
    'pasteText',
    sees('"[X7!]"'),
  ]),
  trial(
    'Enter and Backspace',
    `<form onsubmit="out.textContent = 'sent ' + q.value; return false"><input id="q"></form>${OUT}`,
    ['tapOn: { id: q }', 'inputText: abc', 'pressKey: Backspace', 'pressKey: Enter', 'hideKeyboard', sees('sent ab')],
  ),
  trial('Tab', FIELD, ['pressKey: Tab'], ONLY_HERE),
  trial('scroll', LONG, ['scroll', 'scroll', 'scroll', sees('Bottom'), 'assertNotVisible: Top']),
  trial('swipe', LONG, ['repeat: { times: 3, commands: [swipe: { direction: UP }] }', sees('Bottom')]),
  trial('scrollUntilVisible', LONG, [
    'scrollUntilVisible: { element: Bottom }',
    'scrollUntilVisible: { element: Top, direction: UP }',
  ]),
  trial(
    'back',
    `<a href="#next">Next</a>${OUT}<script>onhashchange = () => out.textContent = location.hash || 'home'</script>`,
    ['tapOn: Next', sees('"#next"'), 'back', sees('home')],
  ),
  trial(
    'a new tab',
    '<a href="?new" target="_blank">Open</a><script>if (location.search) document.write("<p>Second</p>")</script>',
    ['tapOn: Open', sees('Second')],
  ),
];

const APP = [
  trial('a launch keeps storage', STORED, [sees('visit 1'), 'stopApp', 'launchApp', sees('visit 2')]),
  trial('clearState', STORED, [
    sees('visit 1'),
    'launchApp: { clearState: true }',
    sees('visit 1'),
    'clearState',
    'launchApp',
    sees('visit 1'),
  ]),
  trial('openLink', `${OUT}<script>out.textContent = 'at ' + location.search</script>`, [
    'openLink: ${PAGE}?x',
    sees(String.raw`'at \?x'`),
  ]),
  trial('launch arguments', `${OUT}<script>setInterval(() => out.textContent = 'mode ' + window.mode, 50)</script>`, [
    'launchApp: { arguments: { mode: demo } }',
    sees('mode demo'),
  ]),
  trial(
    'dark mode',
    OUT,
    ['assertLightMode', 'setDarkMode: enabled', 'assertDarkMode', 'toggleDarkMode', 'assertLightMode'],
    ONLY_HERE,
  ),
  trial('what only a phone has', OUT, [
    'setOrientation: PORTRAIT',
    'setAirplaneMode: disabled',
    'clearKeychain',
    'setPermissions: { permissions: { all: allow } }',
    'killApp',
  ]),
  trial('a wait', `${OUT}<script>setTimeout(() => out.textContent = 'done', 1500)</script>`, [
    'assertVisible: done',
    'assertNotVisible: none',
    'waitForAnimationToEnd',
  ]),
  trial('what stays is not gone', OUT, ['extendedWaitUntil: { notVisible: none, timeout: 1500 }'], FAILS),
];

const CONTROL = [
  trial(
    'variables',
    '<p>Hello Ada</p>',
    [sees('"Hello ${WHO}"'), holds("(MISSING || 'x') == 'x'"), holds("maestro.platform == 'web'")],
    { header: 'env: { WHO: Ada }' },
  ),
  trial('an escaped expression', '<p>${WHO}</p>', [sees(String.raw`'\${WHO}'`)]),
  trial('zero is false', OUT, [holds('0')], FAILS),
  trial('a script error', OUT, [script('null.x')], FAILS),
  trial('when', OUT, [
    'runFlow: { when: { visible: none, platform: Web }, commands: [evalScript: "${output.a = 1}"] }',
    'runFlow: { when: { platform: Android }, commands: [evalScript: "${output.a = 2}"] }',
    'runFlow: { when: { "true": "${1 > 2}" }, commands: [evalScript: "${output.a = 3}"] }',
    holds('output.a == 1'),
  ]),
  trial(
    "a sub-flow's variables end with it",
    OUT,
    ['runFlow: { env: { WHO: Bo }, commands: [assertTrue: "${WHO == \'Bo\'}"] }', holds("WHO == 'Ada'")],
    { header: 'env: { WHO: Ada }' },
  ),
  trial('repeat while', OUT, [
    script('output.n = 0'),
    'repeat: { times: 9, while: { "true": "${output.n < 4}" }, commands: [evalScript: "${output.n++}"] }',
    holds('output.n == 4'),
  ]),
  trial('retry', OUT, [
    script('output.n = 0'),
    'retry: { maxRetries: 2, commands: [evalScript: "${output.n++}", assertTrue: "${output.n == 3}"] }',
  ]),
  trial(
    'retry has a limit',
    OUT,
    [
      script('output.n = 0'),
      'retry: { maxRetries: 9, commands: [evalScript: "${output.n++}", assertTrue: "${output.n == 5}"] }',
    ],
    FAILS,
  ),
  trial('optional', OUT, [
    'assertTrue: { condition: "${false}", optional: true }',
    'tapOn: { text: Absent, optional: true }',
  ]),
  trial('onFlowStart', OUT, [holds('output.ready')], { header: 'onFlowStart: [evalScript: "${output.ready = true}"]' }),
  trial('onFlowComplete can fail a flow', OUT, [], { header: 'onFlowComplete: [assertTrue: "${false}"]', fails: true }),
  trial('json and faker', OUT, [holds("json('[1,2]')[1] == 2"), holds('faker.name().firstName().length > 0')]),
];

export const TRIALS: Record<string, Trial[]> = {
  texts: TEXTS,
  selectors: SELECTORS,
  inputs: INPUTS,
  app: APP,
  control: CONTROL,
};
