# Where an emitter's particles are born.
# The reported facts are from LeagueToolkit's ltk-reforge, which paired Riot's own objects across each patch.
rigform: 1
kind: league-rules
data:
  changes:
    # What other fixers leave of the change below.
    - {version: "14.1", type: VfxEmitterDefinitionData, rename: shape, to: SpawnShape, was: {wire: embed, class: VfxShapeLegacy}, leftover: true, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, rename: shape, to: SpawnShape, was: {wire: embed, class: VfxShapePointDoNotUse}, leftover: true, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, call: league-single-emitter-position, leftover: true, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: SpawnShape.birthTranslation, to: EmitterPosition, leftover: true, evidence: reported}
    - {version: "14.1", type: VfxShapePointDoNotUse, rename: constantValue, to: emitOffset, leftover: true, evidence: reported}

    # Every old shape fits VfxShapeLegacy. Riot rewrote many as boxes, spheres and points, by no known rule.
    - {version: "14.1", type: VfxEmitterDefinitionData, add: SpawnShape, now: {wire: pointer, class: VfxShapeLegacy}, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: shape.birthTranslation, to: EmitterPosition, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: shape.emitOffset, to: SpawnShape.emitOffset, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: shape.emitRotationAngles, to: SpawnShape.emitRotationAngles, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: shape.emitRotationAxes, to: SpawnShape.emitRotationAxes, evidence: reported}
    - {version: "14.1", type: VfxEmitterDefinitionData, remove: shape, was: {wire: embed, class: VfxShape}, evidence: reported}

  examples:
    - version: "14.1"
      before: |
        VfxEmitterDefinitionData {
          shape: embed = VfxShape {
            birthTranslation: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
            emitOffset: embed = ValueVector3 { constantValue: vec3 = { 0, 10, 0 } }
            emitRotationAngles: list[embed] = { ValueFloat { constantValue: f32 = 90 } }
            emitRotationAxes: list[vec3] = { { 0, 1, 0 } }
          }
        }
      after: |
        VfxEmitterDefinitionData {
          EmitterPosition: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
          SpawnShape: pointer = VfxShapeLegacy {
            emitOffset: embed = ValueVector3 { constantValue: vec3 = { 0, 10, 0 } }
            emitRotationAngles: list[embed] = { ValueFloat { constantValue: f32 = 90 } }
            emitRotationAxes: list[vec3] = { { 0, 1, 0 } }
          }
        }
    - version: "14.1"
      before: |
        VfxEmitterDefinitionData {
          shape: embed = VfxShape {}
        }
      after: |
        VfxEmitterDefinitionData {}
      back: |
        VfxEmitterDefinitionData {}
    - version: "14.1"
      before: |
        VfxEmitterDefinitionData {
          shape: pointer = VfxShapeLegacy {
            birthTranslation: embed = ValueVector3 {}
            emitOffset: embed = ValueVector3 { constantValue: vec3 = { 0, 10, 0 } }
          }
          EmitterPosition: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
          EmitterPosition: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
        }
      after: |
        VfxEmitterDefinitionData {
          SpawnShape: pointer = VfxShapeLegacy {
            emitOffset: embed = ValueVector3 { constantValue: vec3 = { 0, 10, 0 } }
          }
          EmitterPosition: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
        }
      back: |
        VfxEmitterDefinitionData {
          shape: embed = VfxShape {
            birthTranslation: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
            emitOffset: embed = ValueVector3 { constantValue: vec3 = { 0, 10, 0 } }
          }
        }
    - version: "14.1"
      before: |
        VfxEmitterDefinitionData {
          SpawnShape: pointer = VfxShapeLegacy {
            birthTranslation: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
          }
        }
      after: |
        VfxEmitterDefinitionData {
          SpawnShape: pointer = VfxShapeLegacy {}
          EmitterPosition: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
        }
      back: |
        VfxEmitterDefinitionData {
          shape: embed = VfxShape {
            birthTranslation: embed = ValueVector3 { constantValue: vec3 = { 0, 5, 0 } }
          }
        }
    # A point has no older form.
    - version: "14.1"
      before: |
        VfxEmitterDefinitionData {
          shape: pointer = VfxShapePointDoNotUse { constantValue: vec3 = { 1, 2, 0 } }
        }
      after: |
        VfxEmitterDefinitionData {
          SpawnShape: pointer = VfxShapePointDoNotUse { emitOffset: vec3 = { 1, 2, 0 } }
        }
      back: |
        VfxEmitterDefinitionData {}
