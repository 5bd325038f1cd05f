a: |
  one
    two

  # text
b: |-
  strip

c: |+ # keep
  keep

d:
  - |2
     indented
  - |
e: |
  no end