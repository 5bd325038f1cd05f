a: >
  one
  two

  three
    more
  back
b: >-

  x
  y
c:
  - >+
    z

# end
q: |
  a

  b
r: one
  two # c
s: [t, "u"]
