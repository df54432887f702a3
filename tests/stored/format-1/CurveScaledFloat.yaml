rigform: 1
kind: CurveScaledFloat
version: "16.22"
data:
  value: 0.0
  UseCurve: true
  Curve: null
