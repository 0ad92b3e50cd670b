url: "http://app.test/"
name: "Add a recipe"
properties:
  testCaseId: "BOH-3"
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

# Step 2: Tap "Add Recipe"
- extendedWaitUntil:
    visible:
      text: "Add Recipe"
    timeout: 30000
- tapOn:
    text: "Add Recipe"

# Step 3: Enter "Tomato soup" in the Menu Name field
- tapOn:
    text: "Menu Name"
- inputText: "Tomato soup"

# Step 4: Enter "Quick and cheap" in the Description field
- tapOn:
    text: "Description"
- inputText: "Quick and cheap"

# Step 5: Tap "Save Recipe"
# Expected: The recipe is added to the list
- tapOn:
    text: "Save Recipe"
- assertVisible:
    text: "Tomato soup(\\n|Quick).*"
