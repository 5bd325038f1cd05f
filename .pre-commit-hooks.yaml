# `language: rust` can't install from a workspace, so a script builds the validator.
- id: adl-validate
  name: adl validate
  description: Checks ADL manifests against the schema and the rules
  entry: integrations/adl validate
  language: script
  files: (^|/)agent\.ya?ml$
  require_serial: true

- id: adl-fix
  name: adl fix
  description: Migrates ADL manifests and mends slips, keeping comments
  entry: integrations/adl fix
  language: script
  files: (^|/)agent\.ya?ml$
  require_serial: true

- id: adl-card-validate
  name: adl card validate
  description: Checks A2A Agent Cards
  entry: integrations/adl card validate
  language: script
  files: (^|/)agent-card\.json$
  require_serial: true
