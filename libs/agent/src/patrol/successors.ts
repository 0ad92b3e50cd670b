import path from 'node:path';
import type { Screen, ScreenNode } from '@maestrosmith/contracts';
import { ancestorsOf, isControl, MASK, subtreeOf } from '@maestrosmith/runtime';
import { contradicts, sameMeaning } from '../heal/meaning.ts';
import type { PatrolAccess } from './access.ts';
import { type NameKind, siteReader } from './sites.ts';
import { appSources, readSource } from './sources.ts';

export interface Name {
  kind: NameKind;
  value: string;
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

export function successorsOn(screen: Screen, { kind, value }: Name): ScreenNode[] {
  return screen.nodes.filter((node) => {
    const name = nameOn(node, kind);
    if (name === undefined || name.includes(MASK) || !sameMeaning(value, name)) return false;
    return !otherNames(screen, node, kind).some((other) => contradicts(value, other));
  });
}

export interface InSource {
  /** A file that still spells the name. */
  keptIn?: string;
  successors: { value: string; place: string }[];
}

/** For a screen that nobody saw. A name that the app still has was not renamed, so it gets no successor. */
export async function searchSource(access: PatrolAccess, { kind, value }: Name): Promise<InSource> {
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
          (site) => site.kind === kind && access.mask(site.value) === site.value && sameMeaning(value, site.value),
        )
        .map((site) => ({ value: site.value, place: `${name}:${site.line}` })),
    );
  return { successors };
}
