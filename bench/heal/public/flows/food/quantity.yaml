url: "http://app.test/"
name: "Raise a quantity in the cart"
properties:
  testCaseId: "food-1"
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

# Step 1: Tap the cart icon in the bottom bar
# Expected: YOUR CART opens and Price is $100
- extendedWaitUntil:
    visible:
      width: 56
      height: 56
      tolerance: 2
      leftOf:
        text: "Lunch"
    timeout: 30000
- tapOn:
    width: 56
    height: 56
    tolerance: 2
    leftOf:
      text: "Lunch"
- assertVisible:
    text: "YOUR CART"
- assertVisible:
    text: "\\$100"
    rightOf:
      text: "Price"
    below:
      text: "Lunch Food"
    above:
      text: "Delivery"

# Step 2: Tap + on Breakfast Food
# Expected: Its quantity becomes 2, Price goes up to $150 and Delivery stays $20
- tapOn:
    width: 32
    height: 32
    tolerance: 2
    leftOf:
      text: "Breakfast Food"
    above:
      text: "Lunch Food"
    index: 0
- assertVisible:
    text: "2"
    below:
      text: "Breakfast Food"
    above:
      text: "Lunch Food"
    leftOf:
      text: "Breakfast Food"
    rightOf:
      text: "Payment"
- assertVisible:
    text: "\\$150"
    rightOf:
      text: "Price"
    below:
      text: "Lunch Food"
    above:
      text: "Delivery"
- assertVisible:
    text: "\\$20"
    rightOf:
      text: "Delivery"
    below:
      text: "Price"
    above:
      text: "Payment"
