import { Catalog, toRegistry } from '@maestrosmith/registry';

export const REGISTRY = {
  appId: 'com.example.bank',
  version: '1',
  widgets: [
    { eventName: 'MobileNumber', file: 'login/login_screen.dart', line: 4, kind: 'field', hint: 'Mobile number' },
    { eventName: 'LoginAttempt', file: 'login/login_screen.dart', kind: 'button', label: 'Get OTP', screen: 'Login' },
    { eventName: 'EnterOTP', file: 'login/otp_screen.dart', kind: 'field', label: 'OTP' },
    { eventName: 'VerifyOTP', file: 'login/otp_screen.dart', kind: 'button', label: 'Verify' },
    { eventName: 'loan_${id}', file: 'loans/loans_screen.dart', pattern: 'loan_.*' },
  ],
};

export const catalog = new Catalog(toRegistry(REGISTRY, 'The sample'));

export const FLOWS = [
  `appId: com.example.bank # the app
name: Login
tags: [smoke, p0]
env:
  USER: demo
onFlowStart:
  - evalScript: \${output.count = 1 + 2}
---
- launchApp:
    clearState: true
    permissions: { all: deny }
# Step 1: type the number
- tapOn:
    id: "MobileNumber"
- inputText: "\${USER}"
- tapOn: Get OTP # maestrosmith-disable-line text-selector
- inputText: 1234
- tapOn: { id: "VerifyOTP", below: 'OTP.*' }
- extendedWaitUntil:
    visible: Dashboard
    timeout: 5000
- assertVisible: "Welcome"
`,
  `url: https://example.com
---
- runFlow:
    when: { true: "\${USER == 'a'}", platform: Web }
    commands:
      - inputText: |
          two
          lines
      - swipe: { start: "10%, 10%", end: "20%, 20%" }
- repeat:
    times: 2
    commands: [back, { tapOn: { point: "1,2" } }]
- tapon: 007
- tapOn: Verify
- runFlow: other.yaml
- assertTrue: \${/a+/.test(maestro.copiedText)}
- takeScreenshot: home
`,
];

export const FLOW_TOKENS =
  '- ¦: ¦  ¦---\n¦? ¦&a ¦*a¦!!str ¦|\n¦>-\n¦ # ¦- back\n¦- tapOn: a\n¦- tapOn: {id: a}\n¦- a\n¦a: b\n¦{a: ¦below: ¦.*¦(a|b)¦a{9}¦a+¦a.¦=>¦`¦%YAML 1.1\n¦...\n';
