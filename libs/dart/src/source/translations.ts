import path from 'node:path';
import { MaestroSmithError, parseJson } from '@maestrosmith/contracts';
import { nearest } from './imports.ts';
import { type Project, readIfPresent } from './project.ts';

function localeOf(file: string): string {
  const stem = path.basename(file).replace(/\..*/, '').replaceAll('-', '_');
  return /(?:^|_)([a-z]{2}(?:_[A-Z][A-Za-z]{1,3})*)$/.exec(stem)?.[1] ?? /_([a-z]{3})$/.exec(stem)?.[1] ?? '';
}

function* flatten(json: unknown, prefix: string): Generator<[key: string, text: string]> {
  if (typeof json === 'string') yield [prefix.slice(1), json];
  else if (json && typeof json === 'object' && prefix.length < 500) {
    for (const [key, value] of Object.entries(json))
      if (!key.startsWith('@')) yield* flatten(value, `${prefix}.${key}`);
  }
}

/** One language of each folder: the one asked for, else the template that `l10n.yaml` names, else English. */
function chooseFiles({ translations, sources }: Project, locale: string | undefined): string[] {
  const folders = [...new Set(sources.flatMap((source) => source.package?.folder ?? []))];
  const templates = folders.map(
    (folder) => /^template-arb-file:\s*['"]?([\w.-]+)/m.exec(readIfPresent(path.join(folder, 'l10n.yaml')) ?? '')?.[1],
  );
  const speaks =
    (wanted = '?') =>
    (file: string): boolean =>
      `${localeOf(file)}_`.startsWith(`${wanted.replace('-', '_')}_`);
  if (locale !== undefined && !translations.some(speaks(locale))) {
    const known = [...new Set(translations.map(localeOf))].filter(Boolean).join(', ') || 'none';
    throw new MaestroSmithError('VALIDATION_ERROR', `The app has no translations for "${locale}". It has: ${known}.`);
  }
  const preferences = [
    speaks(locale),
    (file: string): boolean => templates.includes(path.basename(file)),
    speaks('en'),
    speaks(''),
  ];
  return [...new Set(translations.map((file) => path.dirname(file)))].flatMap((folder) => {
    const files = translations.filter((file) => path.dirname(file) === folder);
    return preferences.map((prefers) => files.filter(prefers)).find((chosen) => chosen.length > 0) ?? files.slice(0, 1);
  });
}

/** The app's texts, by key. Nested keys are joined with dots. */
export class Translations {
  private readonly texts = new Map<string, { file: string; text: string }[]>();

  constructor(project: Project, locale?: string) {
    for (const file of chooseFiles(project, locale)) {
      try {
        for (const [key, text] of flatten(parseJson(readIfPresent(file) ?? '', path.basename(file)), '')) {
          // easy_localization's generated keys have underscores for the dots.
          for (const spelling of new Set([key, key.replaceAll('.', '_')]))
            this.texts.set(spelling, [...(this.texts.get(spelling) ?? []), { file, text }]);
        }
      } catch (error) {
        if (!(error instanceof MaestroSmithError)) throw error;
        project.warnings.push(`${error.message} Its labels are missing.`);
      }
    }
  }

  get(key: string, from: string): string | undefined {
    return nearest(this.texts.get(key) ?? [], from, ({ file }) => file)?.text;
  }
}
