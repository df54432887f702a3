format: 2
code: inf
label: nan
range: inf
price: 1.5
loot:
  "1": a
  "007": b
