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
