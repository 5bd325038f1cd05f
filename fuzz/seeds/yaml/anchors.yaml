%YAML 1.2
---
a: &x {b: 1}
c: *x
d:
  <<: *x
? e
: !!str 1
...
