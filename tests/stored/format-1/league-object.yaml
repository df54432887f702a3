rigform: 1
kind: league-object
data:
  speed: 1.5
  "0x04e1a2c8": true
  $types: {speed: f32, "0x04e1a2c8": bool}
