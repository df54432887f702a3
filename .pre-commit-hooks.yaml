- id: rigform-validate
  name: rigform validate
  description: Check game-physics assets against their schemas and rules.
  entry: rigform validate
  language: python
  files: &assets (?i)\.(truck|car|boat|airplane|train|machine|trailer|load|fixed|bin|rito|ritobin|fantome)(\.(json|ya?ml|msgpack))?$
  require_serial: true

- id: rigform-migrate
  name: rigform migrate
  description: Bring game-physics assets up to date, in place.
  entry: rigform migrate --in-place
  args: [--to-version, latest]
  language: python
  files: *assets
  require_serial: true
