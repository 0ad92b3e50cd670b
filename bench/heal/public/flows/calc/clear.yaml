url: "http://app.test/"
name: "CE clears the display"
properties:
  testCaseId: "CALC-3"
---
# Step 1: Open the app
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

# Step 2: Press 9, then 5
# Expected: Display shows 95
- extendedWaitUntil:
    visible:
      text: "9"
    timeout: 30000
- tapOn:
    text: "9"
- tapOn:
    text: "5"
- assertVisible:
    text: "95"
    above:
      text: "Del"

# Step 3: Press CE
# Expected: Display is reset to 0
- tapOn:
    text: "CE"
- assertVisible:
    text: "0"
    above:
      text: "Del"
