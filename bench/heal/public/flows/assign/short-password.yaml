url: "http://app.test/"
name: "Short password is rejected"
properties:
  testCaseId: "ASSIGN-2"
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

# Step 2: Enter "sara" in Username
- extendedWaitUntil:
    visible:
      text: "Username"
    timeout: 30000
- tapOn:
    text: "Username"
- inputText: "sara"

# Step 3: Enter "123" in Password
- tapOn:
    text: "Password"
- inputText: "123"

# Step 4: Tap Submit
# Expected: Error "Password must be at least 6 characters" is displayed
- tapOn:
    text: "Submit"
- assertVisible:
    text: "Password must be at least 6 characters"
