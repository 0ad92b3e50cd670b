import { scratchFolder } from '@maestrosmith/testing/scratch';
import { describe, expect, it } from 'vitest';
import { cli } from './cli.ts';

const registry = (appId: string, ...widgets: object[]) => JSON.stringify({ appId, widgets });
const otp = { file: 'login.dart', label: 'Get OTP', kind: 'button' };
const FILES = {
  'old.json': registry(
    'a.b',
    { eventName: 'LoginAttempt', line: 8, ...otp },
    { eventName: 'SaveAccount', file: 'me.dart' },
    { eventName: 'Help', file: 'a.dart' },
  ),
  'new.json': registry(
    'a.b',
    { eventName: 'RequestOtp', line: 9, ...otp },
    { eventName: 'DeleteAccount', file: 'me.dart' },
    { eventName: 'Help', file: 'b.dart' },
  ),
  'other.json': registry('c.d'),
  'cases.json': '[]',
};

describe('diff', () => {
  it('prints each change, and the evidence for a rename', async () => {
    const { status, out } = await cli(scratchFolder(FILES), ['diff', '@/old.json', '@/new.json']);
    expect([status, ...out.trimEnd().split('\n')]).toEqual([
      0,
      'added    DeleteAccount  me.dart',
      'removed  SaveAccount  me.dart',
      'moved    Help  a.dart -> b.dart',
      'renamed  LoginAttempt -> RequestOtp  login.dart:9  [another name, same label, same kind, same file, 1 line apart]',
      '1 added, 1 removed, 1 moved, 1 renamed, 0 unchanged',
    ]);
  });

  it('answers in JSON, and warns of two different apps', async () => {
    const { json, err } = await cli(scratchFolder(FILES), ['diff', '@/old.json', '@/other.json', '--json']);
    expect(json).toMatchObject({ summary: { removed: 3 }, added: [], moved: [], renamed: [] });
    expect(err).toContain('a.b and c.d');
  });

  it.each(['missing.json', 'cases.json'])('exits with 2 and names %s', async (name) => {
    const { status, err } = await cli(scratchFolder(FILES), ['diff', '@/old.json', `@/${name}`]);
    expect([status, err]).toEqual([2, expect.stringContaining(name)]);
  });
});
