import assert from 'node:assert/strict';
import { MAX_CASE_FILE_BYTES, readCases } from '@maestrosmith/cases';
import { testCaseSchema } from '@maestrosmith/contracts';
import { csv, xlsx } from '../../../libs/cases/test/fixtures.ts';
import { examples, MB, type Reader, tokens } from '../reader.ts';

const CELL_TOKENS =
  '1. ¦\n2) a¦Step 1: ¦- ¦a: b, ¦a=b¦<br>¦<li>¦<p ¦&amp;¦&#1¦Expected: ¦ -> ¦ER-1¦**¦Given a\n¦Test data: ';

const MARKDOWN = `---
tags: [smoke]
---
# Login

## TC-1: Sign in

**Preconditions:** Fresh install

Steps:
1. Open the [app](https://example.com)
   - Expected: \`Login\` is shown
2. Tap **Get OTP**

| Step | Action | Expected result |
| --- | :-: | --- |
| 1 | Tap Pay | Paid |

\`\`\`gherkin
Scenario: Pay
  When I tap Pay
\`\`\`
`;

const GHERKIN = `# language: en
@smoke
Feature: Login
  Background:
    Given the app is open
  Rule: A code is needed
  Scenario Outline: Sign in as <user>
    When I enter "<user>"
      | Field | Value |
      | OTP   | 1234  |
    And I type
      """
      a note
      """
    Then "Welcome" is shown
    Examples:
      | user |
      | ann  |
`;

const SHEET = `<row r="2"><c r="A2" s="1"><v>45000.5</v></c><c r="B2" t="inlineStr"><is><r><t>1. Tap Pay_x000D_</t></r></is></c><c r="C2" t="b"><f>A1</f><v>1</v></c></row>
<row r="3"><c r="A3" s="2"><v>12</v></c><c r="B3" t="s"><v>1</v></c></row>
¶A2:A3¶<numFmts><numFmt numFmtId="164" formatCode="[$-409]#,##0.00;d mmm yy"/></numFmts><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs>`;

function workbook(text: string): Uint8Array {
  const [xml, merge = '', styles] = text.split('¶');
  return xlsx([{ rows: [['Title', 'Steps', 'Expected']], xml, merges: [merge] }], styles);
}

function cases(name: string, seeds: string[], own: string, toBytes = (text: string): Uint8Array => Buffer.from(text)) {
  return {
    seeds,
    tokens: tokens(`${CELL_TOKENS}¦${own}`),
    limit: /md|feature/.test(name) ? 10 * MB : MAX_CASE_FILE_BYTES,
    read: (text) => readCases(toBytes(text), name),
    check(text) {
      for (const each of readCases(toBytes(text), name).cases) {
        const { error } = testCaseSchema.safeParse(each);
        assert(!error, `A case that the API would refuse: ${error?.message}`);
      }
    },
  } satisfies Reader;
}

export const readers: Record<string, Reader> = {
  csv: cases(
    'cases.csv',
    [
      ...examples(/\.csv$/),
      'ID;Title;Step 1;Expected 1;Step 2;Expected 2\n1;Pay;Tap Pay;Paid;Go back;Home\n',
      'Title\tStep #\tAction\tExpected\nPay\t1\tTap Pay\tPaid\n\t2\tGo back\t\n',
      'Test case ID:,TC-1\nTitle:,Pay\n\nStep,Action,Expected\n1,Tap Pay,Paid\n',
    ],
    ',a¦a,b\n¦a\n¦,\n¦""¦Steps,¦Step 1,¦Title,Steps\n¦sep=',
  ),
  cell: cases(
    'cases.csv',
    [
      'Pay¶Fresh install¶1. Enter the PIN\n2. Tap "Pay" (ER-1)¶PIN: 1234, Name = Ann¶1. Typed\n2. Paid',
      'Pay¶¶<ol><li>Tap <b>Pay</b></li><li>Go back</li></ol>¶¶<p>Paid &amp; done</p>',
    ],
    'a\n¦and ',
    (text) => Buffer.from(csv([['Title', 'Preconditions', 'Steps', 'Test data', 'Expected'], text.split('¶')])),
  ),
  xlsx: cases('cases.xlsx', [SHEET], '<row>¦<c><v>1</v></c>¦<t>¦<!--¦<![CDATA[¦XFD1048576¦ a="b"¦yy¦0.0¦E+', workbook),
  markdown: cases('cases.md', [MARKDOWN], '# a\n¦## ¦> ¦  - a\n¦| a ¦```\n¦[a](¦<!--¦---\n¦`¦Steps:\n'),
  gherkin: cases('a.feature', [GHERKIN], '@a ¦| a ¦<user>¦"""\n¦Scenario: a\n¦Examples:\n¦And a\n¦| a |\n'),
  'cases-json': cases(
    'cases.json',
    [
      ...examples(/cases\.json$/),
      '{"suites":[{"title":"A","cases":[{"id":1,"title":"Pay","tags":["a"],"steps":[{"action":"Tap Pay","expected_result":"Paid"}]}]}]}',
    ],
    '{},¦"a",¦"steps":[¦"a":1,¦\\u0000¦\\ud800¦\\n',
  ),
};
