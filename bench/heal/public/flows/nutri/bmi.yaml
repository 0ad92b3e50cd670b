url: "http://app.test/"
name: "BMI is calculated"
properties:
  testCaseId: "NUTRI-4"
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

# Step 2: Navigate to Update User Info from the side menu
- extendedWaitUntil:
    visible:
      text: "Open navigation menu"
    timeout: 30000
- tapOn:
    text: "Open navigation menu"
- tapOn:
    text: "Update User Info"

# Step 3: Set Height (ft) to 6
- tapOn:
    text: "Height \\(ft\\)"
- eraseText
- inputText: "6"

# Step 4: Set Weight (lbs) to 180
# Expected: BMI is calculated as 24.4
- tapOn:
    text: "Weight \\(lbs\\)"
- eraseText
- inputText: "180"
- assertVisible:
    text: "BMI: 24\\.4"
