// The house style of sheets and quizzes. house.tex defines the same names for LaTeX.
// No name here may be one of Typst's math functions, such as `accent`: it would hide them.

#let ink = rgb("#1d4670")
#let muted = luma(90)
#let hairline = 0.4pt + luma(160)
#let display-font = "Libertinus Serif"
#let note(body) = text(font: display-font, size: 9pt, fill: muted, body)

// The section that a page opens with, or else the one that runs onto it.
#let running-section() = {
  let marks = query(<section>).filter(mark => mark.location().page() <= here().page())
  let opening = marks.find(mark => mark.location().page() == here().page())
  if opening != none { opening.value } else if marks.len() > 0 { marks.last().value }
}

#let house(title, paper, body) = {
  set document(title: title)
  set page(
    paper: paper,
    margin: (x: 1.15in, top: 1in, bottom: 0.9in),
    header: context if counter(page).get().first() > 1 {
      block(width: 100%, stroke: (bottom: hairline), inset: (bottom: 5pt), note(grid(
        columns: (1fr, auto), column-gutter: 2em, align: bottom,
        emph(title), smallcaps(running-section()),
      )))
    },
    footer: context align(center, note(counter(page).display())),
  )
  set text(font: ("New Computer Modern", display-font), size: 10.5pt, lang: "en", region: "US")
  set text(costs: (hyphenation: 250%))
  set smartquote(enabled: false)
  set par(justify: true, leading: 0.62em, spacing: 0.95em)
  set list(indent: 0.6em, spacing: 0.75em)
  set enum(indent: 0.6em, spacing: 0.75em)
  set table(inset: (x: 0.7em, y: 0.42em))
  show math.equation: set text(weight: 400)
  show math.equation.where(block: true): set block(spacing: 1.15em)
  show table: set par(justify: false, leading: 0.5em)
  show table: it => block(width: 100%, spacing: 1.1em, align(center, it))
  show raw.where(block: true): it => block(
    width: 100%, fill: luma(246), inset: 8pt, radius: 2pt, text(size: 8.2pt, it),
  )
  show raw.where(block: true): set par(justify: false)
  show heading: set text(font: display-font, fill: ink, weight: 600, size: 11.5pt)
  show heading: set par(justify: false)
  show heading.where(level: 1): set text(size: 17pt)
  show heading.where(level: 1): set block(above: 1.6em, below: 0.8em)
  show heading.where(level: 2): it => it.body
  body
}

#let sheettitle(title, subtitle) = block(
  width: 100%, below: 1.6em, stroke: (bottom: 1.2pt + ink), inset: (bottom: 10pt),
  {
    set par(justify: false, leading: 0.4em)
    set text(font: display-font)
    block(below: 1.1em, text(size: 25pt, weight: 600, fill: ink, title))
    if subtitle != [] { text(fill: muted, subtitle) }
  },
)

#let runningsection(title) = [#metadata(title)<section>]
#let sheetsection(title) = {
  heading(level: 1, title)
  runningsection(title)
}

#let problemhead(name, title, aside, anchor: none) = block(
  width: 100%, sticky: true, above: 2em, below: 0.85em,
  stroke: (bottom: hairline), inset: (bottom: 4.5pt),
  grid(
    columns: (auto, 1fr, auto), column-gutter: 0.9em, align: bottom,
    [#heading(level: 2, name)#anchor],
    par(justify: false, text(font: display-font, size: 11pt, style: "italic", title)),
    note(aside),
  ),
)

#let unbroken(body) = block(width: 100%, breakable: false, spacing: 1.25em, body)
#let shortproblem(body) = block(width: 100%, breakable: false, above: 2em, body)
#let together(body) = block(above: 2em, layout(room => {
  let fits = measure(width: room.width, body).height < 0.75 * room.height
  block(width: 100%, breakable: not fits, body)
}))

#let hanging(label, body, width: 2.1em, ..style) = block(
  width: 100%, inset: (left: width), ..style,
  h(-width) + box(width: width, label) + h(0pt, weak: true) + body,
)
#let problempart(label, body) = hanging(label, body)
#let option(label, body) = hanging(label, body, spacing: 0.75em)
#let shortoption(label, body) = box(width: 18.8%, box(width: 2.1em, label) + body)
#let partanswer(label, body) = [#box[#text(fill: muted, label)~#body]#h(1.1em, weak: true)]
#let entry(label, body) = hanging(text(fill: ink, weight: "bold", label), width: 3.1em, body)
#let answerentry(label, body) = {
  set par(justify: false, leading: 0.85em)
  block(breakable: false, spacing: 1.15em, entry(label, body))
}

#let run-in(label) = text(font: display-font, size: 11pt, weight: 600, fill: ink, label) + h(0.5em)
#let step(label, body) = block(width: 100%, spacing: 1.25em, run-in(label) + body)
#let mistake(label, body) = block(
  width: 100%, fill: rgb("#f2f6fa"), stroke: (left: 1.5pt + ink), inset: (x: 9pt, y: 8pt),
  run-in(label) + body,
)

#let illustration(caption, picture) = block(width: 100%, breakable: false, spacing: 1.1em, {
  align(center, picture)
  if caption != [] { pad(x: 8%, text(size: 9pt, fill: muted, caption)) }
})

#let reference(body) = {
  set text(size: 10pt)
  set par(leading: 0.8em, spacing: 1.3em)
  body
}
#let result(label, body) = block(width: 100%, sticky: true, spacing: 1.1em, {
  set par(justify: false, leading: 0.85em)
  run-in(label) + body
})
#let problemid(id) = text(font: "DejaVu Sans Mono", size: 7.2pt, id)
#let pagelink(target, body) = context link(target)[#body, p.~#counter(page).at(target).first()]
