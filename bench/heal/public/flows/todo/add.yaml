url: "http://app.test/"
name: "Add a task with the + button"
properties:
  testCaseId: "T-02"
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

# Step 1: Type "Buy milk" in the task field
- extendedWaitUntil:
    visible:
      text: "Add a new task\\.\\.\\."
    timeout: 30000
- tapOn:
    text: "Add a new task\\.\\.\\."
- inputText: "Buy milk"

# Step 2: Tap the + button
# Expected: Buy milk appears in the list
- tapOn:
    width: 58
    height: 32
    tolerance: 2
- assertVisible:
    text: "Buy milk"
    below:
      text: "Add a new task\\.\\.\\."
