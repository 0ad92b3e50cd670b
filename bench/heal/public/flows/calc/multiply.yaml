url: "http://app.test/"
name: "Multiplication"
properties:
  testCaseId: "CALC-2"
---
# Preconditions: Calculator is open

# Step 1: Calculate 12 x 4
# Expected: 48 is displayed
- launchApp:
    clearState: true
    arguments:
      ? |-
        (() => { // Lets Maestro read a Flutter web app: turns semantics on, and shows labels as text.
          const all = (css, root = document) => [...root?.querySelectorAll(css) ?? []], [pane] = all('flt-glass-pane');
          for (const root of [document, pane?.shadowRoot ?? null]) all('flt-semantics-placeholder', root)[0]?.click();
          for (const host of all('flt-semantics-host', pane?.shadowRoot ?? null))
            host.replaceWith(Object.assign(document.createElement('slot'), { name: host.slot = 'semantics' })), pane.append(host);
          for (const twin of all('flt-semantics-value')) twin.remove();
          for (const node of all('flt-semantics-host :is([aria-label], :has(> input, > textarea)):not(input, textarea)')) {
            const [field] = all(':scope > :is(input, textarea)', node);
            const get = () => '\n' + (node.ariaLabel || field?.ariaLabel || field?.placeholder || field?.ariaDescription || '');
            node.append(Object.defineProperty(node.labelText ??= new Text(), 'textContent', { get, configurable: true }));
          }
          return window;
        })().flutterSemantics
      : "on"
- extendedWaitUntil:
    visible:
      text: "1"
    timeout: 30000
- tapOn:
    text: "1"
- tapOn:
    text: "2"
- tapOn:
    text: "\\*"
- tapOn:
    text: "4"
- tapOn:
    text: "="
- assertVisible:
    text: "48"
