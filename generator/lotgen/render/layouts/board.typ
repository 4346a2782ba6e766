// lotgen's layouts are written in Typst. All words and puzzles arrive as JSON, which docs/print.md
// describes, so no text from a user is ever read as markup. Lengths in the data are in points.

#let data = json(bytes(sys.inputs.data))

#set document(title: data.title, author: data.at("author", default: none) + "")
#set text(
  font: json(bytes(sys.inputs.fonts)).map(font => if type(font) == str { font } else {
    (name: font.name, covers: regex(font.covers))
  }),
  lang: data.language.lang,
  region: data.language.region,
  dir: ltr,
  hyphenate: false,
  overhang: false,
)

// Printers ask for lines of 0.75 pt or more, and for greys of 10% or more.
#let thin = 0.75pt
#let muted = luma(30%)
#let shade = luma(85%)

// Shows a user's text. A word that is longer than a whole line may break between its letters.
#let wrapped(string) = layout(room => string.replace(
  regex("[^\s\p{Han}\p{Hiragana}\p{Katakana}\u{3000}-\u{30ff}\u{ff00}-\u{ffef}]{6,}"),
  word => if measure(word.text).width <= room.width { word.text } else {
    word.text.clusters().join("\u{200b}")
  },
))

#let border-of(cell) = calc.clamp(cell / 12pt, 1.5, 2) * 1pt

// Returns the side of a cell at which a board fills this room.
#let cell-in(puzzle, width, height, largest: 50pt) = calc.min(
  (width - 2pt) / puzzle.width,
  (height - 2pt) / puzzle.height,
  largest,
)

// Draws the outline of a rectangle, given as (row, column, height, width), as parts of a curve.
#let path-of(lot, cell, inset: 0pt) = {
  let (row, col, height, width) = lot
  let (left, right) = (col * cell + inset, (col + width) * cell - inset)
  let (top, bottom) = (row * cell + inset, (row + height) * cell - inset)
  (
    curve.move((left, top)),
    curve.line((right, top)),
    curve.line((right, bottom)),
    curve.line((left, bottom)),
    curve.close(mode: "straight"),
  )
}

#let grid-lines(width, height, cell, tone, weight: thin) = place(curve(
  stroke: weight + tone,
  ..for col in range(1, width) {
    (curve.move((col * cell, 0pt)), curve.line((col * cell, height * cell)))
  },
  ..for row in range(1, height) {
    (curve.move((0pt, row * cell)), curve.line((width * cell, row * cell)))
  },
))

// Draws each clue in the middle of its cell. A clue with a shape stands in an outline of that shape.
#let clues(puzzle, cell) = for (row, col, number, shape, largest) in puzzle.clues {
  let (dx, dy) = ((col + 0.5 - puzzle.width / 2) * cell, (row + 0.5 - puzzle.height / 2) * cell)
  if shape != none {
    let (width, height) = data.look.outlines.at(shape)
    place(center + horizon, dx: dx, dy: dy, rect(
      width: width * cell,
      height: height * cell,
      radius: data.look.corner * cell,
      stroke: border-of(cell) / 2,
    ))
  }
  let size = calc.min(calc.max(0.62 * cell, 7pt), largest * cell)
  place(center + horizon, dx: dx, dy: dy, text(size, weight: 600, number))
}

// Draws a board with these rectangles on it. `under` is drawn beneath the grid, and `over` on it.
#let board(puzzle, cell, lots: (), under: none, over: none) = {
  let (width, height, border) = (puzzle.width, puzzle.height, border-of(cell))
  let tone = if lots == () { luma(45%) } else { luma(70%) }
  block(width: width * cell + border, height: height * cell + border, inset: border / 2, {
    set align(top + left)
    under
    grid-lines(width, height, cell, tone)
    place(curve(stroke: border, ..for lot in ((0, 0, height, width), ..lots) { path-of(lot, cell) }))
    over
    clues(puzzle, cell)
  })
}

