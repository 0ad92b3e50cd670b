import { type FlowReport, picturesOf } from '@maestrosmith/contracts';
import { type Content, Markup, markup } from '../markup.ts';

export type ReadArtifact = (name: string) => Uint8Array | undefined;

/** Keeps a flow that takes a screenshot in a loop from making a page that no browser opens. */
const MAX_PICTURES = 12;

export function inlinePicture(name: string, read: ReadArtifact, description: string): Markup | undefined {
  const bytes = read(name);
  if (!bytes) return undefined;
  const data = new Markup(Buffer.from(bytes).toString('base64'));
  return markup`<img alt="${description}" src="data:image/png;base64,${data}">`;
}

/** The flow's other artifacts: pictures inline, and the rest by name. */
export function picturesSection(flow: FlowReport, read: ReadArtifact): Content {
  const ofFailure = [flow.failure, ...(flow.failure?.glimpses ?? [])].map((each) => each?.screenshot);
  const shownAbove = new Set([...ofFailure, ...picturesOf(flow)]);
  const others = flow.artifacts.filter(({ name }) => !shownAbove.has(name));
  if (others.length === 0) return undefined;
  const shown = others.filter(({ contentType }) => contentType === 'image/png').slice(0, MAX_PICTURES);
  const figures = shown.map(
    ({ name }) =>
      markup`<figure>${inlinePicture(name, read, name)}<figcaption class="muted">${name}</figcaption></figure>`,
  );
  const listed = others
    .filter((artifact) => !shown.includes(artifact))
    .map(({ name }) => markup`<p class="note"><code>${name}</code></p>`);
  return markup`<h3>Files</h3><div class="gallery">${figures}</div>${listed}`;
}
