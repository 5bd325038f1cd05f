---
a: b
c:
- d
