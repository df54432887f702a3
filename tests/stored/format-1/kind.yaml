rigform: 1
kind: kind
data:
  name: weapon
  versions: ["1", "2", "3"]
  files: ["*.weapon.*"]
  version-field: format
  schema:
    title: Weapon
    type: object
    required: [name]
    additionalProperties: false
    properties:
      name: {type: string}
      rarity: {enum: [common, rare], default: common}
      reach: {type: number, minimum: 0, default: 1.5, description: In metres.}
      stats: {$ref: "#/$defs/Stats"}
    $defs:
      Stats:
        type: object
        properties:
          damage: {type: number, default: 1}
  changes:
    - {version: "2", type: Weapon, rename: dmg, to: damage}
    - version: "2"
      type: Weapon
      remove: cursed
      was: {type: boolean, default: false}
    - {version: "3", type: Weapon, add: stats}
    - {version: "3", type: Weapon, move: damage, to: stats.damage}
    - version: "3"
      type: Weapon
      change: reach
      was: {type: number, minimum: 0, default: 150}
      scale: 0.01
    - version: "3"
      type: Weapon
      change: rarity
      was: {enum: [0, 1], default: 0}
      values:
        - {from: 0, to: common}
        - {from: 1, to: rare}
  examples:
    - "1": {name: Axe, dmg: 4}
      "3":
        name: Axe
        stats: {damage: 4}
