import { button, heading, text } from '../edits.ts';
import type { App } from '../model.ts';

/** A Flutter app with few identifiers, tested mostly by its texts. */
export const clinic: App = {
  skin: 'flutter',
  pages: {
    start: {
      widgets: [
        heading('title', 'Riverside Clinic'),
        button('book', 'Book appointment', { to: 'doctors' }),
        button('visits', 'My visits', { id: 'VisitsTab', to: 'visits' }),
      ],
    },
    doctors: {
      widgets: [
        heading('doctorsTitle', 'Choose a doctor'),
        button('okafor', 'Dr. Okafor\nDermatology', { to: 'slots', sets: { doctor: 'Dr. Okafor' } }),
        button('lind', 'Dr. Lind\nCardiology', { to: 'slots', sets: { doctor: 'Dr. Lind' } }),
      ],
    },
    slots: {
      widgets: [
        heading('slotsTitle', 'Tuesday'),
        button('early', 'Morning', { sets: { slot: 'morning' } }),
        button('late', 'Afternoon', { sets: { slot: 'afternoon' } }),
        button('next', 'Next', { id: 'SlotNext', to: 'booked', needs: ['slot'] }),
      ],
    },
    booked: {
      widgets: [heading('bookedTitle', 'You are booked'), text('summary', '{doctor}, Tuesday {slot}')],
    },
    visits: {
      widgets: [
        heading('visitsTitle', 'Visits'),
        text('visit', 'Blood test, 3 March'),
        button('details', 'Details', { id: 'VisitDetails', to: 'result' }),
      ],
    },
    result: { widgets: [heading('resultTitle', 'Results'), text('iron', 'Iron: 85 µg/dL')] },
  },
  files: {
    'config.yaml': 'flows:\n  - flows/*\n',
    'flows/book.yaml': `appId: com.example.clinic
---
- launchApp
- tapOn: "Book appointment"
- tapOn: "Dr. Lind.*"
- tapOn: "Afternoon"
- tapOn: "Next"
- assertVisible: "You are booked"
- assertVisible: "Dr. Lind, Tuesday afternoon"
`,
    'flows/results.yaml': `appId: com.example.clinic
---
- launchApp
- tapOn:
    id: "VisitsTab"
- assertVisible: "Blood test.*"
- tapOn: "Details"
- assertVisible: "Iron: 85.*"
`,
  },
};
