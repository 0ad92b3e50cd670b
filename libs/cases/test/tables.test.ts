import { describe, expect, it } from 'vitest';
import { csv, read, readTable, table, xlsx } from './fixtures.ts';

const BREW = ['Open Teas => List shown', 'Tap Brew => Timer runs'];

describe('layouts', () => {
  it.each<[string, string[]]>([
    [
      'TestRail, lists',
      [
        'ID|Title|Steps|Steps (Additional Info)|Steps (Expected Result)|Steps (Step)',
        'C1|Brew|||1. List shown~2. Timer runs|1. Open Teas~2. Tap **Brew**',
      ],
    ],
    [
      'TestRail, rows',
      ['ID|Title|Steps (Step)|Steps (Expected Result)', 'C1|Brew|Open Teas|List shown', '||Tap Brew|Timer runs'],
    ],
    [
      'Zephyr Scale',
      [
        'Key|Name|Objective|Test Script (Step-by-Step) - Step|Test Script (Step-by-Step) - Expected Result|Test Script (BDD)',
        'T-T1|Brew||Open Teas|List shown|',
        '|||Tap Brew|Timer runs|',
      ],
    ],
    [
      'Zephyr Squad',
      ['issuekey|Summary|TestStep|Test Result', 'T-1|Brew|Open Teas|List shown', '||Tap Brew|Timer runs'],
    ],
    ['Xray', ['TCID|Test Summary|Action|Data|Result', '1|Brew|Open Teas||List shown', '1||Tap Brew||Timer runs']],
    [
      'Qase',
      [
        'v2.id|title|steps_actions|steps_result|suite',
        '||||Teas',
        '1|Brew|1. "```\\nOpen Teas\\n```"~2. "Tap Brew"|1. "List shown"~2. "Timer runs"|Teas',
      ],
    ],
    [
      'Azure DevOps',
      [
        'ID|Work Item Type|Title|Test Step|Step Action|Step Expected',
        '|Test Case|Brew|||',
        '|||1|<p>Open Teas</p>|List shown',
        '|||2|Tap Brew|Timer runs',
      ],
    ],
    [
      'a first step that is repeated',
      [
        'Title|Test Step|Step Action|Step Expected',
        'Brew|1|Open Teas|List shown',
        '|1|Open Teas|List shown',
        '|2|Tap Brew|Timer runs',
      ],
    ],
    [
      'a column for each step',
      [
        'title|step_1_action|step_1_expected|step_2_action|step_2_expected|step_3_action',
        'Brew|Open Teas|List shown|Tap Brew|Timer runs|',
      ],
    ],
    [
      'a title, a margin and a banner',
      [
        'Release 4',
        '',
        '||TC#ID|Test_Title|Test Steps|Expected_Result|Status',
        '||Teas and more',
        '||1|Brew|1- Open Teas~2- Tap Brew|1. List shown~2. Timer runs|Pass',
      ],
    ],
    [
      'misspelt headers',
      [
        'ID|Test Scenearios|Steps for testers|Exepcted Result',
        '1|Brew|1. Open Teas~2. Tap Brew|1. List shown~2. Timer runs',
      ],
    ],
    [
      'headers with a prefix',
      ['Testcase_Name|Testcase_TestSteps|Testcase_ExpectedResult', 'Brew|Open Teas|List shown', '|Tap Brew|Timer runs'],
    ],
    [
      'a title above the step numbers',
      ['TC ID|Step #|Action|Expected', '1|Brew||', '|1|Open Teas|List shown', '|2|Tap Brew|Timer runs'],
    ],
    [
      'a title in the cell of steps',
      ['ID|Steps|Expected', '1|Brew~1. Open Teas~2. Tap Brew|1. List shown~2. Timer runs'],
    ],
    ['Portuguese', ['ID|Título|Passos|Resultado esperado', '1|Brew|Open Teas|List shown', '||Tap Brew|Timer runs']],
    [
      'results that the steps cite',
      ['Title|Steps|Expected', 'Brew|1. Open Teas (ER-2)~2. Tap Brew (Verify ER-1)|1. Timer runs~2. List shown'],
    ],
    ['an outline', ['Step|Action|Expected Result', '1|Brew|', '1.1|Open Teas|List shown', '1.2|Tap Brew|Timer runs']],
    [
      'labels above the steps',
      [
        'Test Case ID|K1|Test Case Description|Brew',
        'Test Case (Pass/Fail)|Fail',
        'Step #|Step Details|Expected Results',
        '1|Open Teas|List shown',
        '2|Tap Brew|Timer runs',
      ],
    ],
    [
      'Gherkin in a cell',
      ['Key|Name|Test Script (BDD)', 'T-1|Brew|When Open Teas~Then List shown~When Tap Brew~Then Timer runs'],
    ],
  ])('reads %s', (_, lines) => {
    const expected = { titles: ['Brew'], steps: [BREW], warnings: [] };
    expect(readTable(...lines)).toMatchObject(expected);
    expect(read(xlsx([{ rows: table(...lines) }]), 'cases.xlsx')).toMatchObject(expected);
  });

  it.each([
    '1. Sign in~2. Enter 2.5 kg~3. Save',
    '1. Sign in; 2. Enter 2.5 kg; 3. Save',
    '1: Sign in; 2: Enter 2.5 kg; 3: Save',
    '1.Sign in      2.Enter 2.5 kg       2.Save',
    '1. Sign in\\n2. Enter 2.5 kg\\n3. Save',
    '1> Sign in~2> Enter 2.5 kg~4> Save',
    'Step 1: Sign in~Step 2: Enter 2.5 kg~Step 3: Save',
    '* Sign in~* Enter 2.5 kg~* Save',
    'a. Sign in~b. Enter 2.5 kg~c. Save',
    'Sign in~Enter 2.5 kg~Save',
    'It can be saved~Steps:~1. Sign in~2. Enter 2.5 kg      3. Save',
    '<ol><li>Sign in</li><li>Enter 2.5 kg</li><li>Save</li></ol>',
  ])('splits %j, and gives its one result to the last step', (steps) => {
    expect(readTable('Title|Steps|Expected', `T|${steps}|Saved`).steps).toEqual([
      ['Sign in', 'Enter 2.5 kg', 'Save => Saved'],
    ]);
  });

  it('does not take a case for a second header', () => {
    const { titles } = readTable(
      'Id|Summary|Action|Result|Kind|Folder|Area',
      '1|One|Tap A|A||',
      '2|Two|Step description|Expected result|Test|Tea|Cups',
    );
    expect(titles).toEqual(['One', 'Two']);
  });

  it('takes ids from a first column that has no header', () => {
    expect(readTable('|Title|Steps', 'NC1|One|Tap A').cases[0]?.id).toBe('NC1');
  });

  it('keeps labels, section and priority as tags', () => {
    const { cases } = readTable(
      'Title|Steps|Labels|Section|Priority',
      'T|Tap A|smoke, ios|Teas|High',
      'U|Tap B|||undefined',
    );
    expect(cases.map(({ tags }) => tags)).toEqual([['smoke', 'ios', 'Teas', 'High'], undefined]);
  });
});

describe('workbooks', () => {
  const cases = (title: string) => table('Title|Steps|Expected', `${title}|Tap A|B`);
  const book = xlsx([
    { name: 'Summary', rows: table('Passed|Failed', '3|1') },
    { name: 'Login', rows: cases('In') },
    { name: 'Old', rows: cases('Gone'), hidden: true },
    { name: 'Bugs', rows: cases('Crash') },
    { name: 'Cart', rows: cases('Add') },
  ]);

  it('reads every sheet of cases, and names each other one', () => {
    const { titles, warnings } = read(book, 'b.xlsx');
    expect(titles).toEqual(['In', 'Add']);
    expect(warnings.map((warning) => /sheet "(\w+)"/.exec(warning)?.[1])).toEqual(['Summary', 'Old', 'Bugs']);
  });

  it('reads the one sheet that is asked for', () => {
    expect(read(book, 'b.xlsx', { sheet: 'old' }).titles).toEqual(['Gone']);
    expect(() => read(book, 'b.xlsx', { sheet: 'Nope' })).toThrow(/no sheet "Nope".*"Login"/);
  });

  it('gives a merged result to the last of its steps, and merged preconditions to each case', () => {
    const rows = table('Title|Preconditions|Steps|Expected', 'One|Signed in|Tap A|Done', '||Tap B|', 'Two||Tap C|Seen');
    expect(read(xlsx([{ rows, merges: ['A2:A3', 'B2:B4', 'D2:D3'] }]), 'b.xlsx').cases).toEqual([
      { title: 'One', preconditions: 'Signed in', steps: ['Tap A', 'Tap B => Done'] },
      { title: 'Two', preconditions: 'Signed in', steps: ['Tap C => Seen'] },
    ]);
  });

  it('gives a merged cell that starts a row early to the case below', () => {
    const rows = table('ID|Title|Steps', 'K1|One|1. Tap A~2. Tap B', '||1. Tap C~2. Tap D', 'K2|Two|');
    expect(read(xlsx([{ rows, merges: ['C3:C4'] }]), 'b.xlsx')).toMatchObject({ titles: ['One', 'Two'], warnings: [] });
  });

  it('shows numbers and dates as their cells do', () => {
    const styles =
      '<numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>';
    const row = (style: number, value: string) =>
      `<row><c r="B1" t="inlineStr"><is><t>Enter it</t></is></c><c s="${style}"><v>${value}</v></c></row>`;
    const xml = row(1, '71') + row(2, '45292') + row(0, '9.87654321E9');
    const [steps] = read(xlsx([{ rows: table('Title|Steps|Data', 'T|Open'), xml }], styles), 'b.xlsx').steps;
    expect(steps?.slice(1).map((step) => step.split(': ')[1])).toEqual(['0071', '2024-01-01', '9876543210']);
  });
});

describe('doubts', () => {
  it('names the row of a case that has no steps, and of an id that is used twice', () => {
    const { titles, warnings } = readTable('ID|Title|Steps', 'A1|One|Tap A', 'A2|Two|N/A', 'A1|Three|Tap C');
    expect(titles).toEqual(['One', 'Three']);
    expect(warnings).toEqual([
      'cases.csv, row 3: "A2 Two" has no steps, so it is skipped.',
      'cases.csv, row 4: the id "A1" is also that of the case at row 2. Both are kept.',
    ]);
  });

  it('says which column it guessed', () => {
    expect(readTable('No|Was|Steps|Expected', '1|Green tea|Tap A|B', '2|Black tea|Tap C|D')).toMatchObject({
      titles: ['Green tea', 'Black tea'],
      warnings: [expect.stringContaining('"Was" is read as the title')],
    });
    expect(readTable('ID|Description|Expected', 'A1|Tap Brew|Timer runs')).toMatchObject({
      steps: [['Tap Brew => Timer runs']],
      warnings: [expect.stringContaining('"Description" is read as the steps')],
    });
  });

  it('lists the headers that it does not know, and takes them by name or letter', () => {
    const file = csv(table('Was|Wie|Dann', 'Brew|Tap Brew|Timer runs'));
    expect(() => read(file)).toThrow(/Row 1: .*"Was", "Wie", "Dann".*--column steps=HEADER/);
    expect(read(file, 'c.csv', { columns: { title: 'was', steps: 'Wie', expected: 'C' } }).cases).toEqual([
      { title: 'Brew', steps: ['Tap Brew => Timer runs'] },
    ]);
  });

  it('says so when many rows become one case', () => {
    expect(readTable('Steps|Expected', ...Array(21).fill('Tap A|B')).warnings[0]).toContain(
      '21 rows below are read as one case',
    );
  });

  it('names the row where a quote is never closed', () => {
    expect(() => read('Title,Steps\nA,Tap A\nB,"Tap B\nC,Tap C\n')).toThrow(/row 3: a quote opens/);
  });
});

describe('test data', () => {
  const placed = (data: string) =>
    readTable('Title|Steps|Test Data', `T|1. Enter email~2. Enter password~3. Press Enter|${data}`).cases[0];

  it.each([
    'Email: a@b.co, Password: 0071',
    'Password = 0071; Email = a@b.co',
    'Email: a@b.co,~Password: 0071',
    'Email: a@b.co      Password: 0071',
    'Email: a@b.co Password: 0071',
    'Email>a@b.co~Password>0071',
    '- Email - a@b.co~- Password -~0071',
  ])('hands %j to the steps that name it', (data) => {
    expect(placed(data)).toEqual({
      title: 'T',
      steps: ['Enter email\nTest data: Email: a@b.co', 'Enter password\nTest data: Password: 0071', 'Press Enter'],
    });
  });

  it('marks a value that is only described, or blank', () => {
    expect(placed('Email: (blank), Password: A wrong Password.')?.steps.slice(0, 2)).toEqual([
      'Enter email\nTest data: Email: ""',
      'Enter password\nTest data: Password: <a wrong password>',
    ]);
  });

  it('leaves to the whole case what no step asks for', () => {
    expect(placed('Tea: Wrong Turn, Address: 12, Baker Street')?.preconditions).toBe(
      'Test data: Tea: Wrong Turn, Address: 12, Baker Street',
    );
  });
});
