# Characters and spells. Each new property came as the old one went, with the same type and default.
rigform: 1
kind: league-rules
data:
  changes:
    - {version: "15.17", type: SpellDataResource, rename: mDataValues, to: DataValues, evidence: inferred}

    - {version: "16.5", type: CharacterRecord, add: baseHPModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseHP, to: baseHPModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: hpPerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: hpPerLevel, to: hpPerLevelModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: baseStaticHPRegenModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseStaticHPRegen, to: baseStaticHPRegenModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: baseFactorHPRegenModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseFactorHPRegen, to: baseFactorHPRegenModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: hpRegenPerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: hpRegenPerLevel, to: hpRegenPerLevelModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: baseDamageModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseDamage, to: baseDamageModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: damagePerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: damagePerLevel, to: damagePerLevelModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: baseArmorModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseArmor, to: baseArmorModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: armorPerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: armorPerLevel, to: armorPerLevelModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: baseMR, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseSpellBlock, to: baseMR.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: mrPerLevel, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: spellBlockPerLevel, to: mrPerLevel.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: baseMoveSpeedModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: baseMoveSpeed, to: baseMoveSpeedModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: attackRangeModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: attackRange, to: attackRangeModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: attackSpeedModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: attackSpeed, to: attackSpeedModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: attackSpeedRatioModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: attackSpeedRatio, to: attackSpeedRatioModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, add: attackSpeedPerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: CharacterRecord, move: attackSpeedPerLevel, to: attackSpeedPerLevelModifiable.baseValue, evidence: inferred}

    - {version: "16.5", type: AbilityResourceSlotInfo, add: arBaseModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, move: arBase, to: arBaseModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, add: arPerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, move: arPerLevel, to: arPerLevelModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, add: arBaseStaticRegenModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, move: arBaseStaticRegen, to: arBaseStaticRegenModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, add: arBaseFactorRegenModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, move: arBaseFactorRegen, to: arBaseFactorRegenModifiable.baseValue, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, add: arRegenPerLevelModifiable, now: {wire: embed, class: ModifiableFloat}, evidence: inferred}
    - {version: "16.5", type: AbilityResourceSlotInfo, move: arRegenPerLevel, to: arRegenPerLevelModifiable.baseValue, evidence: inferred}

    - {version: "16.6", type: CharacterRecord, add: spellLevelUpInfoList, now: {wire: embed, class: SpellLevelUpList}, evidence: inferred}
    - {version: "16.6", type: CharacterRecord, move: spellLevelUpInfo, to: spellLevelUpInfoList.List, evidence: inferred}
    - {version: "16.6", type: SpellDataValue, rename: mName, to: name, evidence: inferred}

  examples:
    - version: "15.17"
      before: |
        SpellDataResource {
          mDataValues: list[embed] = { SpellDataValue {} }
        }
      after: |
        SpellDataResource {
          DataValues: list[embed] = { SpellDataValue {} }
        }
    - version: "16.5"
      before: |
        CharacterRecord {
          baseHP: f32 = 2
          hpPerLevel: f32 = 3
          baseStaticHPRegen: f32 = 4
          baseFactorHPRegen: f32 = 5
          hpRegenPerLevel: f32 = 6
          baseDamage: f32 = 7
          damagePerLevel: f32 = 8
          baseArmor: f32 = 9
          armorPerLevel: f32 = 10
          baseSpellBlock: f32 = 11
          spellBlockPerLevel: f32 = 12
          baseMoveSpeed: f32 = 13
          attackRange: f32 = 14
          attackSpeed: f32 = 15
          attackSpeedRatio: f32 = 16
          attackSpeedPerLevel: f32 = 17
        }
      after: |
        CharacterRecord {
          baseHPModifiable: embed = ModifiableFloat { baseValue: f32 = 2 }
          hpPerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 3 }
          baseStaticHPRegenModifiable: embed = ModifiableFloat { baseValue: f32 = 4 }
          baseFactorHPRegenModifiable: embed = ModifiableFloat { baseValue: f32 = 5 }
          hpRegenPerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 6 }
          baseDamageModifiable: embed = ModifiableFloat { baseValue: f32 = 7 }
          damagePerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 8 }
          baseArmorModifiable: embed = ModifiableFloat { baseValue: f32 = 9 }
          armorPerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 10 }
          baseMR: embed = ModifiableFloat { baseValue: f32 = 11 }
          mrPerLevel: embed = ModifiableFloat { baseValue: f32 = 12 }
          baseMoveSpeedModifiable: embed = ModifiableFloat { baseValue: f32 = 13 }
          attackRangeModifiable: embed = ModifiableFloat { baseValue: f32 = 14 }
          attackSpeedModifiable: embed = ModifiableFloat { baseValue: f32 = 15 }
          attackSpeedRatioModifiable: embed = ModifiableFloat { baseValue: f32 = 16 }
          attackSpeedPerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 17 }
        }
    - version: "16.5"
      before: |
        AbilityResourceSlotInfo {
          arBase: f32 = 2
          arPerLevel: f32 = 3
          arBaseStaticRegen: f32 = 4
          arBaseFactorRegen: f32 = 5
          arRegenPerLevel: f32 = 6
        }
      after: |
        AbilityResourceSlotInfo {
          arBaseModifiable: embed = ModifiableFloat { baseValue: f32 = 2 }
          arPerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 3 }
          arBaseStaticRegenModifiable: embed = ModifiableFloat { baseValue: f32 = 4 }
          arBaseFactorRegenModifiable: embed = ModifiableFloat { baseValue: f32 = 5 }
          arRegenPerLevelModifiable: embed = ModifiableFloat { baseValue: f32 = 6 }
        }
    - version: "16.6"
      before: |
        CharacterRecord {
          spellLevelUpInfo: list[embed] = { SpellLevelUpInfo {} }
        }
      after: |
        CharacterRecord {
          spellLevelUpInfoList: embed = SpellLevelUpList {
            List: list[embed] = { SpellLevelUpInfo {} }
          }
        }
    - version: "16.6"
      before: |
        SpellDataValue { mName: string = "Damage" }
      after: |
        SpellDataValue { name: string = "Damage" }
