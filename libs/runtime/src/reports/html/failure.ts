import type { Failure, Glimpse, LogLine, NearMatch } from '@maestrosmith/contracts';
import { type Content, type Markup, markup } from '../markup.ts';
import { screenOutline } from '../outline.ts';
import { fileAndLine } from '../place.ts';
import { formatDuration } from '../time.ts';
import { outlined } from './case-steps.ts';
import { inlinePicture, type ReadArtifact } from './pictures.ts';

function screenshotOf({ screenshot, screen, nearest }: Failure, read: ReadArtifact): Content {
  const picture = screenshot && inlinePicture(screenshot, read, 'The screen when the step failed');
  const outlines = screen && nearest.map(({ box }, index) => outlined(screen, box, index + 1));
  return picture && markup`<div class="shot">${picture}${outlines}</div>`;
}

function glimpseOf({ step, texts, screen, screenshot }: Glimpse, read: ReadArtifact): Markup {
  const picture = screenshot && inlinePicture(screenshot, read, 'The screen while that showed');
  return markup`<div class="evidence">${picture && markup`<div class="shot">${picture}</div>`}<div class="facts">
<h3>Shown for a moment after step ${step}</h3>${texts.map((text) => markup`<p><code>${text}</code></p>`)}
<details><summary>The tree of that moment</summary><pre class="scroll">${screenOutline(screen)}</pre></details>
</div></div>`;
}

function nearMatch({ id, text, role, reason }: NearMatch, index: number): Markup {
  const names = [role, text && JSON.stringify(text), id && `id: ${id}`].filter(Boolean).join('  ');
  return markup`<li><b class="number">${index + 1}</b><div><code>${names}</code><p class="muted">${reason}</p></div></li>`;
}

function logLine({ atMs, source, level, text }: LogLine): Markup {
  const tone = { info: '', warning: 'warned', error: 'failed' }[level];
  return markup`<tr><td class="duration muted">${formatDuration(atMs)}</td><td class="source muted">${source}</td><td><code class="${tone}">${text}</code></td></tr>`;
}

export function failureSection(failure: Failure, ofCase: string[], read: ReadArtifact): Markup {
  const { at, nearest, logs, screen } = failure;
  const tone = failure.kind === 'unproven' ? 'unproven' : 'failed';
  return markup`
<div class="message ${tone}"><strong>${failure.message}</strong>${ofCase.map((line) => markup`<p>${line}</p>`)}${at && markup`<p><code>${fileAndLine(at)}</code> <code class="muted">${at.description}</code></p>`}</div>
<div class="evidence">${screenshotOf(failure, read)}<div class="facts">
${nearest.length > 0 && markup`<h3>Nearest matches</h3><ol class="nearest">${nearest.map(nearMatch)}</ol>`}
${logs.length > 0 && markup`<h3>Logs</h3><div class="scroll"><table class="logs">${logs.map(logLine)}</table></div>`}
${screen && markup`<details><summary>The screen's tree${screen.url && markup` <code class="muted">${screen.url}</code>`}</summary><pre class="scroll">${screenOutline(screen)}</pre></details>`}
</div></div>${failure.glimpses?.map((glimpse) => glimpseOf(glimpse, read))}`;
}
