- id: rigform-validate
  name: rigform validate
  description: Check game-physics assets against their schemas and rules.
  entry: rigform validate --skip-unknown
  language: python
  # Whatever could be an asset. rigform tells by the content.
  files: &assets |
    (?ix)\.(
      truck|car|boat|airplane|train|machine|trailer|load|fixed|addonpart|skin|tuneup
      |bin|rito|ritobin|py|txt
      |json|ya?ml|msgpack|mpk
      |zip|skinzip|fantome|modpkg|wad|client
    )$
  require_serial: true

- id: rigform-migrate
  name: rigform migrate
  description: Bring game-physics assets up to date, in place.
  entry: rigform migrate --in-place --skip-unknown
  args: [--to-version, latest]
  language: python
  files: *assets
  require_serial: true

- id: rigform-fix
  name: rigform fix
  description: Mend what can be mended without changing what the game builds.
  entry: rigform fix --in-place --skip-unknown
  language: python
  files: *assets
  require_serial: true

- id: rigform-fmt
  name: rigform fmt
  description: Align the columns of trucks, and lay out ritobin text.
  entry: rigform fmt --in-place --skip-unknown
  language: python
  files: *assets
  require_serial: true
