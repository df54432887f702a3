rigform: 1
kind: truck
data:
  title: "Café cart"
  layout: {encoding: latin-1, newline: "\r\n", final_newline: false, title_indent: "  "}
  preamble:
    - {comment: first}
  body:
    - keyword: nodes
      source: NODES
      rows:
        - {id: 0, x: 0.0, "y": 0.0, z: 0.0, options: ";origin", source: "0,0,0,0 ;origin", newline: "\n"}
        - {id: 1, x: 1.5, "y": 0.0, z: 0.0, source: "1\t1.50\t0\t0"}
        - {text: "7"}
        - {text: ""}
    - keyword: beams
      rows:
        - {node_a: 0, node_b: 1, options: ";brace", source: "0,1 ;brace"}
    - {keyword: end}
