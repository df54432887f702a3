rigform: 1
kind: truck
data:
  title: Hand cart
  body:
    - {keyword: author, role: chassis, name: rigform}
    - {keyword: guid, guid: 9a41d3b6-07c2-4e85-b1f9-63c8e2d5a740}
    - keyword: globals
      rows:
        - {dry_mass: 80, load_mass: 40}
    - keyword: nodes
      rows:
        - {comment: main frame}
        - {id: 0, x: 0, y: 0.3, z: 0}
        - {id: 1, x: 1.5, y: 0.3, z: 0}
        - {id: 2, x: 0, y: 0.3, z: 0.8}
        - {id: 3, x: 0.5, y: 0.9, z: 0.4, options: l}
    - keyword: beams
      rows:
        - {keyword: set_beam_defaults, spring: 500000}
        - {node_a: 0, node_b: 1}
        - {node_a: 0, node_b: 2}
        - {node_a: 1, node_b: 2}
        - {node_a: 3, node_b: 0}
        - {node_a: 3, node_b: 1}
        - {node_a: 3, node_b: 2, options: i}
    - {keyword: end}
