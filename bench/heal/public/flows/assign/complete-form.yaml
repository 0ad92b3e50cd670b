url: "http://app.test/"
name: "Submit a complete form"
properties:
  testCaseId: "ASSIGN-3"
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

# Step 2: Enter username sara
- extendedWaitUntil:
    visible:
      text: "Username"
    timeout: 30000
- tapOn:
    text: "Username"
- inputText: "sara"

# Step 3: Enter password secret12
- tapOn:
    text: "Password"
- inputText: "secret12"

# Step 4: Enter email sara@example.com
- tapOn:
    text: "Email"
- inputText: "sara@example.com"

# Step 5: Tick Remember me
- tapOn:
    text: "Remember me"
- assertVisible:
    css: "[aria-checked=true]"
    childOf:
      text: "Remember me"

# Step 6: Select Female as gender
- tapOn:
    width: 32
    height: 32
    tolerance: 2
    leftOf:
      text: "Female"
    rightOf:
      text: "Male"
- tapOn:
    text: "Gender:"

# Step 7: Select Jordan from the Country dropdown
- tapOn:
    text: "Country"
- tapOn:
    text: "Jordan"

# Step 8: Click Submit
# Expected: Form Output screen shows Username sara, Gender FEMALE, Country Jordan and Remember Me Yes
- tapOn:
    text: "Submit"
- assertVisible:
    text: "Form Output"
- assertVisible:
    text: ".*(\\n|Summary)Username:\\nsara\\n.*"
- assertVisible:
    text: ".*\\nGender:\\nFEMALE\\n.*"
- assertVisible:
    text: ".*\\nCountry:\\nJordan\\n.*"
- assertVisible:
    text: ".*\\nRemember Me:\\nYes\\n.*"
