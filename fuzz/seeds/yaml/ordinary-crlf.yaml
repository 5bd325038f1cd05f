a: |
  one
    two

  # text
b: |-
  strip

c:
  - |
    item
  - d: |
      deep
e: 1
f: >-
  x
  y
g: one
  two
h: [i] # note
