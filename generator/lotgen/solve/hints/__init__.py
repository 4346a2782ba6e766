"""Makes one hint for each rectangle, with an argument that stands alone.

1. `sequence` puts the rectangles in order. Where nothing is forced at once, `argument` finds the
   few deductions (`cases`) that force one.
2. `walkthrough` turns each into a `hint`, with the facts that `grounds` reads off the board.
3. `wording`, `steps_wording` and `naming` put a hint into words, from its fields alone.

`replay` checks stored hints, and `story` turns hints into the pictures of `solve --explain`.
"""
