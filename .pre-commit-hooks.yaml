- id: rigform-validate
  name: rigform validate
  description: Check game assets against their schemas and rules.
  entry: rigform validate --skip-unknown
  language: python
  # No `files`: a project's kinds and schemas may claim any extension, so rigform itself chooses.
  require_serial: true

- id: rigform-migrate
  name: rigform migrate
  description: Bring game assets up to date, in place.
  entry: rigform migrate --in-place --skip-unknown
  args: [--to-version, latest]
  language: python
  require_serial: true

- id: rigform-fix
  name: rigform fix
  description: Mend what can be mended without changing what the game builds.
  entry: rigform fix --in-place --skip-unknown
  language: python
  require_serial: true

- id: rigform-fmt
  name: rigform fmt
  description: Align the columns of trucks, and lay out ritobin text.
  entry: rigform fmt --in-place --skip-unknown
  language: python
  require_serial: true
