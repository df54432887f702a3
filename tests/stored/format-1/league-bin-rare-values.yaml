rigform: 1
kind: league-bin
data:
  type: PTCH
  version: 3
  linked: [a.bin]
  deleted: ["0x0000001f"]
  entries:
    - $name: One
      $class: Example
      a: [null]
      b:
        - key: k
          value: {$class: "0x000000ff", x: true}
        - key: k
          value:
            $class: "0x000000ff"
            x: 1
            $types: {x: u8}
      c: "18446744073709551615"
      d: ["nan:0x7fc00001", "-inf", -0.0]
      e: "0x123456789abcdef0"
      f:
        $class: Twice
        $fields:
          - {key: x, type: i8, value: -1}
          - {key: x, type: i8, value: 2}
      g: assets/a.tex
      h: [[1, 2, 3, 4]]
      i: {$bytes: "/w=="}
  patches:
    - {entry: Two, path: "a.b[0]", type: f32, value: 0.1}
  types:
    Example: {a: "option[pointer]", b: "map[hash,embed]", c: u64, d: vec3, e: "hash[u64]", f: embed, g: file, h: "list2[rgba]", i: string}
    "0x000000ff": {x: flag}
    Twice: {x: i8}
