# Fields of particle emitters that moved into child objects.
# The reported facts are from LeagueToolkit's ltk-reforge, which paired Riot's own objects across each patch.
rigform: 1
kind: league-rules
data:
  changes:
    # Scaling by the object that the emitter is bound to.
    - {version: "12.6", type: VfxEmitterDefinitionData, add: FlexShapeDefinition, now: {wire: pointer, class: VfxFlexShapeDefinitionData}, evidence: reported}
    - {version: "12.6", type: VfxEmitterDefinitionData, move: scaleEmitOffsetByBoundObjectSize, to: FlexShapeDefinition.scaleEmitOffsetByBoundObjectSize, evidence: reported}
    - {version: "12.6", type: VfxEmitterDefinitionData, move: scaleEmitOffsetByBoundObjectHeight, to: FlexShapeDefinition.scaleEmitOffsetByBoundObjectHeight, evidence: reported}
    - {version: "12.6", type: VfxEmitterDefinitionData, move: scaleEmitOffsetByBoundObjectRadius, to: FlexShapeDefinition.scaleEmitOffsetByBoundObjectRadius, evidence: reported}
    - {version: "12.6", type: VfxEmitterDefinitionData, move: flexScaleEmitOffset, to: FlexShapeDefinition.flexScaleEmitOffset, evidence: reported}
    - {version: "12.6", type: VfxEmitterDefinitionData, move: flexBirthTranslation, to: FlexShapeDefinition.flexBirthTranslation, evidence: reported}

    # Who sees it.
    - {version: "12.17", type: VfxEmitterDefinitionData, add: Filtering, now: {wire: pointer, class: VfxEmitterFiltering}, evidence: reported}
    - {version: "12.17", type: VfxEmitterDefinitionData, move: keywordsExcluded, to: Filtering.keywordsExcluded, evidence: reported}
    - {version: "12.17", type: VfxEmitterDefinitionData, move: keywordsRequired, to: Filtering.keywordsRequired, evidence: reported}
    - {version: "12.17", type: VfxEmitterDefinitionData, move: spectatorPolicy, to: Filtering.spectatorPolicy, evidence: reported}
    - {version: "12.17", type: VfxEmitterDefinitionData, move: censorPolicy, to: Filtering.censorPolicy, evidence: reported}

    # Lingering.
    - {version: "12.18", type: VfxEmitterDefinitionData, add: Linger, now: {wire: pointer, class: VfxLingerDefinitionData}, evidence: reported}
    - {version: "12.18", type: VfxEmitterDefinitionData, move: lingerDrag, to: Linger.KeyedLingerDrag, evidence: reported}
    - {version: "12.18", type: VfxEmitterDefinitionData, move: UseLingerDrag, to: Linger.UseKeyedLingerDrag, evidence: reported}

    # These matter only in an emitter that is listed under simpleEmitterDefinitionData.
    - {version: "12.19", type: VfxEmitterDefinitionData, add: LegacySimple, now: {wire: pointer, class: VfxEmitterLegacySimple}, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: birthScale1, to: LegacySimple.birthScale, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: scale1, to: LegacySimple.scale, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: birthRotation1, to: LegacySimple.birthRotation, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: rotation1, to: LegacySimple.rotation, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: birthRotationalVelocity1, to: LegacySimple.birthRotationalVelocity, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: uvScrollRate1, to: LegacySimple.uvScrollRate, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: particleBind, to: LegacySimple.particleBind, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: orientation, to: LegacySimple.orientation, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: scaleBias, to: LegacySimple.scaleBias, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: hasFixedOrbit, to: LegacySimple.hasFixedOrbit, evidence: reported}
    - {version: "12.19", type: VfxEmitterDefinitionData, move: scaleUpFromOrigin, to: LegacySimple.scaleUpFromOrigin, evidence: reported}

    # The rest of lingering.
    - {version: "12.20", type: VfxEmitterDefinitionData, move: lingerColor, to: Linger.SeparateLingerColor, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: useLingerColor, to: Linger.UseSeparateLingerColor, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: lingerVelocity, to: Linger.KeyedLingerVelocity, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: UseLingerVelocity, to: Linger.UseKeyedLingerVelocity, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: lingerAcceleration, to: Linger.KeyedLingerAcceleration, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: UseLingerAcceleration, to: Linger.UseKeyedLingerAcceleration, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: LingerScale0, to: Linger.LingerScale, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: LingerRotation0, to: Linger.LingerRotation, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: UseLingerScale, to: Linger.UseLingerScale, evidence: reported}
    - {version: "12.20", type: VfxEmitterDefinitionData, move: UseLingerRotation, to: Linger.UseLingerRotation, evidence: reported}

    # The rest of scaling.
    - {version: "12.21", type: VfxEmitterDefinitionData, move: scaleBirthScaleByBoundObjectSize, to: FlexShapeDefinition.scaleBirthScaleByBoundObjectSize, evidence: reported}
    - {version: "12.21", type: VfxEmitterDefinitionData, move: scaleBirthScaleByBoundObjectHeight, to: FlexShapeDefinition.scaleBirthScaleByBoundObjectHeight, evidence: reported}
    - {version: "12.21", type: VfxEmitterDefinitionData, move: scaleBirthScaleByBoundObjectRadius, to: FlexShapeDefinition.scaleBirthScaleByBoundObjectRadius, evidence: reported}

    # The second texture. Its path goes first, since the child takes its name. Filp is the game's spelling.
    - {version: "13.1", type: VfxEmitterDefinitionData, add: textureMult, now: {wire: pointer, class: VfxTextureMultDefinitionData}, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: textureMult, to: textureMult.textureMult, was: {wire: string}, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: particleUVScrollRateMult, to: textureMult.ParticleIntegratedUvScrollMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: particleUVRotateRateMult, to: textureMult.ParticleIntegratedUvRotateMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: TextureMultFlipU, to: textureMult.TextureMultFilpU, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: TextureMultFlipV, to: textureMult.TextureMultFilpV, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: birthUvScrollRateMult, to: textureMult.birthUvScrollRateMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: uvScaleMult, to: textureMult.uvScaleMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: birthUVOffsetMult, to: textureMult.birthUVOffsetMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: texAddressModeMult, to: textureMult.texAddressModeMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: texDivMult, to: textureMult.texDivMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: birthUvRotateRateMult, to: textureMult.birthUvRotateRateMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: uvScrollClampMult, to: textureMult.uvScrollClampMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: UvRotationMult, to: textureMult.UvRotationMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: uvScrollAlphaMult, to: textureMult.uvScrollAlphaMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: uvTransformCenterMult, to: textureMult.uvTransformCenterMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: emitterUvScrollRateMult, to: textureMult.emitterUvScrollRateMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: flexBirthUVScrollRateMult, to: textureMult.flexBirthUVScrollRateMult, evidence: reported}
    - {version: "13.1", type: VfxEmitterDefinitionData, move: isRandomStartFrameMult, to: textureMult.isRandomStartFrameMult, evidence: reported}

    # The child came in the build in which these went, and has the same names and types.
    - {version: "14.1", type: VfxEmitterDefinitionData, add: CustomMaterial, now: {wire: pointer, class: VfxMaterialDefinitionData}, evidence: inferred}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: Material, to: CustomMaterial.Material, evidence: inferred}
    - {version: "14.1", type: VfxEmitterDefinitionData, move: materialDrivers, to: CustomMaterial.materialDrivers, evidence: inferred}

  examples:
    - version: "12.6"
      before: |
        VfxEmitterDefinitionData {
          scaleEmitOffsetByBoundObjectSize: f32 = 3.5
          scaleEmitOffsetByBoundObjectHeight: f32 = 4.5
          scaleEmitOffsetByBoundObjectRadius: f32 = 5.5
          flexScaleEmitOffset: pointer = FlexTypeFloat {}
          flexBirthTranslation: pointer = FlexValueVector3 {}
        }
      after: |
        VfxEmitterDefinitionData {
          FlexShapeDefinition: pointer = VfxFlexShapeDefinitionData {
            scaleEmitOffsetByBoundObjectSize: f32 = 3.5
            scaleEmitOffsetByBoundObjectHeight: f32 = 4.5
            scaleEmitOffsetByBoundObjectRadius: f32 = 5.5
            flexScaleEmitOffset: pointer = FlexTypeFloat {}
            flexBirthTranslation: pointer = FlexValueVector3 {}
          }
        }
    - version: "12.17"
      before: |
        VfxEmitterDefinitionData {
          keywordsExcluded: list[string] = { "a" }
          keywordsRequired: list[string] = { "a" }
          spectatorPolicy: u8 = 1
          censorPolicy: u8 = 2
        }
      after: |
        VfxEmitterDefinitionData {
          Filtering: pointer = VfxEmitterFiltering {
            keywordsExcluded: list[string] = { "a" }
            keywordsRequired: list[string] = { "a" }
            spectatorPolicy: u8 = 1
            censorPolicy: u8 = 2
          }
        }
    - version: "12.18"
      before: |
        VfxEmitterDefinitionData {
          lingerDrag: embed = ValueVector3 { constantValue: vec3 = { 0, 6, 0 } }
          UseLingerDrag: flag = true
        }
      after: |
        VfxEmitterDefinitionData {
          Linger: pointer = VfxLingerDefinitionData {
            KeyedLingerDrag: embed = ValueVector3 { constantValue: vec3 = { 0, 6, 0 } }
            UseKeyedLingerDrag: flag = true
          }
        }
    - version: "12.19"
      before: |
        VfxEmitterDefinitionData {
          birthScale1: embed = ValueFloat { constantValue: f32 = 2.5 }
          scale1: embed = ValueFloat { constantValue: f32 = 4.5 }
          birthRotation1: embed = ValueFloat { constantValue: f32 = 6.5 }
          rotation1: embed = ValueFloat { constantValue: f32 = 8.5 }
          birthRotationalVelocity1: embed = ValueFloat { constantValue: f32 = 3.5 }
          uvScrollRate1: vec2 = { 4, 1 }
          particleBind: vec2 = { 5, 1 }
          orientation: u8 = 1
          scaleBias: vec2 = { 7, 1 }
          hasFixedOrbit: bool = true
          scaleUpFromOrigin: bool = true
        }
      after: |
        VfxEmitterDefinitionData {
          LegacySimple: pointer = VfxEmitterLegacySimple {
            birthScale: embed = ValueFloat { constantValue: f32 = 2.5 }
            scale: embed = ValueFloat { constantValue: f32 = 4.5 }
            birthRotation: embed = ValueFloat { constantValue: f32 = 6.5 }
            rotation: embed = ValueFloat { constantValue: f32 = 8.5 }
            birthRotationalVelocity: embed = ValueFloat { constantValue: f32 = 3.5 }
            uvScrollRate: vec2 = { 4, 1 }
            particleBind: vec2 = { 5, 1 }
            orientation: u8 = 1
            scaleBias: vec2 = { 7, 1 }
            hasFixedOrbit: bool = true
            scaleUpFromOrigin: bool = true
          }
        }
    - version: "12.20"
      before: |
        VfxEmitterDefinitionData {
          lingerColor: embed = ValueColor { constantValue: vec4 = { 1, 0, 0, 1 } }
          useLingerColor: flag = true
          lingerVelocity: embed = ValueVector3 { constantValue: vec3 = { 0, 7, 0 } }
          UseLingerVelocity: flag = true
          lingerAcceleration: embed = ValueVector3 { constantValue: vec3 = { 0, 3, 0 } }
          UseLingerAcceleration: flag = true
          LingerScale0: embed = ValueVector3 { constantValue: vec3 = { 0, 6, 0 } }
          LingerRotation0: embed = ValueVector3 { constantValue: vec3 = { 0, 8, 0 } }
          UseLingerScale: flag = true
          UseLingerRotation: flag = true
        }
      after: |
        VfxEmitterDefinitionData {
          Linger: pointer = VfxLingerDefinitionData {
            SeparateLingerColor: embed = ValueColor { constantValue: vec4 = { 1, 0, 0, 1 } }
            UseSeparateLingerColor: flag = true
            KeyedLingerVelocity: embed = ValueVector3 { constantValue: vec3 = { 0, 7, 0 } }
            UseKeyedLingerVelocity: flag = true
            KeyedLingerAcceleration: embed = ValueVector3 { constantValue: vec3 = { 0, 3, 0 } }
            UseKeyedLingerAcceleration: flag = true
            LingerScale: embed = ValueVector3 { constantValue: vec3 = { 0, 6, 0 } }
            LingerRotation: embed = ValueVector3 { constantValue: vec3 = { 0, 8, 0 } }
            UseLingerScale: flag = true
            UseLingerRotation: flag = true
          }
        }
    - version: "12.21"
      before: |
        VfxEmitterDefinitionData {
          scaleBirthScaleByBoundObjectSize: f32 = 4.5
          scaleBirthScaleByBoundObjectHeight: f32 = 5.5
          scaleBirthScaleByBoundObjectRadius: f32 = 6.5
        }
      after: |
        VfxEmitterDefinitionData {
          FlexShapeDefinition: pointer = VfxFlexShapeDefinitionData {
            scaleBirthScaleByBoundObjectSize: f32 = 4.5
            scaleBirthScaleByBoundObjectHeight: f32 = 5.5
            scaleBirthScaleByBoundObjectRadius: f32 = 6.5
          }
        }
    - version: "13.1"
      before: |
        VfxEmitterDefinitionData {
          textureMult: string = "text7"
          particleUVScrollRateMult: embed = IntegratedValueVector2 { constantValue: vec2 = { 2, 1 } }
          particleUVRotateRateMult: embed = IntegratedValueFloat { constantValue: f32 = 4.5 }
          TextureMultFlipU: flag = true
          TextureMultFlipV: flag = true
          birthUvScrollRateMult: embed = ValueVector2 { constantValue: vec2 = { 8, 1 } }
          uvScaleMult: embed = ValueVector2 { constantValue: vec2 = { 3, 1 } }
          birthUVOffsetMult: embed = ValueVector2 { constantValue: vec2 = { 5, 1 } }
          texAddressModeMult: u8 = 1
          texDivMult: vec2 = { 7, 1 }
          birthUvRotateRateMult: embed = ValueFloat { constantValue: f32 = 2.5 }
          uvScrollClampMult: flag = true
          UvRotationMult: embed = ValueFloat { constantValue: f32 = 5.5 }
          uvScrollAlphaMult: flag = false
          uvTransformCenterMult: vec2 = { 7, 1 }
          emitterUvScrollRateMult: vec2 = { 8, 1 }
          flexBirthUVScrollRateMult: pointer = FlexValueVector2 {}
          isRandomStartFrameMult: flag = true
        }
      after: |
        VfxEmitterDefinitionData {
          textureMult: pointer = VfxTextureMultDefinitionData {
            textureMult: string = "text7"
            ParticleIntegratedUvScrollMult: embed = IntegratedValueVector2 { constantValue: vec2 = { 2, 1 } }
            ParticleIntegratedUvRotateMult: embed = IntegratedValueFloat { constantValue: f32 = 4.5 }
            TextureMultFilpU: flag = true
            TextureMultFilpV: flag = true
            birthUvScrollRateMult: embed = ValueVector2 { constantValue: vec2 = { 8, 1 } }
            uvScaleMult: embed = ValueVector2 { constantValue: vec2 = { 3, 1 } }
            birthUVOffsetMult: embed = ValueVector2 { constantValue: vec2 = { 5, 1 } }
            texAddressModeMult: u8 = 1
            texDivMult: vec2 = { 7, 1 }
            birthUvRotateRateMult: embed = ValueFloat { constantValue: f32 = 2.5 }
            uvScrollClampMult: flag = true
            UvRotationMult: embed = ValueFloat { constantValue: f32 = 5.5 }
            uvScrollAlphaMult: flag = false
            uvTransformCenterMult: vec2 = { 7, 1 }
            emitterUvScrollRateMult: vec2 = { 8, 1 }
            flexBirthUVScrollRateMult: pointer = FlexValueVector2 {}
            isRandomStartFrameMult: flag = true
          }
        }
    - version: "14.1"
      before: |
        VfxEmitterDefinitionData {
          Material: link = "Example"
          materialDrivers: map[string,pointer] = {}
        }
      after: |
        VfxEmitterDefinitionData {
          CustomMaterial: pointer = VfxMaterialDefinitionData {
            Material: link = "Example"
            materialDrivers: map[string,pointer] = {}
          }
        }
