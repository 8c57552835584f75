# Sentences that state nothing. In turn: a coder's notes, an assay's validation, and the definitions of scores.
boilerplate: >
  icd (o|0); manufacturer; validated; concordance; fda; has not been (cleared|approved); performance characteristics; cell lines;
  control tissue; (of|in) [the] <number> cases; (these|those|such) cases; false negative;
  criteria for [a] (positivity|positive|negative|scoring|interpretation|amplification|overexpression);
  (is|are) (defined|considered|scored|reported|regarded) ... (when|if); (is|are) defined as; (is|are) calculated by;
  reference range; scoring (criteria|system) (is|are|for);
  ratio [of] (above|below|over|under|greater than|less than) <number> (is|are|indicates|indicate);
  negative (<|≤) <number> [%] [,] [low] positive (>|≥|<number>); positive (>|≥) <number> [%] [,] negative (<|≤)

examples:
  - text: A positive margin is defined as tumour at the ink.
    values: {margin: ""}
  - text: Grade 3 is reported when more than half of the tumour is solid.
    values: {histologic_grade: ""}
  - text: In 40 cases the stain showed lymphovascular invasion.
    values: {lymphovascular_invasion: ""}
