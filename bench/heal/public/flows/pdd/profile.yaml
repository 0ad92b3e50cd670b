url: "http://app.test/"
name: "Placeholder profile page"
properties:
  testCaseId: "pdd-4"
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

# Step 2: Tap Profile
# Expected: "Coming Soon: Profile" is displayed
- tapOn:
    text: "Profile"
- assertVisible:
    text: "Coming Soon: Profile"

# Step 3: Tap "Back to Dashboard"
# Expected: The Operational Dashboard opens and says No data for selected period
- tapOn:
    text: "Back to Dashboard"
- assertVisible:
    text: "Operational Dashboard"
- assertVisible:
    text: "No data for selected period"
