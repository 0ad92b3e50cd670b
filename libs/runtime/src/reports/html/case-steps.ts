import {
  type Box,
  type CaseStepReport,
  type CaseStepStatus,
  type FlowReport,
  numberedMarks,
  placeOn,
  type Shot,
  wordsOf,
} from '@maestrosmith/contracts';
import { type Content, type Markup, markup } from '../markup.ts';
import { inlinePicture, type ReadArtifact } from './pictures.ts';

const TONES: Record<CaseStepStatus, string> = {
  passed: 'passed',
  failed: 'failed',
  unproven: 'unproven',
  not_checked: 'warned',
  not_run: 'skipped',
};

function styleOf(screen: Pick<Box, 'width' | 'height'>, box: Box): string {
  return Object.entries(placeOn(screen, box))
    .map((pair) => pair.join(':'))
    .join(';');
}

export function outlined(screen: Pick<Box, 'width' | 'height'>, box: Box, label: string | number): Markup {
  return markup`<span class="outline" style="${styleOf(screen, box)}"><b class="number">${label}</b></span>`;
}

function figureOf(step: CaseStepReport, shot: Shot, read: ReadArtifact): Content {
  const picture = shot.screenshot && inlinePicture(shot.screenshot, read, 'The screen on which the checks held');
  const sketch = shot.sketch?.map(
    (part) =>
      markup`<span class="part" data-role="${part.role}" style="${styleOf(shot, part.box)}">${wordsOf(part)}</span>`,
  );
  if (!picture && !sketch) return undefined;
  const marks = numberedMarks(step, shot).map(({ box, numbers }) => outlined(shot, box, numbers));
  return markup`<figure class="${shot.width > shot.height ? 'wide' : 'tall'}">
<div class="view" style="aspect-ratio:${shot.width}/${shot.height}">${picture || sketch}${marks}</div>
${!picture && markup`<figcaption class="muted">Drawn from the screen's elements</figcaption>`}</figure>`;
}

function stepOf(step: CaseStepReport, read: ReadArtifact): Markup {
  const { order, action, expected, status, notChecked = [], checks, shots } = step;
  const assertions = checks.map(
    (check, at) =>
      markup`<li><b class="number ${check.status}" title="${check.status}">${at + 1}</b><code class="${check.status !== 'passed' && check.status}">${check.description}</code></li>`,
  );
  return markup`
<li class="case-step is-${TONES[status]}"><div class="words">
<p><span class="chip ${TONES[status]}">${status.replace('_', ' ')}</span><strong>${order !== undefined && `Step ${order}: `}${action}</strong></p>
${expected && markup`<p><span class="muted">Expected:</span> ${expected}</p>`}
${notChecked.map((text) => markup`<p class="warned">Not checked: ${text}</p>`)}
${checks.length > 0 && markup`<ol class="checks">${assertions}</ol>`}
</div>${shots.length > 0 && markup`<div class="views">${shots.map((shot) => figureOf(step, shot, read))}</div>`}</li>`;
}

/** Each step of the case with its words, its assertions, and the screen on which they held. */
export function caseSection({ caseSteps, status }: FlowReport, read: ReadArtifact): Content {
  if (!caseSteps) return undefined;
  const checksNothing = status === 'passed' && caseSteps.every(({ checks }) => checks.length === 0);
  return markup`
${checksNothing && markup`<p class="message warned">This run checked nothing on the app: it only carried its commands out.</p>`}
${caseSteps.length > 0 && markup`<h3>What was checked</h3><ol>${caseSteps.map((step) => stepOf(step, read))}</ol>`}`;
}
