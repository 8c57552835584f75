# The histologic grade, as a number or a degree of differentiation.
needs: tumour

terms:
  grading: overall; combined; histologic; histological

same_in_labels:
  grade: gr

fields:
  - key: histologic_grade
    label: Histologic grade
    group: Tumour
    help: The highest grade given.
    about: invasive, tumour
    follows: tumour_size_mm
    signposts: >
      (overall|histologic|tumor|invasive|combined|composite|final) grade; (overall|combined|invasive) histologic grade;
      [histologic] differentiation
    shared_signposts: grade
    answers: (grade|g) {numeral}
    phrases: <grading> [combined] [histologic] grade [is|of] {numeral}
    shared_phrases: grade {numeral}; g {numeral}
    exceptions: >
      (nuclear|cytologic|cytonuclear|mitotic|tubule|tubular|architectural) grade [of] <numeral>;
      (low|intermediate|high) nuclear grade; nuclear grade [,] (low|intermediate|high);
      score [of] <number> [(or|,|to|-) <number>] [(or|,) <number>]; <number> (/|of|out of) 9; (block|cassette|slide|in) g <numeral>;
      <number> g
    not_in_specimens: node, other
    pick: largest
    choices:
      - {key: 1, label: Well differentiated, code: 1, answers: i; well, phrases: well differentiated}
      - {key: 2, label: Moderately differentiated, code: 2, answers: ii; moderate; moderately, phrases: "moderately [well] differentiated"}
      - {key: 3, label: Poorly differentiated, code: 3, answers: iii; poor; poorly, phrases: poorly differentiated}
      - {key: 4, label: Undifferentiated, code: 4, answers: iv, phrases: undifferentiated}
      - {key: low, optional: true, label: Low grade, code: 5, answers: low, hints: "low [histologic] grade"}
      - {key: high, optional: true, label: High grade, code: 6, answers: high, hints: "high [histologic] grade"}

examples:
  - text: Invasive carcinoma, moderately differentiated.
    values: {histologic_grade: 2}
  - text: "Histologic grade: G3"
    values: {histologic_grade: 3}
  - text: Infiltrating adenocarcinoma, grade II of III.
    values: {histologic_grade: 2}
  - text: Invasive carcinoma with nuclear grade 3.
    values: {histologic_grade: ""}
