a: [
  k, # note
 ?t]
