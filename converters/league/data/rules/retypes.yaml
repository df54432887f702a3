# Types that changed before the class history starts, or after many copies of it end. The history gives the others.
# The reported facts are from LeagueToolkit's ltk-reforge, which paired Riot's own objects across each patch.
rigform: 1
kind: league-rules
data:
  changes:
    - {version: "9.22", type: VfxEmitterDefinitionData, change: blendMode, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: importance, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: colorLookUpTypeX, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: colorLookUpTypeY, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: texAddressModeBase, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: meshRenderFlags, was: {wire: u16}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: miscRenderFlags, was: {wire: u16}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxEmitterDefinitionData, change: colorRenderFlags, was: {wire: u16}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxTrailDefinitionData, change: mMode, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.22", type: VfxSystemDefinitionData, change: flags, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "9.23", type: VfxEmitterDefinitionData, change: numFrames, was: {wire: i32}, now: {wire: u16}, evidence: reported}
    - {version: "9.23", type: VfxEmitterDefinitionData, change: startFrame, was: {wire: i32}, now: {wire: u16}, evidence: reported}
    - {version: "11.9", type: TrackData, change: mPriority, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "13.1", type: VfxSystemDefinitionData, change: flags, was: {wire: u8}, now: {wire: u16}, evidence: reported}
    - {version: "13.4", type: VfxAlphaErosionDefinitionData, change: erosionDriveSource, was: {wire: u32}, now: {wire: u8}, evidence: reported}
    - {version: "16.21", type: StaticMaterialDef, change: name, was: {wire: string}, now: {wire: "hash[u64]"}, evidence: reported}
    - {version: "16.21", type: MapMaterialSwap, change: Swaps, was: {wire: "map[string,link]"}, now: {wire: "map[hash,link]"}, evidence: reported}
    - {version: "16.21", type: MeshHelperDef, change: MaterialMapping, was: {wire: "map[string,link]"}, now: {wire: "map[hash,link]"}, evidence: reported}

  examples:
    - version: "9.22"
      before: |
        VfxEmitterDefinitionData {
          blendMode: u32 = 2
          importance: u32 = 2
          colorLookUpTypeX: u32 = 2
          colorLookUpTypeY: u32 = 2
          texAddressModeBase: u32 = 2
        }
      after: |
        VfxEmitterDefinitionData {
          blendMode: u8 = 2
          importance: u8 = 2
          colorLookUpTypeX: u8 = 2
          colorLookUpTypeY: u8 = 2
          texAddressModeBase: u8 = 2
        }
    - version: "9.22"
      before: |
        VfxEmitterDefinitionData {
          meshRenderFlags: u16 = 2
          miscRenderFlags: u16 = 2
          colorRenderFlags: u16 = 2
        }
      after: |
        VfxEmitterDefinitionData {
          meshRenderFlags: u8 = 2
          miscRenderFlags: u8 = 2
          colorRenderFlags: u8 = 2
        }
    - version: "9.22"
      before: |
        VfxTrailDefinitionData {
          mMode: u32 = 2
        }
      after: |
        VfxTrailDefinitionData {
          mMode: u8 = 2
        }
    - version: "9.22"
      before: |
        VfxSystemDefinitionData {
          flags: u32 = 2
        }
      after: |
        VfxSystemDefinitionData {
          flags: u8 = 2
        }
    - version: "9.23"
      before: |
        VfxEmitterDefinitionData {
          numFrames: i32 = 2
          startFrame: i32 = 2
        }
      after: |
        VfxEmitterDefinitionData {
          numFrames: u16 = 2
          startFrame: u16 = 2
        }
    - version: "11.9"
      before: |
        TrackData {
          mPriority: u32 = 2
        }
      after: |
        TrackData {
          mPriority: u8 = 2
        }
    - version: "13.1"
      before: |
        VfxSystemDefinitionData {
          flags: u8 = 2
        }
      after: |
        VfxSystemDefinitionData {
          flags: u16 = 2
        }
    - version: "13.4"
      before: |
        VfxAlphaErosionDefinitionData {
          erosionDriveSource: u32 = 2
        }
      after: |
        VfxAlphaErosionDefinitionData {
          erosionDriveSource: u8 = 2
        }
    - version: "16.21"
      before: |
        StaticMaterialDef {
          name: string = "Example/Body"
        }
      after: |
        StaticMaterialDef {
          name: hash[u64] = "Example/Body"
        }
    - version: "16.21"
      before: |
        MapMaterialSwap {
          Swaps: map[string,link] = { "Body" = "Example/Body" }
        }
      after: |
        MapMaterialSwap {
          Swaps: map[hash,link] = { "Body" = "Example/Body" }
        }
    - version: "16.21"
      before: |
        MeshHelperDef {
          MaterialMapping: map[string,link] = { "Body" = "Example/Body" }
        }
      after: |
        MeshHelperDef {
          MaterialMapping: map[hash,link] = { "Body" = "Example/Body" }
        }
