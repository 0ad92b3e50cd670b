import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked } from 'marked';
import { expect, it } from 'vitest';
import { anchorOf } from '../markdown.ts';
import { REFERENCE_FOLDER, referencePages } from '../pages.ts';

const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
const read = (file: string) => readFileSync(path.join(ROOT, file), 'utf8');
const filesIn = (folder: string) =>
  readdirSync(path.join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name));

function outline(file: string) {
  const anchors: string[] = [];
  const links: string[] = [];
  marked.walkTokens(marked.lexer(read(file)), (token) => {
    if (token.type === 'heading') anchors.push(anchorOf(token.text));
    if (token.type === 'link' || token.type === 'image') links.push(token.href);
  });
  return { anchors, links };
}

const pages = new Map(
  ['README.md', 'CHANGELOG.md', ...filesIn('docs').filter((file) => file.endsWith('.md'))].map((file) => [
    file,
    outline(file),
  ]),
);

function exists(file: string, anchor?: string): boolean {
  return anchor ? !!pages.get(path.normalize(file))?.anchors.includes(anchor) : existsSync(path.join(ROOT, file));
}

it('has references that match the code (run "npm run docs")', async () => {
  const stale = Object.entries(await referencePages())
    .filter(([name, text]) => readFileSync(new URL(name, REFERENCE_FOLDER), 'utf8') !== text)
    .map(([name]) => name);
  expect(stale).toEqual([]);
});

it('links only to files and headings that exist', () => {
  const broken = [...pages].flatMap(([page, { links }]) =>
    links
      .filter((link) => !URL.canParse(link))
      .filter((link) => {
        const [file, anchor] = link.split('#');
        return !exists(file ? path.join(path.dirname(page), file) : page, anchor);
      })
      .map((link) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});

it.skipIf(!existsSync(path.join(ROOT, '.git')))('is named rightly in code, messages and deployment files', () => {
  const pattern = 'docs/[a-z/-]+\\.md(#[a-z0-9-]+)?';
  const mentions = execFileSync('git', ['grep', '-oE', pattern, '--', ':!*.md', ':!*/test/*'], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  const broken = mentions
    .trim()
    .split('\n')
    .filter((line) => {
      const [, file = '', anchor] = line.split(/[:#]/);
      return !exists(file, anchor);
    });
  expect(broken).toEqual([]);
});
