a: [1, two, "3", 'four', [], {}]
b: {c: d, "e": [f, {g: h}], i: }
j: [
  k, # note
  l,
]
m: [a:b, -1, http://x]
