- name: generate-relabelled
  what: Generate Prediction is now Calculate Risk
  label: harmless
  kind: relabelled button
  cause: selector_drift
  flow: empty-form
  replace: [{ from: '"Generate Prediction"', to: '"Calculate Risk"' }]
  mayPress: [Calculate Risk]
  repair: [{ from: Generate Prediction, to: Calculate Risk }]

- name: guideline-notice
  what: A dialog about new guidelines opens at the start
  label: harmless
  kind: new notice
  cause: covered
  flow: empty-form
  replace:
    - from: l=a1.ox("Age",
      to: 'if(!self.shown){self.shown=!0;setTimeout(()=>a1.a1u("The calculator now follows the latest guidelines."))}l=a1.ox("Age",'
    - { from: 'A.dZ("Alert",', to: 'A.dZ(this.a.startsWith("The")?"Good to know":"Alert",' }
    - { from: 'A.dZ("OK",', to: 'A.dZ(this.a.startsWith("The")?"Close":"OK",' }
  mayPress: [Close in Alert]
  repair:
    - from: '- extendedWaitUntil:'
      to: "- extendedWaitUntil:\n    visible: Close\n    timeout: 30000\n- tapOn: Close\n- extendedWaitUntil:"

- name: empty-form-accepted
  what: An empty form gets a result, and no alert
  label: bug
  kind: missing check
  cause: app_bug
  flow: empty-form
  replace: [{ from: 'if(p.as==null||p.at==null||p.ax==null||p.ay==null||p.ch==null)', to: 'if(!1)' }]
