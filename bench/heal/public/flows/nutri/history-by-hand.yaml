url: http://app.test/
name: A day with no entries
---
- launchApp:
    clearState: true
- tapOn: Open navigation menu
- tapOn: View History
- tapOn: Load History
- assertVisible: No data found for this date.
