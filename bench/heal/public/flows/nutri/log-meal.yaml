url: "http://app.test/"
name: "Log a meal"
properties:
  testCaseId: "NUTRI-2"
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

# Step 2: Open the navigation menu
- extendedWaitUntil:
    visible:
      text: "Open navigation menu"
    timeout: 30000
- tapOn:
    text: "Open navigation menu"

# Step 3: Tap Add a Meal
# Expected: Log Meal screen opens
- tapOn:
    text: "Add a Meal"
- assertVisible:
    text: "Log Meal"

# Step 4: Enter 500 in Calories
- tapOn:
    below:
      text: "Calories"
    index: 0
- inputText: "500"

# Step 5: Enter 30 in Protein
- tapOn:
    below:
      text: "Protein \\(g\\)"
    index: 0
- inputText: "30"

# Step 6: Enter 60 in Carbs
- tapOn:
    below:
      text: "Carbs \\(g\\)"
    index: 0
- inputText: "60"

# Step 7: Enter 10 in Fats
- tapOn:
    below:
      text: "Fats \\(g\\)"
    index: 0
- inputText: "10"

# Step 8: Tap Save Meal
# Expected: "Meal saved!" toast appears
- tapOn:
    text: "Save Meal"
- assertVisible:
    text: "Meal saved!"
