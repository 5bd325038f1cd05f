# head
a:
  b: plain text # note
  c:
  - 1
  - k: v
    l:
      - x
      - ~

  # between
  d: 'it''s'
f: "tab\t \"q\""
g:
url: http://a.example/b#c
