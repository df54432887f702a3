# The facts are from LeagueToolkit's notes on game changes.
rigform: 1
kind: league-rules
data:
  rules:
    - {class: StaticMaterialShaderSamplerDef, property: TextureName, patch: "15.3", rename: texturePath}
    - {class: StaticMaterialShaderSamplerDef, property: samplerName, patch: "15.4", rename: TextureName}

    - class: CharacterHealthBarDataRecord
      property: unitHealthBarStyle
      patch: "15.4"
      why: the styles were renumbered
      remap: [{from: 11, to: 12}, {from: 14, to: 15}]
      unchanged: [1, 3, 5, 9]

    # Of these earlier renumberings, only a champion's value is known, so any value is warned of.
    - class: CharacterHealthBarDataRecord
      property: unitHealthBarStyle
      patch: "14.7"
      why: the styles were renumbered, and a champion's became 10
      remap: []
      unchanged: []
    - class: CharacterHealthBarDataRecord
      property: unitHealthBarStyle
      patch: "14.17"
      why: the styles were renumbered, and a champion's became 11
      remap: []
      unchanged: []
