url: "http://app.test/"
name: "Log cardio exercise"
properties:
  testCaseId: "N-07"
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

# Step 1: Open the navigation menu
- extendedWaitUntil:
    visible:
      text: "Open navigation menu"
    timeout: 30000
- tapOn:
    text: "Open navigation menu"

# Step 2: Tap Add Exercise
- tapOn:
    text: "Add Exercise"

# Step 3: Enter 20 in Duration
- tapOn:
    below:
      text: "Duration \\(minutes\\)"
    index: 0
- inputText: "20"

# Step 4: Enter 150 in Calories Burned
- tapOn:
    below:
      text: "Calories Burned"
    index: 0
- inputText: "150"

# Step 5: Tap Save Exercise
# Expected: Exercise saved! is displayed
- tapOn:
    text: "Save Exercise"
- assertVisible:
    text: "Exercise saved!"

# Step 6: Go to Home from the menu
# Expected: Time today shows 20 / 30 minutes
- tapOn:
    text: "Open navigation menu"
- tapOn:
    text: "Home"
- assertVisible:
    text: ".*\\nTime today: 20 / 30 minutes"
