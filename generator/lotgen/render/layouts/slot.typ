// A newspaper's slot for each day, on a page of exactly the slot's size. It is all solid black, as
// newsprint breaks up thin lines of grey.

#let (width, height) = (data.page.width * 1pt, data.page.height * 1pt)
#set page(width: width, height: height, margin: 0pt, fill: white)
#set text(top-edge: 0.75em, bottom-edge: -0.25em)
#set par(leading: 0.1em)
#set block(spacing: 0pt)

// A pencil needs a cell of about 4.5 mm. An answer is only looked at, and its numbers may be 4 pt.
#let pencil-cell(day) = calc.max(day.least_cell * 1pt, 4.5mm)
#let answer-cell(answer, side) = calc.max(
  answer.least_cell * 4pt / 7,
  side / calc.max(answer.width, answer.height),
)

#let inked(puzzle, cell, lines: true, border: 1.5pt) = {
  let (across, down) = (puzzle.width, puzzle.height)
  let lots = ((0, 0, down, across), ..puzzle.solution)
  block(width: across * cell + border, height: down * cell + border, inset: border / 2, {
    set align(top + left)
    set text(top-edge: "cap-height", bottom-edge: "baseline")
    if lines { grid-lines(across, down, cell, black, weight: 0.5pt) }
    place(curve(stroke: border, ..for lot in lots { path-of(lot, cell) }))
    clues(puzzle, cell)
  })
}

#let head(day) = block(width: 100%, stroke: (top: 1.5pt), outset: (top: -0.75pt), inset: (top: 0.6em), {
  block(below: 0.15em, text(1.65em, weight: 700, wrapped(day.title)))
  let facts = (day.date, day.label, day.credit).filter(each => each != none)
  wrapped(facts.join("\u{a0}· "))
})

#let words(day) = stack(
  spacing: 0.45em,
  ..if day.note != none { (emph(wrapped(day.note)),) },
  day.rules.join(" "),
)

// The answer has no lines between its cells, which would fill in at this size.
#let answer(day, type, side) = if day.yesterday != none {
  let drawn = inked(day.yesterday, answer-cell(day.yesterday, side), lines: false, border: thin)
  let name = text(calc.max(7pt, 0.85 * type), weight: 700, day.yesterday.name)
  let widest = calc.max(..day.yesterday.name.split().map(word => measure(text(type, strong(word))).width))
  block(width: calc.max(measure(drawn).width, widest), stack(spacing: 0.25 * type, name, drawn))
}

// Returns the words with the answer at their side, or under them in a narrow place.
#let foot(day, type, side, width) = {
  let small = answer(day, type, side)
  if small == none { return words(day) }
  if measure(small).width > width { return none }
  if width - measure(small).width >= 10 * type {
    grid(columns: (1fr, auto), gutter: type, words(day), small)
  } else { stack(spacing: 0.8 * type, words(day), small) }
}

// Each of the two arrangements returns the side of a cell, and the slot. The side is 0 if the
// words do not fit.
#let no-fit = (cell: 0pt, body: none)
#let height-of(body, type, width) = measure(text(type, body), width: width).height

// The board stands between the head and the foot.
#let upright(day, type, side, width, height) = {
  let (above, below, gap) = (head(day), foot(day, type, side, width), 0.7 * type)
  if below == none { return no-fit }
  let left-over = height - height-of(above, type, width) - height-of(below, type, width) - 2 * gap
  let cell = calc.min((width - 1.5pt) / day.width, (left-over - 1.5pt) / day.height)
  let middle = align(center + horizon, inked(day, calc.max(cell, 1pt)))
  (cell: cell, body: grid(rows: (auto, 1fr, auto), columns: 1fr, gutter: gap, above, middle, below))
}

// The board stands at the left, and all else in a column of this width beside it.
#let abreast(day, type, side, width, height, column) = {
  let (above, below) = (head(day), foot(day, type, side, column))
  if below == none { return no-fit }
  if height-of(above, type, column) + height-of(below, type, column) + type > height { return no-fit }
  let cell = calc.min((width - column - type - 1.5pt) / day.width, (height - 1.5pt) / day.height)
  let beside = grid(rows: (auto, 1fr), columns: 1fr, above, align(bottom, below))
  let drawn = inked(day, calc.max(cell, 1pt))
  (cell: cell, body: grid(columns: (auto, 1fr), rows: 1fr, gutter: type, drawn, beside))
}

// Returns the slot with the largest board, in the largest type that leaves room for a pencil.
#let fitted(day, width, height) = {
  let usual = calc.clamp(calc.sqrt(width.pt() * height.pt()) / 33, 7, 14) * 1pt
  for type in (usual, calc.max(7pt, 0.9 * usual), 7pt).dedup() {
    let beside = width - type - (height - 1.5pt) * day.width / day.height - 1.5pt
    let columns = (beside, 0.4 * width, 0.5 * width).filter(column => column >= 11 * type)
    // Of arrangements with the same board, the last is taken, which has the largest answer.
    let best = (5 * type, 7.5 * type, 11 * type).map(side => (
      ..columns.map(column => abreast(day, type, side, width, height, column)),
      upright(day, type, side, width, height),
    )).flatten().sorted(key: each => calc.round(each.cell.pt(), digits: 1)).last()
    if best.cell >= pencil-cell(day) { return text(type, block(height: height, best.body)) }
  }
}

// Returns a size, in whole millimetres, at which every day fits. It keeps the width if it can.
#let size-that-does() = {
  let narrowest = calc.max(..data.days.map(day => day.width * pencil-cell(day) + 1.5pt), 40mm)
  let across = calc.ceil(calc.max(width, narrowest).mm() - 0.001)
  let down = calc.ceil(height.mm() - 0.001)
  // A larger slot has larger type, so all days are tried again at each height.
  while down < 600 and data.days.any(day => fitted(day, across * 1mm, down * 1mm) == none) {
    down += 1
  }
  str(across) + "x" + str(down) + "mm"
}

#for day in data.days {
  page(context {
    let slot = fitted(day, width, height)
    if slot == none {
      assert(false, message: "the slot is too small for " + day.iso + ": give --slot "
        + size-that-does() + " or more")
    }
    slot
  })
}
