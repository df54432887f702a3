rigform: 1
kind: resolved-truck
version: "2026.01"
data:
  title: Hand cart
  type: load
  total_mass: 207.1032
  centre_of_mass: [0.5, 0.46543404, 0.30342978]
  forward: [-1, 0, 0]
  left: [0, 0, 1]
  nodes:
    - {index: 0, x: 0.0, "y": 0.3, z: 0.0, mass: 50.0, keyword: nodes, friction: 1.0, volume: 1.0, surface: 1.0}
    - {index: 1, x: 1.5, "y": 0.3, z: 0.0, mass: 50.0, keyword: nodes, friction: 1.0, volume: 1.0, surface: 1.0}
    - {index: 2, x: 0.0, "y": 0.3, z: 0.8, mass: 50.0, keyword: nodes, friction: 1.0, volume: 1.0, surface: 1.0}
    - {index: 3, x: 0.5, "y": 0.9, z: 0.4, mass: 57.1032, keyword: nodes, options: l, friction: 1.0, volume: 1.0, surface: 1.0}
  beams:
    - {node_a: 0, node_b: 1, spring: 500000.0, damping: 12000.0, deform: 400000.0, break: 1000000.0, plastic_coef: 0.0, length: 1.5, detacher_group: 0, keyword: beams}
    - {node_a: 0, node_b: 2, spring: 500000.0, damping: 12000.0, deform: 400000.0, break: 1000000.0, plastic_coef: 0.0, length: 0.8, detacher_group: 0, keyword: beams}
    - {node_a: 1, node_b: 2, spring: 500000.0, damping: 12000.0, deform: 400000.0, break: 1000000.0, plastic_coef: 0.0, length: 1.7, detacher_group: 0, keyword: beams}
    - {node_a: 3, node_b: 0, spring: 500000.0, damping: 12000.0, deform: 400000.0, break: 1000000.0, plastic_coef: 0.0, length: 0.8774964, detacher_group: 0, keyword: beams}
    - {node_a: 3, node_b: 1, spring: 500000.0, damping: 12000.0, deform: 400000.0, break: 1000000.0, plastic_coef: 0.0, length: 1.2328829, detacher_group: 0, keyword: beams}
    - {node_a: 3, node_b: 2, spring: 500000.0, damping: 12000.0, deform: 400000.0, break: 1000000.0, plastic_coef: 0.0, length: 0.8774964, detacher_group: 0, keyword: beams, options: i}
  wheels: []
  drive_train: {axles: [], torque_factor: 1.0, brake_torque: 30000.0, parking_brake_torque: 60000.0}
  fixed_nodes: []
  flexbodies: []
