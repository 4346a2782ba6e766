// A book's interior. Page numbers are looked up by label, so pages may be added anywhere.

#let (width, height, inside, outside, above, below) = data.page.pairs().map(
  ((name, length)) => (name, length * 1pt),
).to-dict()
#let room = (width: width - inside - outside, height: height - above - below)
// Display type grows with the page, from its size on a 6x9in page.
#let zoom = calc.clamp(calc.min(room.width / 350pt, room.height / 500pt), 0.55, 1.25)

#set page(width: width, height: height, binding: left, margin: (
  inside: inside, outside: outside, top: above, bottom: below,
))
#set text(calc.clamp(11.5 * zoom, 9, 12.5) * 1pt)
#set par(leading: 0.6em, spacing: 1.1em)
#show heading: set text(weight: 700)
#show heading.where(level: 1): it => block(
  width: 100%, stroke: (bottom: 1.5pt), inset: (top: 2pt, bottom: 9pt * zoom), below: 16pt * zoom,
  text(24pt * zoom, wrapped(it.body.text)),
)
#show heading.where(level: 2): set text(calc.max(10pt, 14pt * zoom))
#show heading.where(level: 2): set block(above: 1.5em, below: 0.8em)

#let page-of(name) = str(locate(label(name)).page())
#let anchor(name) = [#metadata(none)#label(name)]
#let right-hand-page = pagebreak(weak: true, to: "odd")

// Gives pages their running head and number, at the outer edge. The left head is the book's title.
// The page that holds the label `opening` has a heading instead.
#let numbered(head: none, opening: none, body) = {
  let outer(body) = context {
    let is-right = calc.odd(here().page())
    align(if is-right { right } else { left }, body(is-right))
  }
  // A head that is too long for one line is cut short.
  let one-line(string) = {
    let letters = string.clusters()
    let cuts = range(letters.len(), 0, step: -1)
    let cut(count) = letters.slice(0, count).join() + if count < letters.len() { "…" }
    cut(cuts.find(count => measure(text(9pt, cut(count))).width <= room.width))
  }
  set page(
    header: if head != none {
      outer(is-right => if opening == none or page-of(opening) != str(here().page()) {
        text(9pt, muted, one-line(if is-right { head } else { data.short_title }))
      })
    },
    header-ascent: 15pt,
    footer: outer(_ => text(10pt, str(here().page()))),
    footer-descent: 14pt,
  )
  body
}

#let shaded(lot, cell, fill: shade) = place(curve(fill: fill, ..path-of(lot, cell)))

// The front matter

#let title-page(zoom) = align(center, {
  set par(leading: 0.45em)
  set block(spacing: 0pt)
  let least(size) = calc.max(8pt, size * zoom)
  let cell = calc.max(11pt, 30pt * zoom)
  let (emblem, tones) = (data.emblem, (15%, 0%, 28%, 10%, 0%, 10%, 28%))
  block(text(least(38pt), weight: 700, wrapped(data.short_title)))
  if data.subtitle != none { block(above: 18pt * zoom, text(least(21pt), wrapped(data.subtitle))) }
  block(spacing: 22pt * zoom, line(length: 60pt * zoom, stroke: 1.5pt))
  block(text(least(15pt), muted, words.count))
  if data.author != none { block(above: 26pt * zoom, text(least(18pt), wrapped(data.author))) }
  block(above: 46pt * zoom, board(emblem, cell, lots: emblem.solution, under: {
    for (lot, tone) in emblem.solution.zip(tones) { shaded(lot, cell, fill: luma(100% - tone)) }
  }))
  if data.publisher != none { block(above: 46pt * zoom, text(least(13pt), wrapped(data.publisher))) }
})

#page(context {
  let is-fitting(zoom) = {
    let longest = data.short_title.split().map(word => measure(text(38pt * zoom, strong(word))).width)
    let is-whole = zoom < 0.6 or data.language.lang in ("ja", "zh") or calc.max(0pt, ..longest) <= room.width
    is-whole and measure(title-page(zoom), width: room.width).height <= room.height
  }
  let fitting = range(20).map(step => zoom * calc.pow(0.92, step)).find(is-fitting)
  assert(fitting != none, message: "the page is too small for the title: give a larger --paper")
  v(2fr)
  title-page(fitting)
  v(3fr)
})

#page({
  set text(9pt)
  v(1fr)
  for paragraph in data.imprint { block(wrapped(paragraph)) }
})

#numbered({
  heading(outlined: false, bookmarked: true, words.contents)
  let entry(name, title, note: none) = block(
    breakable: false, spacing: 0pt, stroke: (bottom: thin + luma(70%)), inset: (y: 11pt * zoom),
    grid(
      columns: (1fr, 30pt), align: (left, right), row-gutter: 0.6em,
      text(1.1em, strong(wrapped(title))), text(1.1em, context page-of(name)),
      ..if note != none { (text(0.9em, muted, note),) },
    ),
  )
  if data.introduction != () { entry("introduction", words.introduction) }
  entry("rules", words.how_to_play)
  for (at, section) in data.sections.enumerate() {
    entry("section" + str(at), section.label, note: section.span)
  }
  entry("nudges", words.nudges)
  entry("answers", words.answers)
})

#if data.introduction != () {
  right-hand-page
  numbered({
    [#heading(words.introduction) <introduction>]
    for paragraph in data.introduction { block(wrapped(paragraph)) }
  })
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

#right-hand-page
#numbered({
  [#heading(words.how_to_play) <rules>]
  for paragraph in words.rules { par(paragraph) }
  example(data.first_lesson)
})

// Puzzles, nudges and answers

// Returns the side of a cell at which a board fills its share of the page.
#let cell-of(puzzle, share, largest) = cell-in(
  puzzle, share.width * 1pt, (share.height - share.caption) * 1pt, largest: largest,
)
#let pointer-to(phrase, name) = phrase.replace("{page}", page-of(name))

#let puzzle-figure(puzzle, share) = {
  let (cell, number) = (cell-of(puzzle, share, 50pt), str(puzzle.number))
  let width = calc.max(puzzle.width * cell + 2pt, calc.min(share.width, 200) * 1pt)
  block(width: width, align(left, stack(
    spacing: 7pt,
    anchor("p" + number) + text(13pt, weight: 700, puzzle.name),
    board(puzzle, cell),
    text(8.5pt, muted, context {
      let nudge = pointer-to(words.nudge_page, "n" + number)
      let answer = pointer-to(words.answer_page, "a" + number)
      nudge + if share.width > 200 { " · " } else { "\n" } + answer
    }),
  )))
}

#let answer-figure(puzzle, share) = {
  let cell = cell-of(puzzle, share, calc.max(20pt, puzzle.least_cell * 1.001pt))
  let number = str(puzzle.number)
  let width = calc.max(puzzle.width * cell + 2pt, calc.min(share.width, 95) * 1pt)
  block(width: width, stack(
    spacing: 4pt,
    anchor("a" + number) + text(8.5pt, weight: 700, puzzle.name) + h(1fr)
      + text(7.5pt, muted, context pointer-to(words.page, "p" + number)),
    board(puzzle, cell, lots: puzzle.solution),
  ))
}

#for (at, section) in data.sections.enumerate() {
  right-hand-page
  numbered({
    // The squares show how far through the book's sections this one is.
    let square-of(rank) = box(square(size: 9pt * zoom, stroke: 1pt, fill: if rank <= at { black }))
    if data.sections.len() > 1 {
      block(inset: 1pt, below: 12pt * zoom, range(data.sections.len()).map(square-of).join(h(5pt * zoom) + sym.zws))
    }
    [#heading(section.label)#label("section" + str(at))]
    par(strong(section.span))
    par(text(0.9em, muted, words.key))
    for lesson in section.lessons { example(lesson) }
  })
  let share = section.puzzle_grid
  numbered(head: section.label, for puzzles in section.puzzles.chunks(share.columns * share.rows) {
    pagebreak(weak: true)
    grid(
      columns: (share.width * 1pt,) * share.columns,
      rows: (share.height * 1pt - 0.01pt,) * share.rows,
      gutter: share.gap * 1pt,
      align: center + horizon,
      ..puzzles.map(puzzle => puzzle-figure(puzzle, share)),
    )
  })
}

#right-hand-page
#numbered(head: words.nudges, opening: "nudges", {
  [#heading(words.nudges) <nudges>]
  par(words.about_nudges)
  set text(9.5pt)
  set par(leading: 0.45em, hanging-indent: 2.6em)
  columns(if room.width > 300pt { 2 } else { 1 }, gutter: 18pt, {
    for puzzle in data.sections.map(section => section.puzzles).join() {
      block(breakable: false, spacing: 0.9em, anchor("n" + str(puzzle.number)) + par(
        box(width: 2.6em, strong(str(puzzle.number))) + puzzle.nudge,
      ))
    }
  })
})

#right-hand-page
#numbered(head: words.answers, opening: "answers", {
  [#heading(words.answers) <answers>]
  // A row runs on into the next section, if that has as many columns.
  let rows = ()
  for section in data.sections {
    let share = section.answer_grid
    for puzzle in section.puzzles {
      let last = rows.at(-1, default: (columns: 0, answers: ()))
      if last.columns != share.columns or last.answers.len() == share.columns {
        rows.push((..share, answers: ()))
      }
      rows.at(-1).answers.push(answer-figure(puzzle, share))
    }
  }
  for row in rows {
    block(breakable: false, spacing: row.gap * 1pt, grid(
      columns: (row.width * 1pt,) * row.columns, gutter: row.gap * 1pt, ..row.answers,
    ))
  }
})

// A book has an even number of pages.
#right-hand-page
