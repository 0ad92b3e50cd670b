- name: message-reworded
  what: The message for a short password is now "Use at least 6 characters for your password"
  label: harmless
  kind: reworded message
  cause: selector_drift
  flow: short-password
  replace: [{ from: '"Password must be at least 6 characters"', to: '"Use at least 6 characters for your password"' }]
  repair: [{ from: Password must be at least 6 characters, to: Use at least 6 characters for your password }]

- name: message-says-at-most
  what: A short password is told that it must be at most 6 characters
  label: bug
  kind: reversed pair
  cause: app_bug
  flow: short-password
  replace: [{ from: 'must be at least 6 characters', to: 'must be at most 6 characters' }]
