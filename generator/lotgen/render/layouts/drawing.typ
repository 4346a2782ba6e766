// One board under its caption, on a page that is exactly as large as they are.

#set page(width: (data.width + 2 * data.margin) * 1pt, height: auto, margin: data.margin * 1pt)
#set text(1.1pt * data.type)
#set par(leading: 0.5em)
#set block(spacing: 0pt)

// A caption of two lines breaks at its last comma, so that the date stays whole.
#let caption(line) = context {
  let fits(part) = measure(part).width <= data.width * 1pt
  let halves = line.match(regex("^(.*,) ([^\u{2069}]*)$"))
  if not fits(line) and halves != none and halves.captures.all(fits) {
    halves.captures.join(linebreak())
  } else { wrapped(line) }
}

#for (at, line) in data.captions.enumerate() {
  block(inset: (top: 0.3em, bottom: 0.45em), text(weight: if at == 0 { 700 } else { 400 }, caption(line)))
}
#board(data.puzzle, data.cell * 1pt, lots: data.puzzle.solution)
