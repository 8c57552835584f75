# Hormone receptors and HER2, by staining and by in situ hybridisation.
needs: tumour

terms:
  er: er; estrogen [receptor]; er alpha
  pr: pr; pgr; progesterone [receptor]
  her2: her 2 [neu]; herceptest; [c] (erbb|erb b|cerbb) 2; human epidermal growth factor receptor 2
  ish: fish; ish; cish; sish; dish; ddish; [fluorescence|fluorescent|dual] in situ hybridization
  ihc: ihc; immunohistochemistry; immunohistochemical; immunostain; immunostaining; immunoperoxidase
  smaller_tumour: (smaller|satellite) [<invading>] (tumor|focus|lesion|mass|nodule|<cancer>)
  concluding: final; overall; integrated; combined; taken together; therefore; (reported|regarded|classified) as; in (summary|conclusion)
  reading: status; result; interpretation; assessment; category; is; considered; regarded; classified; the (tumor|<cancer>); ,
  her2_concluded: >
    <concluding> [<reading>] [<reading>] [<reading>] <her2> [<reading>] [<reading>];
    <her2> [<reading>] [<reading>] <concluding> [<reading>] [<reading>]

same_in_labels:
  er: estrogen [receptor|rec]
  pr: progesterone [receptor|rec]; pgr
  her2: her 2 [neu]; herceptest; [c] erbb 2
  ish: fish; cish; sish; dish; [fluorescence] in situ hybridization
  ihc: immunohistochemistry; immunostain

other_labels: (er|pr) allred score
boilerplate: criteria for [a] (<er>|<pr>|<her2>) (positivity|positive|negative|scoring|interpretation|amplification|overexpression)
result_labels: "[final] (result|interpretation|status|score); [staining] intensity; (percent|percentage|proportion)"

fields:
  - key: er
    label: ER
    group: Receptors
    help: The report's reading. With only a percentage, 1% or more is positive.
    critical: true
    biomarker: er
    topics: <er>
    signposts: er [ihc]
    counts_history: true
    exceptions: >
      [internal|external] [positive|negative] control ... [positive|present|absent]; (positive|negative) control;
      <percent> (immunoreactive|reactive|immunopositive); <smaller_tumour> ... ... (positive|negative)
    choices:
      - key: positive
        label: Positive
        code: 1
        polarity: yes
        answers: >
          positive; pos; +; positivity; expressed; reactive; immunoreactive; immunopositive; (3|4|5|6|7|8) / 8;
          allred [score] (3|4|5|6|7|8)
      - key: negative
        label: Negative
        code: 0
        polarity: no
        answers: >
          negative; neg; no [nuclear] (staining|expression); nonreactive; immunonegative; not (found|detected|expressed);
          (0|2) / 8; allred [score] (0|2)
        phrases: triple negative

  - key: er_percent
    label: ER percentage
    group: Receptors
    kind: number
    unit: "%"
    signed: true
    maximum: 100
    biomarker: er
    signposts: er (percent|percentage)
    answers: "{percent}"
    exceptions: >
      (≥|> =|at least) <percent> of [the] [tumor] cells (are positive|with nuclear); (cutoff|threshold|cut off) ... <percent>
    counts_history: true

  - key: pr
    label: PR
    group: Receptors
    help: The report's reading. With only a percentage, 1% or more is positive.
    critical: true
    biomarker: pr
    topics: progesterone; pgr
    signposts: pr [ihc]
    counts_history: true
    exceptions: >
      [internal|external] [positive|negative] control ... [positive|present|absent]; (positive|negative) control;
      <percent> (immunoreactive|reactive|immunopositive); <smaller_tumour> ... ... (positive|negative)
    choices:
      - key: positive
        label: Positive
        code: 1
        polarity: yes
        answers: >
          positive; pos; +; positivity; expressed; reactive; immunoreactive; immunopositive; (3|4|5|6|7|8) / 8;
          allred [score] (3|4|5|6|7|8)
      - key: negative
        label: Negative
        code: 0
        polarity: no
        answers: >
          negative; neg; no [nuclear] (staining|expression); nonreactive; immunonegative; not (found|detected|expressed);
          (0|2) / 8; allred [score] (0|2)
        phrases: triple negative

  - key: pr_percent
    label: PR percentage
    group: Receptors
    kind: number
    unit: "%"
    signed: true
    maximum: 100
    biomarker: pr
    signposts: pr (percent|percentage)
    answers: "{percent}"
    exceptions: >
      (≥|> =|at least) <percent> of [the] [tumor] cells (are positive|with nuclear); (cutoff|threshold|cut off) ... <percent>
    counts_history: true

  - key: her2
    label: HER2
    group: Receptors
    help: >
      The report's own final reading. Failing that, in situ hybridisation settles an equivocal or missing stain, and either
      test being positive is positive. By staining alone, 0 and 1+ are negative, 2+ equivocal, 3+ positive.
    critical: true
    biomarker: her2
    topics: <her2>
    signposts: her2 [ihc|overall|final]
    counts_history: true
    exceptions: >
      [internal|external] [positive|negative] control ... [positive|present|absent]; (positive|negative) control;
      <percent> (immunoreactive|reactive|immunopositive); <smaller_tumour> ... ... (positive|negative)
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes, answers: positive; pos; overexpressed; amplified}
      - {key: equivocal, label: Equivocal, code: 2, polarity: unsure, answers: equivocal; borderline; indeterminate}
      - key: negative
        label: Negative
        code: 0
        polarity: no
        answers: negative; neg; (not|non) (amplified|overexpressed); nonamplified; (no|absence of) overexpression
        phrases: triple negative

  - key: her2_score
    label: HER2 score
    group: Receptors
    biomarker: her2
    signposts: her2 [ihc] score
    counts_history: true
    exceptions: (ratio|copy|copies|signals|cep|chromosome) ... <number>
    choices:
      - {key: 0, label: 0, code: 0, answers: score 0; zero}
      - {key: 1+, label: 1+, code: 1, answers: "score [of|is] 1; + 1"}
      - {key: 2+, label: 2+, code: 2, answers: "score [of|is] 2; + 2; + +"}
      - {key: 3+, label: 3+, code: 3, answers: "score [of|is] 3; + 3; + + +"}

clues:
  - key: her2_ish
    label: HER2 by in situ hybridisation
    signposts: &ish_labels her2 (ish|gene|amplification|gene amplification); ish
    choices: &ish_results
      - key: positive
        label: Amplified
        code: 1
        polarity: yes
        answers: positive; amplified
        phrases: >
          amplified; positive (by|on) <ish>; <ish> [is|was] positive; positive for ... amplification;
          amplification [of [the] <her2> [gene|oncogene]] [is|was] (detected|identified|present|found|seen);
          (shows|showed|demonstrates|reveals|there is) ... amplification
      - {key: equivocal, label: Equivocal, code: 2, polarity: unsure, answers: equivocal; borderline, phrases: equivocal (by|on) <ish>}
      - key: negative
        label: Not amplified
        code: 0
        polarity: no
        answers: negative
        phrases: >
          negative (by|on) <ish>; <ish> [is|was] negative; nonamplified; unamplified;
          (no|negative for|without) [evidence of] [<her2>] [gene] amplification;
          amplification [of [the] <her2> [gene|oncogene]] [is|was] not (detected|identified|present|found|seen)

  - key: her2_any_ish
    label: HER2 by in situ hybridisation, of an earlier biopsy too
    signposts: *ish_labels
    counts_history: true
    choices: *ish_results

  - key: her2_final
    label: The report's final reading of HER2
    signposts: (final|overall|integrated) her2; her2 (final|overall|integrated)
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes, phrases: "<her2_concluded> [as] positive"}
      - {key: equivocal, label: Equivocal, code: 2, polarity: unsure, phrases: "<her2_concluded> [as] equivocal"}
      - {key: negative, label: Negative, code: 0, polarity: no, phrases: "<her2_concluded> [as] negative"}

  - key: her2_needs_reading
    label: A result that the two tests alone do not settle
    choices:
      - {key: present, label: Present, code: 1, phrases: "(<ish>|amplified|ratio|asco|cap) ... group (2|3|4); subpopulation; (final|overall) (interpretation|result)"}

  - key: smaller_tumour_tested
    label: Receptors of a smaller tumour
    choices:
      - {key: present, label: Present, code: 1, phrases: "<smaller_tumour> ... (<er>|<pr>|<her2>); (<er>|<pr>|<her2>) ... <smaller_tumour>"}

derivations:
  - {field: er, when: {er_percent: 1..}, value: positive}
  - {field: er, when: {er_percent: ..0.999}, value: negative}
  - {field: pr, when: {pr_percent: 1..}, value: positive}
  - {field: pr, when: {pr_percent: ..0.999}, value: negative}
  - {field: her2, when: {her2_ish: positive}, value: positive, overrules: true}
  - {field: her2, when: {her2_ish: negative, her2: not positive}, value: negative, overrules: true}
  - {field: her2, when: {her2_ish: negative, her2_score: "0, 1+, 2+"}, value: negative, overrules: true}
  - {field: her2, when: {her2_ish: "negative, equivocal", her2_score: 3+}, value: positive, overrules: true}
  - {field: her2, when: {her2_ish: equivocal, her2_score: "0, 1+"}, value: negative, overrules: true}
  - {field: her2, when: {her2_ish: empty, her2_score: "0, 1+"}, value: negative}
  - {field: her2, when: {her2_ish: empty, her2_any_ish: empty, her2_score: 2+}, value: equivocal}
  - {field: her2, when: {her2_ish: empty, her2_score: 3+}, value: positive}
  - {field: her2, when: {her2: "equivocal, empty", her2_ish: empty}, same_as: her2_any_ish, overrules: true}
  - {field: her2, when: {her2_final: "positive, negative"}, same_as: her2_final, overrules: true}

checks:
  - message: The report may have its own final reading.
    when: {her2_final: empty, her2_ish: filled}
    expect: {her2_needs_reading: empty}
    marks: her2
  - message: &tests_differ The stain and in situ hybridisation disagree.
    when: {her2_final: empty, her2: positive}
    expect: {her2_any_ish: not negative}
    marks: her2
  - {message: *tests_differ, when: {her2_final: empty, her2: negative}, expect: {her2_any_ish: not positive}, marks: her2}
  - {message: The result may be that of a smaller tumour., expect: {smaller_tumour_tested: empty}, marks: "er, pr, her2"}

examples:
  - text: ER positive (90%), PR negative.
    values: {er: positive, er_percent: 90, pr: negative}
  - text: |
      HER2: 2+
      HER2 FISH: not amplified
    values: {her2: negative, her2_score: 2+}
  - text: Triple negative.
    values: {er: negative, pr: negative, her2: negative}
