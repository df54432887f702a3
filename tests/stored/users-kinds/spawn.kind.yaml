rigform: 1
kind: kind
data:
  name: spawn
  versions: ["1.0", "1.1"]
  files: ["*.spawn.json"]
  version-field: head.version
  changes:
    - {version: "1.1", type: Spawn, rules-were: {type: object}}
    - {version: "1.1", type: Spawn, add: position, up: "[x, 0]"}
    - {version: "1.1", type: Spawn, remove: x, was: {type: number}, down: "position[0]"}
    - {version: "1.1", type: Spawn, change: team, was: {type: string}, up: value.lower(), down: value, lossy: true}
  references:
    - {from: Spawn.next, to: Spawn.id}
    - {from: Spawn.model, to: file, root: .}
  schema:
    title: Spawn
    type: object
    additionalProperties: false
    properties: {id: {type: string}, next: {type: string}, model: {type: string}, team: {type: string}, position: {type: array}}
