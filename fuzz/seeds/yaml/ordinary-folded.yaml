a: >
  one
  two

  three
b: >-
  x
  y
# note
c:
  - >
    z
d: 1
