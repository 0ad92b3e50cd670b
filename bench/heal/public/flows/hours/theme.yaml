url: "http://app.test/"
name: "Change the theme"
properties:
  testCaseId: "hours-5"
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

# Step 1: Tap the palette icon in the header
# Expected: Choose Theme dialog opens with System selected
- extendedWaitUntil:
    visible:
      text: "Change Theme"
    timeout: 30000
- tapOn:
    text: "Change Theme"
- assertVisible:
    text: "Choose Theme"
- assertVisible:
    text: "Light"
- assertVisible:
    css: "[aria-checked=true]"
    childOf:
      text: "System"

# Step 2: Select Dark
# Expected: The dialog closes
- tapOn:
    text: "Dark"
- assertNotVisible:
    text: "Choose Theme"

# Step 3: Tap the palette icon again
# Expected: Dark is now the selected option
- tapOn:
    text: "Change Theme"
    width: 40
    height: 40
    tolerance: 2
- assertVisible:
    css: "[aria-checked=true]"
    childOf:
      text: "Dark"
