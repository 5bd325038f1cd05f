# head
a:
  b: plain text # note
  c:
  - 1
  - k: v
    l:
      - - x
        - ~

  # between
  "d e": 'it''s'
f: "tab\t\u00e9 \"q\""
g:
url: http://a.example/b#c
