url: "http://app.test/"
name: "Subtraction gives a negative number"
properties:
  testCaseId: "CALC-5"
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

# Step 2: Tap "3"
- extendedWaitUntil:
    visible:
      text: "3"
    timeout: 30000
- tapOn:
    text: "3"

# Step 3: Tap "-"
- tapOn:
    text: "-"

# Step 4: Tap "8"
- tapOn:
    text: "8"

# Step 5: Tap "="
# Expected: The display shows "-5"
- tapOn:
    text: "="
- assertVisible:
    text: "-5"
    above:
      text: "Del"
