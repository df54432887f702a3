# Other parts of particle effects.
# The reported facts are from LeagueToolkit's ltk-reforge, which paired Riot's own objects across each patch.
rigform: 1
kind: league-rules
data:
  changes:
    # A mesh that faced the camera on either axis came to face it on both.
    - {version: "13.8", type: VfxPrimitiveMesh, call: league-align-both-axes, back: league-old-alignment, evidence: reported}
    - {version: "13.8", type: VfxPrimitiveAttachedMesh, call: league-align-both-axes, back: league-old-alignment, evidence: reported}

    # EmissionSource went in 15.22 with no successor, so from there on a value of it is a loss.
    - {version: "15.18", type: VfxEmissionSurfaceData, rename: useAvatarPose, to: EmissionSource, evidence: reported}
    - version: "15.18"
      type: VfxEmissionSurfaceData
      change: EmissionSource
      was: {wire: bool, default: false}
      now: {wire: u8, default: 0}
      values: [{from: false, to: 0}, {from: true, to: 1}]
      evidence: reported

    # The surface's mesh.
    - {version: "15.22", type: VfxEmissionSurfaceData, add: EmissionSurface, now: {wire: pointer, class: VfxEmissionMeshData}, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: meshName, to: EmissionSurface.meshName, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: skeletonName, to: EmissionSurface.skeletonName, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: AnimationName, to: EmissionSurface.AnimationName, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: Submeshes, to: EmissionSurface.Submeshes, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: meshScale, to: EmissionSurface.meshScale, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: maxJointWeights, to: EmissionSurface.maxJointWeights, evidence: reported}
    - {version: "15.22", type: VfxEmissionSurfaceData, move: useSurfaceNormalForBirthPhysics, to: EmissionSurface.useSurfaceNormalForBirthPhysics, evidence: reported}

    # The child came in the build in which this went, and has the same name and type.
    - {version: "15.22", type: VfxMaterialRenderComponent, add: Drivers, now: {wire: embed, class: VfxDriverContainer}, evidence: inferred}
    - {version: "15.22", type: VfxMaterialRenderComponent, move: materialDrivers, to: Drivers.materialDrivers, evidence: inferred}

  examples:
    - version: "13.8"
      before: |
        VfxPrimitiveMesh {
          mAlignYawToCamera: bool = true
        }
      after: |
        VfxPrimitiveMesh {
          AlignYawToCamera: bool = true
          AlignPitchToCamera: bool = true
        }
      back: |
        VfxPrimitiveMesh {
          mAlignYawToCamera: bool = true
          mAlignPitchToCamera: bool = true
        }
    - version: "13.8"
      before: |
        VfxPrimitiveAttachedMesh {
          mAlignYawToCamera: bool = true
        }
      after: |
        VfxPrimitiveAttachedMesh {
          AlignYawToCamera: bool = true
          AlignPitchToCamera: bool = true
        }
      back: |
        VfxPrimitiveAttachedMesh {
          mAlignYawToCamera: bool = true
          mAlignPitchToCamera: bool = true
        }
    - version: "15.18"
      before: |
        VfxEmissionSurfaceData {
          useAvatarPose: bool = true
        }
      after: |
        VfxEmissionSurfaceData {
          EmissionSource: u8 = 1
        }
    - version: "15.22"
      before: |
        VfxEmissionSurfaceData {
          meshName: string = "text6"
          skeletonName: string = "text7"
          AnimationName: string = "text8"
          Submeshes: list[hash] = { "Body" }
          meshScale: f32 = 3.5
          maxJointWeights: u16 = 2
          useSurfaceNormalForBirthPhysics: bool = false
        }
      after: |
        VfxEmissionSurfaceData {
          EmissionSurface: pointer = VfxEmissionMeshData {
            meshName: string = "text6"
            skeletonName: string = "text7"
            AnimationName: string = "text8"
            Submeshes: list[hash] = { "Body" }
            meshScale: f32 = 3.5
            maxJointWeights: u16 = 2
            useSurfaceNormalForBirthPhysics: bool = false
          }
        }
    - version: "15.22"
      before: |
        VfxMaterialRenderComponent {
          materialDrivers: map[string,pointer] = {}
        }
      after: |
        VfxMaterialRenderComponent {
          Drivers: embed = VfxDriverContainer {
            materialDrivers: map[string,pointer] = {}
          }
        }
