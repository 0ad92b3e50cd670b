url: "http://app.test/"
name: "Delete a task"
properties:
  testCaseId: "TODO-4"
---
# Preconditions: A task "Buy milk" exists in the list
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
      text: "Add a new task\\.\\.\\."
    timeout: 30000
- tapOn:
    text: "Add a new task\\.\\.\\."
- inputText: "Buy milk"
- tapOn:
    width: 58
    height: 32
    tolerance: 2
- assertVisible:
    text: "Buy milk"
    below:
      text: "Add a new task\\.\\.\\."

# Step 1: Tap the trash icon next to Buy milk
# Expected: The task is removed and the empty message is shown again
- tapOn:
    traits: "square"
    childOf:
      text: "Buy milk"
    index: 1
- assertVisible:
    text: "📝 To-Do List"
- assertNotVisible:
    text: "(.*(\\n|\\S))?Buy milk((\\n|\\S).*)?"
- assertVisible:
    text: "No tasks yet! 🎉"
