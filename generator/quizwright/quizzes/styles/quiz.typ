// What a quiz adds to the house style. quiz.tex defines the same names for LaTeX.

#import "/sheets/house.typ": *

// The header looks up whose copy it is. Were that in the page's style, no two copies would have
// the same style, and Typst could reuse nothing from one to the next.
#let quizpages(who, code, title, body) = {
  set page(
    margin: (x: 0.95in, top: 1.05in, bottom: 0.85in),
    header: context for owner in query(<owner>) { owner.value },
    footer: note(grid(
      columns: (1fr, auto), column-gutter: 2em,
      emph(title), context [Page #counter(page).display() of #counter(page).final().first()],
    )),
  )
  set par(justify: false, linebreaks: "simple")
  // In the text's font: Typst cuts a font down anew whenever a copy uses other glyphs of it.
  let owner = block(width: 100%, inset: (right: 3.9cm), {
    par(justify: false, leading: 0.3em, who)
    place(bottom + right, dx: 3.9cm)[#note[Version] #text(size: 11pt, tracking: 0.06em, code)]
  })
  [#metadata(owner)<owner>]
  body
}
#let field(label, value) = [#note(label)~#value#h(1.2em)]
#let writein(label, width) = field(label, box(line(length: width, stroke: 0.5pt)))

// A problem is split only when it is longer than a page. Then it starts high on one, so that its
// opening is not stranded, and breaks between its parts.
#let together(body) = block(above: 2em, layout(room => {
  let is-long = measure(width: room.width, body).height > room.height
  if is-long {
    block(height: 0.7 * room.height, breakable: false, spacing: 0pt)
    v(-0.7 * room.height)
  }
  block(width: 100%, above: 0pt, breakable: is-long, body)
}))
#let problempart(label, body) = hanging(label, body, breakable: false)
#let answerline(room, points, answer) = block(
  width: 100%, height: room, above: 0.5em, below: 0.7em, breakable: false,
  place(bottom + right, grid(
    columns: 2, column-gutter: 0.8em, align: horizon, note(points), answer,
  )),
)
#let numberbox = rect(width: 3.8cm, height: 0.9cm, stroke: 0.7pt)
#let bubbles(letters, several) = stack(dir: ltr, spacing: 0.2cm, ..letters.clusters().map(
  letter => rect(
    width: 0.56cm, height: 0.56cm, inset: 0pt, stroke: 0.7pt, radius: if several { 0pt } else { 50% },
    align(center + horizon, text(size: 8pt, letter)),
  ),
))
#let writtenbox(room, points) = block(
  width: 100%, height: room, stroke: 0.7pt, inset: 5pt, breakable: false,
  place(bottom + right, note(points)),
)

// Pages for the staff, and feedback.
#let ruled(columns, align, header, ..cells) = {
  set table.cell(breakable: false)
  set par(justify: false)
  table(
    columns: columns, align: align, inset: (x: 0.45em, y: 0.42em),
    stroke: (_, row) => (bottom: if row == 0 { 0.8pt + ink } else { hairline }),
    table.header(..header.map(strong)), ..cells,
  )
}
#let keyid(id) = h(1fr) + box(text(size: 8.5pt, fill: muted, ligatures: false, id))
// The prompt and its verdict stay together; only the remarks can run on.
#let markedpart(label, verdict, remarks) = {
  set par(justify: false, spacing: 0.8em)
  block(above: 1.3em, below: 0.8em, breakable: false, entry(label, verdict))
  if remarks != [] { block(width: 100%, inset: (left: 3.1em), remarks) }
}
