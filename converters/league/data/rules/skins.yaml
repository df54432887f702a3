# Skins, with their materials, animations and voice conditions.
# The reported facts are from LeagueToolkit's ltk-reforge, which paired Riot's own objects across each patch.
rigform: 1
kind: league-rules
data:
  changes:
    - {version: "13.5", type: StaticMaterialDef, remove: defaultTechnique, was: {wire: string, default: normal}, evidence: reported}
    - {version: "13.8", rename-type: FaceCameraEventData, to: FaceTargetEventData, why: the old class crashes the game, evidence: reported}
    - {version: "15.3", type: StaticMaterialShaderSamplerDef, rename: TextureName, to: texturePath, evidence: reported}
    - {version: "15.4", type: StaticMaterialShaderSamplerDef, rename: samplerName, to: TextureName, evidence: reported}
    - {version: "15.18", type: ContextualConditionGearId, rename: "0x58ecfcaa", to: CheckNewGearId, evidence: reported}
    - {version: "15.18", rename-type: ContextualConditionGearId, to: ContextualConditionGearIdEquip, evidence: reported}

    # The child came in the build in which these went, and has the same hashes and types.
    - {version: "16.9", type: SkinCharacterDataProperties, add: "0x81169a8b", now: {wire: embed, class: "0x81169a8b"}, evidence: inferred}
    - {version: "16.9", type: SkinCharacterDataProperties, move: "0x2d790b62", to: "0x81169a8b.0x2d790b62", evidence: inferred}
    - {version: "16.9", type: SkinCharacterDataProperties, move: "0x575e63f2", to: "0x81169a8b.0x575e63f2", evidence: inferred}
    - {version: "16.9", type: SkinCharacterDataProperties, move: "0x7b6954ef", to: "0x81169a8b.0x7b6954ef", evidence: inferred}

  examples:
    - version: "13.5"
      before: |
        StaticMaterialDef {
          defaultTechnique: string = "normal"
        }
      after: |
        StaticMaterialDef {}
      back: |
        StaticMaterialDef {}
    - version: "13.8"
      before: |
        FaceCameraEventData {
          BlendInTime: f32 = 2
        }
      after: |
        FaceTargetEventData {
          BlendInTime: f32 = 2
        }
    - version: "15.3"
      before: |
        StaticMaterialShaderSamplerDef {
          samplerName: string = "Diffuse"
          TextureName: string = "a.dds"
        }
      after: |
        StaticMaterialShaderSamplerDef {
          samplerName: string = "Diffuse"
          texturePath: string = "a.dds"
        }
    - version: "15.4"
      before: |
        StaticMaterialShaderSamplerDef {
          samplerName: string = "Diffuse"
          texturePath: string = "a.dds"
        }
      after: |
        StaticMaterialShaderSamplerDef {
          TextureName: string = "Diffuse"
          texturePath: string = "a.dds"
        }
    - version: "15.18"
      before: |
        ContextualConditionGearId {
          0x58ecfcaa: bool = true
        }
      after: |
        ContextualConditionGearIdEquip {
          CheckNewGearId: bool = true
        }
    - version: "16.9"
      before: |
        SkinCharacterDataProperties {
          0x2d790b62: u8 = 2
          0x575e63f2: link = "Example"
          0x7b6954ef: link = "Example"
        }
      after: |
        SkinCharacterDataProperties {
          0x81169a8b: embed = 0x81169a8b {
            0x2d790b62: u8 = 2
            0x575e63f2: link = "Example"
            0x7b6954ef: link = "Example"
          }
        }
