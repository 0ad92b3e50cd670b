url: "http://app.test/"
name: "Change direction"
properties:
  testCaseId: "pdd-8"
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

# Step 1: Tap the hamburger icon
- extendedWaitUntil:
    visible:
      text: "Open navigation menu"
    timeout: 30000
- tapOn:
    text: "Open navigation menu"

# Step 2: Select "Train Records"
# Expected: "No records found matching filters." is shown
- tapOn:
    text: "Train Records"
- assertVisible:
    text: "No records found matching filters\\."

# Step 3: Tap "Add New"
# Expected: The Add New Record screen opens, Direction is UP
- tapOn:
    text: "Add New"
- assertVisible:
    text: "Add New Record"
- assertVisible:
    text: "UP"
    above:
      text: "Select Type"
    below:
      text: "12345"

# Step 4: Change Direction to DN
# Expected: Direction shows DN
- tapOn:
    text: "UP"
- tapOn:
    text: "DN"
- assertVisible:
    text: "DN"
    above:
      text: "Select Type"
    below:
      text: "12345"
