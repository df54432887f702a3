rigform: 1
kind: UnlistedClass
data:
  speed: 1.5
  $types: {speed: f32}
