- name: tour-offered
  what: A dialog at the start offers a tour, with Not now and Start tour
  label: harmless
  kind: new notice
  cause: covered
  flow: theme
  replace:
    - from: s=a3.gafX()
      to: 'if(!self.shown){self.shown=!0;setTimeout(()=>{var n=null,text=w=>A.br(w,n,n,n,n,n,n,n),button=w=>A.qD(!1,text(w),n,n,n,n,n,n,{$0(){A.fQ(b6,!1).kp(n)}},n,n);A.auX(n,n,!0,n,{$1:()=>A.avn(A.b([button("Not now"),button("Start tour")],t.p),text("See how to plan a day in three steps."),text("New here?"))},b6,n,!0,t.z)})}s=a3.gafX()'
  mayPress: [Not now in Alert]
  repair:
    - from: '- extendedWaitUntil:'
      to: "- extendedWaitUntil:\n    visible: Not now\n    timeout: 30000\n- tapOn: Not now\n- extendedWaitUntil:"

- name: retitled-and-choice-ignored
  what: Choose Theme is now Pick a theme, and choosing Dark only closes it
  label: bug
  kind: bug behind a harmless change
  cause: app_bug
  flow: theme
  replace:
    - { from: '"Choose Theme"', to: '"Pick a theme"' }
    - from: "A.and.prototype={\n$1(a){if(a!=null){this.a.n4(a)"
      to: "A.and.prototype={\n$1(a){if(a!=null){"
  repair: [{ from: '"Choose Theme"', to: '"Pick a theme"' }]
