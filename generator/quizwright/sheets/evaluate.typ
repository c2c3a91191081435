// Typst remembers what it has laid out, but under each element's place in its source file, which
// any edit shifts. All that is evaluated here has the same place, so a paragraph or formula that
// an earlier document had is not laid out again.
#let evaluate(source) = eval(source, mode: "markup")
