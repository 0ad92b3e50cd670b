url: http://app.test/
name: Buy a phone
---
- launchApp:
    clearState: true
- extendedWaitUntil:
    visible: Samsung S24 Ultra.*
    timeout: 30000
- tapOn: Samsung S24 Ultra.*
- tapOn: Add
- assertVisible: Added to Cart.*
- tapOn: Back
- extendedWaitUntil:
    notVisible: Added to Cart.*
    timeout: 10000
- tapOn: .*Cart.*Tab 4 of 4
- assertVisible: Samsung S24 Ultra.*
- tapOn: Checkout
- assertVisible: Order Confirmed.*
