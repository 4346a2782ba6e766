// A book's interior. `data.parts` lists what to set, and the last lines of this file set each part
// by its kind. A part of words may take any number of pages, and any other takes exactly one.
// To know what fits on such a page, lotgen first asks for the heights of `data.samples`.

#let (width, height, inside, outside, edge) = (
  data.page.pairs().map(((name, length)) => (name, length * 1pt)).to-dict()
)
#let room = (width: width - inside - outside, height: height - 2 * edge)
// Display type grows with the page, from its size on a 6x9in page.
#let zoom = calc.clamp(calc.min(room.width / 350pt, room.height / 500pt), 0.55, 1.25)

#set page(
  width: width,
  height: height,
  binding: left,
  margin: (inside: inside, outside: outside, y: edge),
  header-ascent: 15pt,
  footer-descent: 14pt,
)
#set text(calc.clamp(11.5 * zoom, 9, 12.5) * 1pt)
#set par(leading: 0.6em, spacing: 1.1em)
#show heading: set text(weight: 700)
#show heading.where(level: 1): it => block(
  width: 100%,
  stroke: (bottom: 1.5pt),
  inset: (top: 2pt, bottom: 9pt),
  below: 14pt,
  text(24pt * zoom, wrapped(it.body.text)),
)
#show heading.where(level: 2): set text(calc.max(10pt, 14pt * zoom))
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)

#let outer(number) = if calc.odd(number) { right } else { left }
#let folio(number) = align(outer(number), text(10pt, str(number)))

// Sets a page of boards or nudges, with its running head and number at the outer edge.
#let single-page(part, body) = {
  // A head that is too long for one line is cut short.
  let one-line(string) = context {
    let letters = string.clusters()
    let cut(count) = letters.slice(0, count).join() + if count < letters.len() { "…" }
    let counts = range(letters.len(), 0, step: -1)
    cut(counts.find(count => measure(cut(count)).width <= room.width))
  }
  page(
    header: if "head" in part {
      let head = if calc.odd(part.page) { part.head } else { data.short_title }
      align(outer(part.page), text(9pt, muted, one-line(head)))
    },
    footer: folio(part.page),
    block(height: 100%, breakable: false, body),
  )
}

#let flowing-pages(body) = page(
  footer: context folio(here().page() + data.parts.first().page - 1),
  body,
)

#let introduced(part) = {
  if "heading" in part { heading(part.heading) }
  if "note" in part { par(strong(part.note)) }
  for paragraph in part.at("paragraphs", default: ()) { block(wrapped(paragraph)) }
}

#let shaded(lot, cell, fill: shade) = place(curve(fill: fill, ..path-of(lot, cell)))

// The front matter

#let title-block(emblem, zoom) = align(center, {
  set par(leading: 0.45em)
  set block(spacing: 0pt)
  let words(string, size, above, ..style) = if string != none {
    block(above: above * zoom, text(calc.max(8pt, size * zoom), ..style, wrapped(string)))
  }
  let (cell, tones) = (calc.max(11pt, 30pt * zoom), (85%, 100%, 72%, 89%, 100%, 89%, 72%))
  words(data.short_title, 38pt, 0pt, weight: 700)
  words(data.subtitle, 21pt, 18pt)
  block(spacing: 22pt * zoom, line(length: 60pt * zoom, stroke: 1.5pt))
  words(data.count, 15pt, 0pt, fill: muted)
  words(data.author, 18pt, 26pt)
  block(above: 46pt * zoom, board(emblem, cell, lots: emblem.solution, under: {
    for (lot, tone) in emblem.solution.zip(tones) { shaded(lot, cell, fill: luma(tone)) }
  }))
  words(data.publisher, 13pt, 46pt)
})

// The title shrinks until it fits the page, and its words fit a line. The imprint is on its back.
#let title-pages(part) = {
  page(context {
    let is-fitting(zoom) = {
      let is-short(word) = measure(text(38pt * zoom, strong(word))).width <= room.width
      let has-whole-words = zoom < 0.6 or data.short_title.split().all(is-short)
      has-whole-words and measure(title-block(part.emblem, zoom), width: room.width).height <= room.height
    }
    let fitting = range(20).map(step => zoom * calc.pow(0.92, step)).find(is-fitting)
    assert(fitting != none, message: "the page is too small for the title: give a larger --paper")
    v(2fr)
    title-block(part.emblem, fitting)
    v(3fr)
  })
  page(text(9pt, {
    v(1fr)
    for paragraph in part.imprint { block(wrapped(paragraph)) }
  }))
}

#let contents(part) = for entry in part.entries {
  block(breakable: false, spacing: 0pt, stroke: (bottom: thin + luma(70%)), inset: (y: 11pt * zoom), grid(
    columns: (1fr, 30pt),
    align: (left, right),
    row-gutter: 0.6em,
    text(1.1em, strong(wrapped(entry.heading))),
    text(1.1em)[#entry.page],
    ..if entry.note != none { (text(0.9em, muted, entry.note),) },
  ))
}

// Worked examples

// Draws one step of an example, with the numbers of its rows and columns if there is room for them.
#let step-board(puzzle, step, cell) = {
  let outline(lot, stroke, inset) = place(curve(stroke: stroke, ..path-of(lot, cell, inset: inset)))
  let dashed = (thickness: 1pt, dash: (3pt, 2pt))
  let drawn = board(
    puzzle, cell, lots: step.drawn + step.shaded,
    under: for lot in step.shaded { shaded(lot, cell) },
    over: {
      for lot in step.tried { outline(lot, dashed, 0.12 * cell) }
      if step.cell != none {
        let (row, col) = step.cell
        place(dx: (col + 0.06) * cell, dy: (row + 0.06) * cell, circle(radius: 0.44 * cell, stroke: 1.2pt))
      }
    },
  )
  let mark(at) = align(center + horizon, text(7pt, muted, str(at + 1)))
  if step.cell == none or puzzle.width * cell + 14pt > room.width { return drawn }
  grid(
    columns: (12pt, auto), rows: (11pt, auto), [],
    pad(left: 1pt, grid(columns: (cell,) * puzzle.width, rows: 11pt, ..range(puzzle.width).map(mark))),
    pad(top: 1pt, grid(columns: 12pt, rows: (cell,) * puzzle.height, ..range(puzzle.height).map(mark))),
    drawn,
  )
}

// The words of a step stand beside a small board, and under a large one.
#let example(lesson) = {
  let puzzle = lesson.puzzle
  let cell = calc.max(
    puzzle.least_cell * 1.001pt,
    cell-in(puzzle, 0.5 * room.width - 12pt, 0.3 * room.height, largest: 22pt * zoom),
  )
  heading(level: 2, outlined: false, lesson.title)
  block(sticky: true, lesson.about)
  for step in lesson.steps {
    let parts = (step-board(puzzle, step, cell), wrapped(step.text))
    block(breakable: puzzle.height * cell > 0.6 * room.height, {
      if puzzle.width * cell < 0.55 * room.width {
        grid(columns: (auto, 1fr), gutter: 16pt * zoom, align: horizon, ..parts)
      } else { stack(spacing: 10pt, block(breakable: false, parts.first()), parts.last()) }
    })
  }
}

// The squares show how far through the book's sections this one is.
#let progress(part) = if part.sections > 1 {
  let mark(at) = box(square(size: 9pt * zoom, stroke: 1pt, fill: if at < part.rank { black }))
  block(inset: 1pt, below: 12pt * zoom, range(part.sections).map(mark).join(" "))
}

// Puzzles, nudges and answers

// Puts a puzzle's words around its board. They have at least this width, as when they are measured.
#let around-puzzle(puzzle, width, drawn) = {
  let pointers = puzzle.pointers.join(if width > 230pt { " · " } else { "\n" })
  let name = text(13pt, weight: 700, puzzle.name)
  if puzzle.credit != none { name += text(9pt, h(0.8em, weak: true) + " " + wrapped(puzzle.credit)) }
  stack(spacing: 7pt, name, drawn, text(if width > 110pt { 8.5pt } else { 7pt }, muted, pointers))
}

#let puzzle-figure(puzzle, share) = {
  let (cell, width) = (puzzle.cell * 1pt, share.width * 1pt)
  block(
    width: calc.max(puzzle.width * cell + 2pt, calc.min(width, 230pt)),
    around-puzzle(puzzle, width, board(puzzle, cell)),
  )
}

#let puzzles(part) = {
  let share = part.grid
  grid(
    columns: (share.width * 1pt,) * share.columns,
    rows: (share.height * 1pt,) * share.rows,
    gutter: share.gap * 1pt,
    align: center + horizon,
    ..part.puzzles.map(puzzle => puzzle-figure(puzzle, share)),
  )
}

#let nudge(number, words) = block(spacing: 0pt, inset: (bottom: 10pt), {
  set text(9pt)
  set par(leading: 0.5em, hanging-indent: 24pt)
  // A number at the end of a nudge stays on one line with the word before it.
  show regex("[a-zA-Z]+ \d+\."): box
  par(box(width: 24pt, strong(str(number))) + words)
})

#let nudges(part) = grid(
  columns: (1fr,) * if room.width > 300pt { 2 } else { 1 },
  gutter: 18pt,
  ..part.columns.map(column => column.map(each => nudge(..each)).join()),
)

#let around-answer(puzzle, drawn) = stack(
  spacing: 4pt,
  text(8.5pt, weight: 700, puzzle.name) + h(1fr) + text(7.5pt, muted, puzzle.pointers.first()),
  drawn,
)

#let answer-figure(puzzle, share) = {
  let cell = puzzle.cell * 1pt
  block(
    width: calc.max(puzzle.width * cell + 2pt, calc.min(share.width, 95) * 1pt),
    around-answer(puzzle, board(puzzle, cell, lots: puzzle.solution)),
  )
}

#let answers(part) = for (grid: share, puzzles) in part.rows {
  block(spacing: share.gap * 1pt, grid(
    columns: (share.width * 1pt,) * share.columns,
    gutter: share.gap * 1pt,
    ..puzzles.map(puzzle => answer-figure(puzzle, share)),
  ))
}

// Returns the height of the words in a sample. An empty block stands for what comes with them.
#let height-of(sample) = {
  let (width, rest) = (sample.width * 1pt, block(height: 0pt))
  if sample.kind == "heading" {
    measure(introduced(sample.part) + rest, width: width).height
  } else if sample.kind == "nudge" {
    measure(nudge(1, sample.nudge), width: width).height
  } else if sample.kind == "puzzle" {
    measure(around-puzzle(sample.puzzle, width, rest), width: calc.min(width, 230pt)).height
  } else {
    measure(around-answer(sample.puzzle, rest), width: width).height
  }
}

#if "samples" in data {
  context [#metadata(data.samples.map(sample => height-of(sample).pt())) <measures>]
}

#let one-page = (puzzles: puzzles, nudges: nudges, answers: answers)

#for part in data.parts {
  if part.kind == "title" {
    title-pages(part)
  } else if part.kind == "blank" {
    page[]
  } else if part.kind in one-page {
    single-page(part, introduced(part) + one-page.at(part.kind)(part))
  } else {
    flowing-pages({
      if part.kind == "opening" { progress(part) }
      introduced(part)
      if part.kind == "contents" { contents(part) }
      for lesson in part.at("lessons", default: ()) { example(lesson) }
    })
  }
}
