a: one
  two

  three
b:
  starts below
  - and goes on
c: "one \
  two

  three "
d: 'one
  two'
e:
  - one
    two # note
