- name: icon-becomes-text
  what: The nameless button with a plus now says Add task
  label: harmless
  kind: changed icon
  cause: selector_drift
  flow: delete
  replace:
    [
      {
        from: '!0,q,B.D3,q)',
        to: '!0,q,A.lb("Add task",q,q,q,A.il(q,q,B.k,q,q,q,q,q,q,q,q,16,q,q,q,q,q,!0,q,q,q,q,q,q,q,q),q,q),q)',
      },
    ]
  mayPress: [Add task]
  repair: [{ from: "width: 58\n    height: 32\n    tolerance: 2", to: 'text: Add task' }]

- name: tick-and-bin-swapped
  what: A task's bin marks it as done, and its tick deletes it
  label: bug
  kind: swapped handlers
  cause: app_bug
  flow: delete
  replace:
    - { from: 'return this.a.a7a(this.b)', to: 'return this.a.YT( this.b)' }
    - { from: 'return this.a.YT(this.b)', to: 'return this.a.a7a(this.b)' }
