import { APP } from '../vocabulary.ts';
import { pattern, QUOTED } from '../wording.ts';
import { type Form, unclear } from './form.ts';

/** Starting and installing the app. */
export const APP_FORMS: Form[] = [
  [
    pattern`^(?:close|kill|quit|exit) (?:and|&) (?:re-?)?(?:open|launch|start) ${APP}$`,
    () => [
      { kind: 'device', commands: ['stopApp'] },
      { kind: 'launch', again: true, clean: false },
    ],
  ],
  [/^(?:[Rr]e-?l|[Ll])aunch \p{Lu}\S*$/u, () => [{ kind: 'launch', again: false, clean: false }]],
  [
    pattern`^(re-?)?(?:open|launch|start|run|load|bring up|fire up)(?: up)?(?: ${APP}| ${QUOTED} app| it(?= again))?((?: (?:again|fresh|afresh|from|with|for|on|as|in|after)\b.*)?)$`,
    ([again, rest = ''], _wording, clause) => {
      if (/ (?:as|with) (?!(?:an? )?(?:fresh|clean|clear))/i.test(rest))
        return unclear('It starts the app in a state that it does not spell out. Say what to tap and type.');
      if (!/\b(?:app|application|it)\b|^(?:re-?)?launch$|^restart$/i.test(clause)) return undefined;
      return [
        {
          kind: 'launch',
          again: again !== '' || /again/i.test(rest),
          clean: /fresh|clean|clear|first time|scratch/i.test(rest),
        },
      ];
    },
  ],
  [
    /^(?:re-?install|uninstall|install|update|upgrade) .*\bapp(?:lication)?\b/i,
    () => unclear('Maestro cannot install apps. Do this before the run.'),
  ],
];
