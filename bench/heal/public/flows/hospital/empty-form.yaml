url: "http://app.test/"
name: "Submit an empty form"
properties:
  testCaseId: "hospital-8"
---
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

# Step 1: Scroll to the bottom and tap "Generate Prediction"
# Expected: An "Alert" dialog says "Please select all options before getting results."
- extendedWaitUntil:
    visible:
      text: "MG Hospitals"
    timeout: 30000
- repeat:
    times: 10
    commands:
      - scroll
- tapOn:
    text: "Generate Prediction"
- assertVisible:
    text: "Alert"
- assertVisible:
    text: "Please select all options before getting results\\."

# Step 2: Tap "OK"
# Expected: The dialog closes and the Age field still reads "Select Age"
- tapOn:
    text: "OK"
- assertNotVisible:
    text: "Alert"
- assertVisible:
    text: "Select Age"
    below:
      text: "Age"
    above:
      text: "LVSI Status"
