a: [1, two, "3", 'four']
b: []
c: {} # note
