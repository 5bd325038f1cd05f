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
