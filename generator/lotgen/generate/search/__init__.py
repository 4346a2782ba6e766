"""Algorithm 2: a search by feel, on scattered numbers or on a layout.

It must give the same board for a seed for good. Every draw from the stream is part of it, and so is
whatever decides one: a weight, the order of a list, or a draft's distance from the limits. From
outside it takes only what has a fixed definition: the stream, the board's vocabulary, the waves,
feel, and the steps of each hint.

| file      | job                                                                   |
| --------- | --------------------------------------------------------------------- |
| search    | the budget, and the error when it runs out                            |
| climb     | the loop: change a draft, and keep it unless it is further away       |
| judge     | a draft's stage and distance, from the `gaps` to each limit           |
| scatter   | drafts whose numbers may stand anywhere, cut by `tiling`              |
| filling   | drafts on a layout, picked from its `choices`                         |
| layouts   | where a layout comes from: the profile, a symmetry, or `motifs`       |
| palettes  | the values on offer to a layout of motifs                             |
| shortfall | what a search that runs dry can say                                   |
"""
