# Hooks for https://pre-commit.com. They run the `evc` on your PATH; docs/lints.md shows their use.

# A change to one file can break a card in another, so each changed file's whole game is checked,
# in whatever folder it lies.
- id: evc-check
  name: evc check
  description: Checks the cards and their text
  entry: evc check --whole-games --deny warnings
  language: system
  files: \.(evc|deck)$|(^|/)translations/[^/]+\.po$
  require_serial: true

- id: evc-check-texts
  name: evc check (tables of texts)
  description: Checks card text in CSV files
  entry: evc check --deny warnings
  language: system
  files: (^|/)texts\.csv$
  require_serial: true

- id: evc-fmt
  name: evc fmt
  description: Lays out the sources
  entry: evc fmt
  language: system
  files: \.evc$
