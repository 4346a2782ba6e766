// A booklet of days: the rules once, the puzzles, and the answers at the back.

#let between = 26pt

#set document(description: data.period)
#set text(10.5pt)
#set par(leading: 0.55em)
#set block(spacing: 0pt)
#set page(
  width: data.page.width * 1pt,
  height: data.page.height * 1pt,
  margin: data.page.margin * 1pt,
  footer: context text(9pt, grid(
    columns: (1fr, 30pt),
    align: (left, right),
    data.period, counter(page).display(),
  )),
)

#let title-bar(title) = block(width: 100%, stroke: (bottom: thin), inset: (bottom: 8pt), below: 14pt,
  layout(room => {
    let large = text(20pt, weight: 700, title)
    if measure(large).width <= room.width { large } else { text(14pt, weight: 700, wrapped(title)) }
  }),
)

// Draws a day under its date. The captions line up with the board, unless they need more room.
#let day-figure(day, solved) = layout(room => {
  let captions = block(inset: (bottom: 8pt), text(if solved { 8.5pt } else { 11pt }, stack(
    spacing: 0.55em,
    strong(day.date),
    wrapped(if solved { day.label } else { day.credit }),
  )))
  let height = room.height - measure(captions, width: room.width).height
  assert(calc.min(room.width, height) >= 50pt, message: "there is no room for the board of "
    + day.iso + ": give a larger --paper, or a smaller --per-page")
  let cell = cell-in(day, room.width, height)
  let width = calc.max(day.width * cell + 2pt, measure(captions, width: room.width).width)
  align(center, block(width: width, align(left, {
    captions
    board(day, cell, lots: if solved { day.solution } else { () })
  })))
})

#let day-pages(title, (columns, rows), solved) = {
  for (at, days) in data.days.chunks(columns * rows).enumerate() {
    pagebreak(weak: true)
    title-bar(title)
    if at == 0 and not solved { block(below: 18pt, data.rules.join(" ")) }
    block(height: 1fr, grid(
      columns: (1fr,) * columns,
      rows: (1fr,) * rows,
      gutter: between,
      ..days.map(day => day-figure(day, solved)),
    ))
  }
}

#day-pages(data.title, data.puzzle_grid, false)
#day-pages(data.answers_title, data.answer_grid, true)
