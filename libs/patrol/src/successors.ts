import path from 'node:path';
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { contradicts, sameMeaning } from '@maestrosmith/heal';
import { sortsNamed } from '@maestrosmith/language';
import { ancestorsOf, isControl, MASK, subtreeOf } from '@maestrosmith/runtime';
import type { PatrolAccess } from './access.ts';
import { type NameKind, siteReader } from './sites.ts';
import { appSources, readSource } from './sources.ts';

export interface Name {
  kind: NameKind;
  value: string;
}

/** The name that a test did not find, and what the test was doing. */
export interface Missing extends Name {
  /** It was to be tapped or typed into. Otherwise it was expected. */
  actedOn: boolean;
  /** The descriptions of the taps before it. */
  taps: string[];
}

/** A name that the app no longer has, and those that mean the same and that it does have. */
export interface Drift extends Name {
  successors: string[];
}

export function nameOn(node: ScreenNode, kind: NameKind): string | undefined {
  return kind === 'key' ? node.id : node.text;
}

/** A control's key and its caption are on different widgets. */
function otherNames(screen: Screen, node: ScreenNode, kind: NameKind): string[] {
  if (kind === 'text') {
    const control = [node, ...ancestorsOf(screen, node)].find(isControl);
    return control?.id === undefined ? [] : [control.id];
  }
  const [caption, another] = subtreeOf(screen, node).flatMap(({ text }) => text ?? []);
  return caption !== undefined && another === undefined ? [caption] : [];
}

/** After a dead button, `checkout_page` is missing and `checkout_button` is still there. That is no rename. */
function canSucceed({ kind, value, actedOn, taps }: Missing, name: string, aliases: string[] = []): boolean {
  if (name.includes(MASK) || !sameMeaning(value, name)) return false;
  const wasTapped = (each: string): boolean =>
    taps.some((tap) => tap.includes(`"${each}"`) || tap.includes(`'${each}'`));
  if ([name, ...aliases].some(wasTapped)) return false;
  if (kind === 'text') return true;
  const was = sortsNamed(value);
  const now = sortsNamed(name);
  return (
    was.some((sort) => now.includes(sort)) ||
    (was.length === 0 && now.length === 0) ||
    (actedOn && (was.length === 0 || now.length === 0))
  );
}

export function successorsOn(screen: Screen, missing: Missing): ScreenNode[] {
  const { kind, value, actedOn } = missing;
  return screen.nodes.filter((node) => {
    const name = nameOn(node, kind);
    const aliases = name === undefined ? [] : otherNames(screen, node, kind);
    if (name === undefined || !canSucceed(missing, name, aliases)) return false;
    // What was expected is an outcome, for which a control cannot stand in.
    if (kind === 'key' && !actedOn && node.role === 'button' && !sortsNamed(value).includes('control')) return false;
    return !aliases.some((other) => contradicts([value], other));
  });
}

export interface InSource {
  /** A file that still spells the name. */
  keptIn?: string;
  successors: { value: string; place: string }[];
}

/** For a screen that nobody saw. A name that the app still has was not renamed, so it gets no successor. */
export async function searchSource(access: PatrolAccess, missing: Missing): Promise<InSource> {
  const { kind, value } = missing;
  const files = appSources(access).map((file) => ({
    name: path.relative(access.project, file),
    source: readSource(access.tree, file),
  }));
  const keptIn = files.find(({ source }) => source.includes(`'${value}'`) || source.includes(`"${value}"`))?.name;
  if (keptIn !== undefined) return { keptIn, successors: [] };
  const sitesIn = await siteReader();
  const successors = files
    .filter(({ name, source }) => name.endsWith('.dart') && source.includes(kind === 'key' ? 'Key' : 'Text('))
    .flatMap(({ name, source }) =>
      sitesIn(source)
        .filter(
          (site) => site.kind === kind && access.mask(site.value) === site.value && canSucceed(missing, site.value),
        )
        .map((site) => ({ value: site.value, place: `${name}:${site.line}` })),
    );
  return { successors };
}
