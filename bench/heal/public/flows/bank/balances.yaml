url: "http://app.test/"
name: "Account list shows balances"
properties:
  testCaseId: "BANK-2"
---
# Preconditions: User is on the welcome screen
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
      text: "Welcome to Royal Bank of Canada"
    timeout: 30000
- assertVisible:
    text: "Welcome to Royal Bank of Canada"

# Step 1: Click on View Accounts
# Expected: Your Accounts screen opens
- tapOn:
    text: "View Accounts"
- assertVisible:
    text: "Your Accounts"

# Step 2: Check the Chequing account
# Expected: Balance is $2500.00
- assertVisible:
    text: "Chequing Account\\n.*\\nBalance: \\$2500\\.00"

# Step 3: Check the Savings account
# Expected: Balance is $5000.00
- assertVisible:
    text: "Savings Account\\n.*\\nBalance: \\$5000\\.00"
