import { scratchFolder } from '@maestrosmith/testing/scratch';
import { expect, it } from 'vitest';
import { cli } from './cli.ts';

const APP = {
  'lib/login.dart': `import 'package:flutter/material.dart';
Widget login() => Row(children: [Expanded(child: TextField(controller: phone))]);
TextButton help() => TextButton(onPressed: ask, child: Text('Help'));
`,
};

it('prints only the diff with --patch, and what it left alone on standard error', async () => {
  const { status, out, err } = await cli(scratchFolder(APP), ['audit', '@', '--patch']);
  expect(status).toBe(0);
  expect(out).toMatch(/^--- a\/lib\/login\.dart\n\+\+\+ b\/lib\/login\.dart\n(?:[-+@ ].*\n)+$/);
  expect(out).toContain("identifier: 'login_phone_field'");
  expect(err).toMatch(/^login\.dart:3 The button "Help" .* leaves it alone: .*\n$/);
});
