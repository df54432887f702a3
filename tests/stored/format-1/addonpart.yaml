rigform: 1
kind: addonpart
data:
  layout: {newline: "\r\n"}
  body:
    - {keyword: addonpart_name, name: Roof lamps}
    - {keyword: addonpart_description, description: "Two lamps, on a bar"}
    - {keyword: addonpart_guid, guid: stored-guid, source: "addonpart_guid  stored-guid ; the flatbed\r\n"}
    - {comment: What it changes, source: "// What it changes\r\n"}
    - {keyword: addonpart_unwanted_flare, flare: 1}
    - {keyword: addonpart_tweak_node, node: 3, x: 0.5, "y": 1.25, z: -1.0, source: "addonpart_tweak_node   3   0.50  1.25  -1\r\n"}
    - {keyword: addonpart_tweak_wheel, wheel: 0, first_media: rim.mesh, second_media: "", side: l, tyre_radius: 0.4, source: "addonpart_tweak_wheel 0 \"rim.mesh\" \"\" l 0.4\r\n"}
    - {text: ""}
    - keyword: managedmaterials
      rows:
        - {name: bar, type: mesh_standard, diffuse_map: bar.dds, specular_map: "-", damaged_map: bar dented.dds}
    - keyword: props
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.5, offset_y: 0.5, offset_z: 0.0, rotation_x: 90.0, rotation_y: 0.0, rotation_z: 0.0, mesh: beacon.mesh, flare_material: tracks/beaconflare, red: 1.0, green: 0.5, blue: 0.0, source: "0,1,2, 0.5,0.5,0, 90,0,0, beacon.mesh tracks/beaconflare 1,0.5,0\r\n"}
    - keyword: flexbodies
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.0, offset_y: 0.0, offset_z: 0.1, rotation_x: 0.0, rotation_y: 0.0, rotation_z: 0.0, mesh: bar.mesh, source: "0,1,2, 0,0,0.1, 0,0,0, bar.mesh\r\n"}
        - {keyword: forset, ranges: [[0, 3], [7, 7]]}
    - keyword: flares2
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.2, offset_y: 0.7, offset_z: 1.0, type: u, control_number: 2, blink_delay: 0, size: 0.5, source: "0,1,2, 0.2,0.7,1, u, 2, 0, 0.5\r\n"}
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.8, offset_y: 0.7, offset_z: 1.0, type: f, control: -1, blink_delay: 0, source: "0,1,2, 0.8,0.7,1, f, -1, 0\r\n"}
