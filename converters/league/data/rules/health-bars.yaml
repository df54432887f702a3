# The numbers of the health bars' styles. `unchanged` has those that were seen to stay.
# The reported facts are from LeagueToolkit's ltk-reforge, which paired Riot's own objects across each patch.
rigform: 1
kind: league-rules
data:
  changes:
    - version: "13.4"
      type: CharacterHealthBarDataRecord
      change: unitHealthBarStyle
      values: [{from: 11, to: 12}]
      unchanged: [1, 3, 4]
      why: the styles were renumbered
      evidence: reported

    # A champion's skin had no style until then, and got 9. It is told by its classification and loading screen.
    - {version: "13.4", type: SkinCharacterDataProperties, call: league-champion-health-bar, leftover: true, evidence: inferred}

    - version: "14.7"
      type: CharacterHealthBarDataRecord
      change: unitHealthBarStyle
      values: [{from: 9, to: 10}, {from: 12, to: 13}]
      unchanged: [1, 3, 4, 8]
      why: the styles were renumbered
      evidence: reported
    - version: "14.17"
      type: CharacterHealthBarDataRecord
      change: unitHealthBarStyle
      values: [{from: 4, to: 5}, {from: 8, to: 9}, {from: 10, to: 11}, {from: 13, to: 14}]
      unchanged: [1, 3]
      why: the styles were renumbered
      evidence: reported
    - version: "15.4"
      type: CharacterHealthBarDataRecord
      change: unitHealthBarStyle
      values: [{from: 11, to: 12}, {from: 14, to: 15}]
      unchanged: [1, 3, 5, 9]
      why: the styles were renumbered
      evidence: reported

  examples:
    - version: "13.4"
      before: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 11 }
      after: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 12 }
    - version: "13.4"
      before: |
        SkinCharacterDataProperties {
          skinClassification: u32 = 1
          loadscreen: embed = CensoredImage {}
        }
      after: |
        SkinCharacterDataProperties {
          skinClassification: u32 = 1
          loadscreen: embed = CensoredImage {}
          healthBarData: embed = CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 9 }
        }
      back: |
        SkinCharacterDataProperties {
          skinClassification: u32 = 1
          loadscreen: embed = CensoredImage {}
          healthBarData: embed = CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 9 }
        }
    - version: "14.7"
      before: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 9 }
      after: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 10 }
    - version: "14.17"
      before: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 10 }
      after: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 11 }
    - version: "15.4"
      before: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 11 }
      after: |
        CharacterHealthBarDataRecord { unitHealthBarStyle: u8 = 12 }
