import fc from 'fast-check';
import { expect, it } from 'vitest';
import { auditApp } from '../src/index.ts';
import { appOf } from './app.ts';
import { flat, IMPORT, patchApp } from './patching.ts';
import { randomApp } from './random-app.ts';

const UNRELATED = `${IMPORT}Widget other() => Row(children: [TextField(), TextButton(onPressed: f, child: Text('Pay'))]);\n`;

it('names each control once and for good, and never wraps what needs its parent', async () => {
  const property = fc.asyncProperty(randomApp, async (source) => {
    const { before, after, read } = await patchApp(appOf(source));
    const left = before.findings.filter(({ skipped }) => skipped).length;
    const proposed = before.findings.flatMap((finding) => finding.proposed ?? []);
    expect(after.warnings).toEqual([]);
    expect(after.patch).toBeUndefined();
    expect(after.controls).toEqual({ total: before.controls.total, withIdentifier: before.controls.total - left });
    expect(after.findings.filter(({ rule }) => rule === 'duplicate-id')).toEqual([]);
    expect(flat(read())).not.toMatch(
      /identifier: [^,]*, child: (?:const )?(?:Expanded|FlexKey|flexed|BottomNavigationBarItem)\(/,
    );

    const grown = await auditApp(appOf({ 'lib/a.dart': source, 'lib/0.dart': UNRELATED }));
    expect(grown.findings.flatMap((finding) => (finding.file === 'a.dart' && finding.proposed) || [])).toEqual(
      proposed,
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
