rigform: 1
kind: item
version: "2"
data:
  code: inf
  label: nan
  range: inf
  price: 1.5
  loot: {"1": a, "007": b}
