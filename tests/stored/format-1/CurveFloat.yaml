rigform: 1
kind: CurveFloat
version: "16.22"
data:
  times: [0.0, 1.0]
  values: [1.0, 0.5]
  InterpModes: []
