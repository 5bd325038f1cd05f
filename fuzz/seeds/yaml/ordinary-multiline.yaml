a: one
  two

  three
b:
  - one
    two
c: 1
