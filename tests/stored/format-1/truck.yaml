rigform: 1
kind: truck
data:
  title: Every keyword
  body:
    - {keyword: fileformatversion, version: 3}
    - {keyword: fileinfo, unique_id: id-1, category_id: 146, file_version: 2}
    - {keyword: author, role: chassis, forum_id: 12, name: Some_One, email: "nobody@example.invalid"}
    - {keyword: guid, guid: abc-123}
    - {keyword: default_skin, skin_name: Deep Red}
    - {keyword: disabledefaultsounds}
    - {keyword: enable_advanced_deformation}
    - {keyword: forwardcommands}
    - {keyword: importcommands}
    - {keyword: hideinchooser}
    - {keyword: lockgroup_default_nolock}
    - {keyword: rescuer}
    - {keyword: slidenode_connect_instantly}
    - {keyword: rollon}
    - {keyword: set_skeleton_settings, visibility_range: 100.0, beam_thickness: 0.02}
    - {keyword: sectionconfig, version: 1, name: sport}
    - {keyword: slopebrake, force: 7.0, attach_angle: 6.0, release_angle: 11.0}
    - {keyword: set_shadows}
    - {keyword: envmap}
    - {keyword: hookgroup}
    - {keyword: nodecollision}
    - {keyword: rigidifiers}
    - keyword: comment
      rows:
        - {text: Not read.}
    - {keyword: end_comment}
    - keyword: description
      rows:
        - {line: "One line, with a comma."}
    - {keyword: end_description}
    - keyword: globals
      rows:
        - {dry_mass: 1000.0, load_mass: 200.0, material: tracks/semi}
    - keyword: minimass
      rows:
        - {min_mass: 10.0, option: l}
    - keyword: help
      rows:
        - {material: tracks/help}
    - keyword: guisettings
      rows:
        - {key: speedoMax, value: "120"}
    - keyword: customdashboardinputs
      rows:
        - {name: boost, data_type: float}
    - keyword: assetpacks
      rows:
        - {filename: pack.assetpack}
    - keyword: scripts
      rows:
        - {filename: main.as}
        - {keyword: set_beam_defaults, spring: 100000.0, damping: 1000.0, deform_threshold: 500000.0, break_threshold: 900000.0, diameter: 0.04, material: tracks/beam, plastic_coef: 0.5}
        - {keyword: set_beam_defaults_scale, spring_scale: 1.0, damping_scale: 2.0, deform_scale: 3.0, break_scale: 4.0}
        - {keyword: set_node_defaults, load_weight: 5.0, friction: 0.9, volume: 1.1, surface: 1.2, options: m}
        - {keyword: set_inertia_defaults, start_delay: 1.0, stop_delay: 2.0, start_function: linear, stop_function: smooth}
        - {keyword: set_default_minimass, min_mass: 8.0}
        - {keyword: set_managedmaterials_options, double_sided: true}
        - {keyword: set_collision_range, range: 0.03}
    - keyword: nodes
      rows:
        - {id: 0, x: 0.0, "y": 0.0, z: 0.0}
        - {id: 1, x: 1.0, "y": 0.0, z: 0.0, options: hl, load_weight: 30.0}
        - {id: 2, x: 0.0, "y": 0.0, z: 1.0}
        - {id: 3, x: 0.0, "y": 1.0, z: 0.0}
    - keyword: nodes2
      rows:
        - {name: mast, x: 1.0, "y": 1.0, z: 1.0, options: l, load_weight: 2.0}
    - keyword: beams
      rows:
        - {keyword: detacher_group, group: 2}
        - {node_a: 0, node_b: 1, options: s, extension_break_limit: 3}
        - {node_a: mast, node_b: 2}
    - keyword: shocks
      rows:
        - {node_a: 0, node_b: 1, spring: 1000.0, damping: 100.0, short_bound: 0.1, long_bound: 0.2, precompression: 1.1, options: iL}
    - keyword: shocks2
      rows:
        - {node_a: 0, node_b: 1, spring_in: 1.0, damping_in: 2.0, spring_in_progression: 3.0, damping_in_progression: 4.0, spring_out: 5.0, damping_out: 6.0, spring_out_progression: 7.0, damping_out_progression: 8.0, short_bound: 0.1, long_bound: 0.2, precompression: 1.1, options: s}
    - keyword: shocks3
      rows:
        - {node_a: 0, node_b: 1, spring_in: 1.0, damping_in: 2.0, slow_factor_in: 3.0, split_speed_in: 4.0, fast_factor_in: 5.0, spring_out: 6.0, damping_out: 7.0, slow_factor_out: 8.0, split_speed_out: 9.0, fast_factor_out: 10.0, short_bound: 0.1, long_bound: 0.2, precompression: 1.1, options: m}
    - keyword: hydros
      rows:
        - {node_a: 0, node_b: 1, factor: 0.2, options: nj, start_delay: 1.0, stop_delay: 2.0, start_function: linear, stop_function: smooth}
    - keyword: commands
      rows:
        - {node_a: 0, node_b: 1, rate: 0.1, min_length: 0.5, max_length: 1.5, contract_key: 1, extend_key: 2, options: i, description: Lift, start_delay: 1.0, stop_delay: 2.0, start_function: linear, stop_function: smooth, engine_coupling: 0.5, needs_engine: false, plays_sound: false}
    - keyword: commands2
      rows:
        - {node_a: 0, node_b: 1, contract_rate: 0.1, extend_rate: 0.2, min_length: 0.5, max_length: 1.5, contract_key: 3, extend_key: 60}
    - keyword: rotators
      rows:
        - {axis_node_a: 0, axis_node_b: 1, base_node_1: 0, base_node_2: 1, base_node_3: 2, base_node_4: 3, plate_node_1: 0, plate_node_2: 1, plate_node_3: 2, plate_node_4: 3, rate: 0.1, left_key: 5, right_key: 6, start_delay: 1.0, stop_delay: 2.0, start_function: linear, stop_function: smooth, engine_coupling: 0.5, needs_engine: true}
    - keyword: rotators2
      rows:
        - {axis_node_a: 0, axis_node_b: 1, base_node_1: 0, base_node_2: 1, base_node_3: 2, base_node_4: 3, plate_node_1: 0, plate_node_2: 1, plate_node_3: 2, plate_node_4: 3, rate: 0.1, left_key: 7, right_key: 8, force: 5000.0, tolerance: 0.1, description: Turn}
    - keyword: triggers
      rows:
        - {node_a: 0, node_b: 1, short_bound: 0.1, long_bound: 0.2, short_action: 1, long_action: 2, options: i, boundary_timer: 2.0}
    - keyword: animators
      rows:
        - {node_a: 0, node_b: 1, factor: 0.5, sources: [accel, rpm2], inv: true, shortlimit: 0.1, longlimit: 0.2}
    - keyword: ropes
      rows:
        - {root_node: 0, end_node: 1, invisible: true}
    - keyword: ties
      rows:
        - {root_node: 0, max_reach: 2.0, shorten_rate: 0.5, min_length: 0.3, max_length: 1.0, options: s, max_stress: 5000.0, group: 2}
    - keyword: ropables
      rows:
        - {node: 0, group: 2, multilock: 1}
    - keyword: hooks
      rows:
        - {node: 1, hookrange: 1.0, speedcoef: 2.0, maxforce: 3.0, timer: 4.0, hookgroup: -5, lockgroup: 6, shortlimit: 0.7, selflock: true, norope: true}
    - keyword: lockgroups
      rows:
        - {group: 1, nodes: [0, 2]}
    - keyword: fixes
      rows:
        - {node: 0}
    - keyword: contacters
      rows:
        - {node: mast}
    - keyword: collisionboxes
      rows:
        - {nodes: [0, mast, 2]}
    - keyword: railgroups
      rows:
        - {id: 1, nodes: [0, 1]}
    - keyword: slidenodes
      rows:
        - {node: 2, rail_nodes: [0, 1], spring: 100.0, break_force: 200.0, tolerance: 0.3, attachment_rate: 4.0, max_attach_distance: 0.5, rail_group: 1, constraint: all}
    - keyword: cameras
      rows:
        - {center_node: 0, back_node: 1, left_node: 2}
    - keyword: cinecam
      rows:
        - {x: 0.5, "y": 0.5, z: 0.5, node_1: 0, node_2: 1, node_3: 2, node_4: 3, node_5: 0, node_6: 1, node_7: 2, node_8: 3, spring: 7000.0, damping: 700.0, node_mass: 25.0}
    - keyword: wheels
      rows:
        - {radius: 0.5, width: 0.2, rays: 4, axle_node_a: 0, axle_node_b: 2, rigidity_node: 9999, braking: 1, propulsion: 1, arm_node: 1, mass: 40.0, spring: 1000.0, damping: 10.0, face_material: face, band_material: band}
    - keyword: wheels2
      rows:
        - {rim_radius: 0.3, tyre_radius: 0.5, width: 0.2, rays: 4, axle_node_a: 1, axle_node_b: 3, rigidity_node: 0, braking: 4, propulsion: 2, arm_node: 1, mass: 40.0, rim_spring: 1000.0, rim_damping: 10.0, tyre_spring: 2000.0, tyre_damping: 20.0, face_material: face, band_material: band}
    - keyword: meshwheels
      rows:
        - {tyre_radius: 0.5, rim_radius: 0.3, width: 0.2, rays: 4, axle_node_a: 0, axle_node_b: 2, rigidity_node: 9999, braking: 0, propulsion: 0, arm_node: 1, mass: 40.0, spring: 1000.0, damping: 10.0, side: l, rim_mesh: rim.mesh, tyre_material: tyre}
    - keyword: meshwheels2
      rows:
        - {tyre_radius: 0.5, rim_radius: 0.3, width: 0.2, rays: 4, axle_node_a: 0, axle_node_b: 2, rigidity_node: 9999, braking: 0, propulsion: 0, arm_node: 1, mass: 40.0, spring: 1000.0, damping: 10.0, side: r, rim_mesh: rim.mesh, tyre_material: tyre}
    - keyword: flexbodywheels
      rows:
        - {tyre_radius: 0.5, rim_radius: 0.3, width: 0.2, rays: 4, axle_node_a: 0, axle_node_b: 2, rigidity_node: 9999, braking: 0, propulsion: 0, arm_node: 1, mass: 40.0, tyre_spring: 1000.0, tyre_damping: 10.0, rim_spring: 2000.0, rim_damping: 20.0, side: r, rim_mesh: rim.mesh, tyre_mesh: tyre.mesh}
    - keyword: wheeldetachers
      rows:
        - {wheel_index: 0, detacher_group: 2}
    - keyword: engine
      rows:
        - {shift_down_rpm: 1000.0, shift_up_rpm: 2000.0, torque: 300.0, final_drive_ratio: 4.0, reverse_ratio: 3.0, neutral_ratio: 1.0, forward_ratios: [3.5, 2.0]}
    - keyword: engoption
      rows:
        - {inertia: 0.5, engine_type: c, clutch_force: 1.0, shift_time: 2.0, clutch_time: 3.0, post_shift_time: 4.0, stall_rpm: 5.0, idle_rpm: 6.0, max_idle_mixture: 7.0, min_idle_mixture: 8.0, braking_torque: 9.0}
    - keyword: engturbo
      rows:
        - {version: 1, inertia_factor: 0.5, turbo_count: 1, extra_torque: 100.0, start_rpm: 2000.0}
        - {version: 2, inertia_factor: 0.5, turbo_count: 2, max_psi: 20.0, start_rpm: 1500.0, has_bov: 1.0, bov_min_psi: 11.0, has_wastegate: 1.0, wastegate_max_psi: 18.0, wastegate_threshold: 0.5, has_antilag: 1.0, antilag_chance: 0.9, antilag_min_rpm: 3500.0, antilag_power: 150.0}
    - keyword: torquecurve
      rows:
        - {model_name: gas}
        - {rpm: 1000.0, torque_fraction: 0.5}
    - keyword: brakes
      rows:
        - {brake_force: 5000.0, parking_force: 7000.0}
    - keyword: axles
      rows:
        - {wheel_1: [0, 2], wheel_2: [1, 3], differentials: [open, locked]}
        - {wheel_1: [0, 2], wheel_2: [1, 3], differentials: [viscous]}
    - keyword: interaxles
      rows:
        - {axle_a: 1, axle_b: 2, differentials: [viscous, locked]}
    - keyword: transfercase
      rows:
        - {axle_a: 1, axle_b: 2, has_2wd: 0, has_2wd_low: 1, low_ratios: [2.5, 4.0]}
        - {keyword: cruisecontrol, min_speed: 10.0, auto_brake: 1}
        - {keyword: speedlimiter, max_speed: 30.0}
        - {keyword: antilockbrakes, regulation_force: 5.0, min_speed: 10, pulses_per_second: 100.0, enabled: false, nodash: true}
        - {keyword: tractioncontrol, regulation_force: 5.0, wheel_slip: 0.1, fade_speed: 2.0, pulses_per_second: 100.0, enabled: true, notoggle: true}
    - keyword: camerarail
      rows:
        - {node: 0}
        - {keyword: extcamera, mode: node, node: 1}
    - keyword: videocamera
      rows:
        - {ref_node: 0, left_node: 1, bottom_node: 2, position_node: -1, look_at_node: 3, offset_x: 1.0, offset_y: 2.0, offset_z: 3.0, rotation_x: 4.0, rotation_y: 5.0, rotation_z: 6.0, fov: 70.0, texture_width: 256, texture_height: 128, near_clip: 0.1, far_clip: 100.0, role: 2, mode: -2, material: screen, name: rear}
    - keyword: props
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.1, offset_y: 0.2, offset_z: 0.3, rotation_x: 10.0, rotation_y: 20.0, rotation_z: 30.0, mesh: dashboard.mesh, wheel_mesh: wheel.mesh, wheel_x: 1.0, wheel_y: 2.0, wheel_z: 3.0, wheel_angle: 90.0}
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.1, offset_y: 0.2, offset_z: 0.3, rotation_x: 10.0, rotation_y: 20.0, rotation_z: 30.0, mesh: beacon.mesh, flare_material: glow, red: 0.1, green: 0.2, blue: 0.3}
        - {keyword: prop_camera_mode, view_mode: -1}
        - {keyword: add_animation, ratio: 1.0, lower_limit: 2.0, upper_limit: 3.0, sources: [tacho, event, gear2], modes: [x-rotation, y-offset], bounce: true, event: TRUCK_HORN}
    - keyword: flexbodies
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.1, offset_y: 0.2, offset_z: 0.3, rotation_x: 10.0, rotation_y: 20.0, rotation_z: 30.0, mesh: body.mesh}
        - {keyword: forset, ranges: [[0, 2], [3, 3]]}
        - {keyword: forvert, ref_node: 0, x_node: 1, y_node: 2, verts: [[4, 6], [9, 9]]}
        - {keyword: flexbody_camera_mode, view_mode: 0}
    - {keyword: submesh}
    - keyword: texcoords
      rows:
        - {node: 0, u: 0.1, v: 0.2}
    - keyword: cab
      rows:
        - {node_a: 0, node_b: 1, node_c: 2, options: c}
        - {keyword: backmesh}
        - {keyword: submesh_groundmodel, ground_model: metal}
    - keyword: flares
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.1, offset_y: 0.2, type: b, control: -1, blink_delay: 300, size: 0.5, material: glow}
    - keyword: flares2
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.1, offset_y: 0.2, offset_z: 0.3, type: u, control_number: 3, blink_delay: 300, size: 0.5, material: glow}
    - keyword: flares3
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, offset_x: 0.1, offset_y: 0.2, offset_z: 0.3, type: d, dashboard_link: lamp, blink_delay: 300, size: 0.5, material: glow}
    - keyword: flaregroups_no_import
      rows:
        - {type: u, control_number: 2}
    - keyword: materialflarebindings
      rows:
        - {flare_index: 0, material: lamp}
    - keyword: managedmaterials
      rows:
        - {name: body, type: flexmesh_standard, diffuse_map: body.dds, damaged_map: dents.dds, specular_map: shine.dds}
        - {name: glass, type: mesh_transparent, diffuse_map: glass.dds, specular_map: shine.dds}
    - keyword: exhausts
      rows:
        - {outlet_node: 0, direction_node: 1, factor: 1.0, particle_system: smoke}
    - keyword: particles
      rows:
        - {emitter_node: 0, direction_node: 1, particle_system: water}
    - keyword: soundsources
      rows:
        - {node: 0, sound_script: horn}
    - keyword: soundsources2
      rows:
        - {node: 0, view_mode: -1, sound_script: horn}
    - {keyword: section, version: 1, name: sport}
    - keyword: wings
      rows:
        - {front_left_bottom: 0, front_right_bottom: 1, front_left_top: 2, front_right_top: 3, back_left_bottom: 0, back_right_bottom: 1, back_left_top: 2, back_right_top: 3, front_left_u: 1.0, front_left_v: 2.0, front_right_u: 3.0, front_right_v: 4.0, back_left_u: 5.0, back_left_v: 6.0, back_right_u: 7.0, back_right_v: 8.0, control_surface: a, chord_point: 0.7, min_deflection: -20.0, max_deflection: 25.0, airfoil: wing.afl, efficacy: 0.9}
    - keyword: airbrakes
      rows:
        - {ref_node: 0, x_node: 1, y_node: 2, extra_node: 3, offset_x: 0.1, offset_y: 0.2, offset_z: 0.3, width: 1.0, height: 2.0, max_angle: 60.0, u1: 0.1, v1: 0.2, u2: 0.3, v2: 0.4}
    - keyword: fusedrag
      rows:
        - {front_node: 0, rear_node: 1, width: 2.0, airfoil: body.afl}
        - {front_node: 0, rear_node: 1, autocalc: true, area_factor: 0.8, airfoil: body.afl}
    - keyword: turbojets
      rows:
        - {front_node: 0, back_node: 1, side_node: 2, reversible: 1, dry_thrust: 70.0, afterburner_thrust: 100.0, front_diameter: 1.0, back_diameter: 1.2, nozzle_length: 0.5}
    - keyword: turboprops
      rows:
        - {hub_node: 0, axis_node: 1, blade_1: 2, blade_2: 3, blade_3: -1, blade_4: -1, power: 500.0, airfoil: blade.afl}
    - keyword: turboprops2
      rows:
        - {hub_node: 0, axis_node: 1, blade_1: 2, blade_2: 3, blade_3: 0, blade_4: -1, couple_node: 2, power: 500.0, airfoil: blade.afl}
    - keyword: pistonprops
      rows:
        - {hub_node: 0, axis_node: 1, blade_1: 2, blade_2: 3, blade_3: -1, blade_4: -1, couple_node: -1, power: 500.0, pitch: 20.0, airfoil: blade.afl}
    - keyword: screwprops
      rows:
        - {prop_node: 0, back_node: 1, top_node: 2, power: 10000.0}
    - {keyword: end_section}
    - {keyword: end}
