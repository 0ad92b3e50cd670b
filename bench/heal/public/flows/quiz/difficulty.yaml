url: "http://app.test/"
name: "Difficulty levels"
properties:
  testCaseId: "quiz-8"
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

# Step 1: Tap Difficulty
# Expected: Any, Easy, Medium and Hard are offered
- extendedWaitUntil:
    visible:
      text: "Difficulty"
    timeout: 30000
- tapOn:
    text: "Difficulty"
- assertVisible:
    text: "Any"
- assertVisible:
    text: "Easy"
- assertVisible:
    text: "Medium"
- assertVisible:
    text: "Hard"

# Step 2: Tap Easy
# Expected: The dropdown now shows Easy and Hard is no longer visible
- tapOn:
    text: "Easy"
- assertVisible:
    text: "Easy"
    above:
      text: "Number of Questions"
    below:
      text: "Category"
- assertVisible:
    text: "Try your best"
- assertNotVisible:
    text: "(.*(\\n|\\S))?Hard((\\n|\\S).*)?"
