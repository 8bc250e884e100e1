- id: shipctl-validate
  name: shipctl validate
  description: Check every ship's syntax, rules, costs and campaign limits.
  entry: shipctl validate
  language: python
  # A change to one file, or its removal, can break the ships and fights of any other.
  pass_filenames: false
  always_run: true

- id: shipctl-fmt
  name: shipctl fmt
  description: Put .ship files into the canonical layout.
  entry: shipctl fmt
  language: python
  files: (?i)\.ship$
  require_serial: true
