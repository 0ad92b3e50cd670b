import { servePages } from '@maestrosmith/testing/pages';
import { describe, expect, it } from 'vitest';
import { flowRunner, noBrowser } from './run-flow.ts';

const run = flowRunner();

/** The DOM of Flutter 3.3: all of it in a shadow root, and each label twice. */
const OLD_ENGINE = `<flt-glass-pane id=pane style="position:absolute;inset:0"></flt-glass-pane><script>
const root = pane.attachShadow({ mode: 'open' });
root.innerHTML = '<flt-semantics-placeholder></flt-semantics-placeholder><p>Paint</p><flt-semantics-host></flt-semantics-host>';
const [placeholder, , host] = root.children;
const node = (top, attributes, inside) =>
  '<flt-semantics style="position:absolute;width:200px;height:40px;top:' + top + 'px" ' + attributes + '>' + inside + '</flt-semantics>';
const labelled = (top, label, attributes = '') =>
  node(top, 'aria-label="' + label + '" ' + attributes, '<flt-semantics-value>' + label + '</flt-semantics-value>');
placeholder.onclick = () => {
  placeholder.remove();
  host.innerHTML = labelled(0, 'Add') + labelled(50, 'Add', 'tabindex=0') + node(100, '', '<input aria-label=Plant>');
  host.children[1].addEventListener('click', () =>
    host.insertAdjacentHTML('beforeend', labelled(150, 'Added ' + host.querySelector('input').value)));
};
</script>`;

describe.skipIf(noBrowser)('an engine that keeps its tree in a shadow root', () => {
  it('is started, typed into and tapped, and its paint is not read', async () => {
    const { url } = await servePages(OLD_ENGINE);
    const steps = [
      'tapOn: Plant',
      'inputText: Fern',
      'tapOn: Add',
      'assertVisible: Added Fern',
      'assertNotVisible: Paint',
    ];
    const { error } = await run(url, ['launchApp', ...steps].map((step) => `- ${step}`).join('\n'));
    expect(error).toBeUndefined();
  });
});
