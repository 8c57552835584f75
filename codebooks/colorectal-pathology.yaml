# Colorectal resection pathology: one row for each report. docs/codebooks.md explains the notation.
format: 1
name: colorectal-pathology
title: Colorectal pathology
version: 1
rows: report

recognition:
  needs:
    - >
      colectomy; hemicolectomy; sigmoidectomy; proctectomy; proctocolectomy; ileocolectomy; (anterior|abdominoperineal) resection;
      (colon|colonic|rectum|rectal|sigmoid|cecum|cecal) ... (resection|adenocarcinoma|segment)
    - muscularis; pericolonic; pericolic; perirectal; mesorectal; mesocolon; subserosa; serosa; (proximal|distal|radial|circumferential) ... margin; pt (1|2|3|4); dukes
  suggests: >
    pathology report; histopathology; pathologist; final diagnosis; gross description; macroscopic; microscopic; histologic;
    histological; received; cassette; block; formalin; muscularis propria; adenocarcinoma; differentiated; mucosa; serosa

# In order of precedence.
sections:
  - key: addendum
    label: addendum
    headings: addendum; addenda; amendment; (amended|corrected|revised|supplementary|supplemental) (report|diagnosis)
  - key: synoptic
    label: synoptic section
    synoptic: true
    headings: >
      [cap] synoptic; [case] synopsis; [cap] [surgical pathology] cancer case summary; (rcpath|rcpa|iccr|cap) ... (dataset|protocol);
      [colon|colorectal|rectal] [cancer|carcinoma|tumor] (checklist|template|proforma|dataset); (case|tumor|staging|cancer) summary
  - key: diagnosis
    label: diagnosis
    headings: >
      [final] [pathologic|pathological|histologic|histological|histopathological|microscopic] diagnosis; conclusion; [diagnostic] summary
  - key: microscopic
    label: microscopic description
    headings: (microscopic|histologic|histological) [description|examination|findings]; microscopy; histology
  - {key: opening, label: opening lines, opening: true, weak_beside: diagnosis}
  - {key: comment, label: comment, interjection: true, headings: comment; discussion}
  - key: specimens
    label: list of specimens
    trust: weak
    within_forms: true
    headings: (specimen|tissue|material) [received|submitted|removed|source]
  - key: gross
    label: gross description
    trust: weak
    by_part: true
    headings: (gross|macroscopic) [description|examination|findings]; macroscopy
  - key: history
    label: clinical history
    trust: weak
    historical: true
    one_paragraph: true
    headings: >
      [clinical|patient] (history|information|data|details|notes); clinical diagnosis; (pre|post) (operative|op) diagnosis;
      (preoperative|postoperative) diagnosis
  - key: aside
    label: method or frozen section
    trust: none
    headings: >
      intraoperative (consultation|diagnosis); frozen section [diagnosis]; methodology; disclaimer;
      (block|cassette|section|slide) (key|summary|code|legend)

terms:
  cancer: carcinoma; adenocarcinoma; cancer
  vessel: lymphovascular; lymph vascular; angiolymphatic; lymphatic; vascular; venous; (lymph|blood|small|large) vessel
  vessels: <vessel> [[and] [or] <vessel>] [space|channel]
  direction: proximal; distal; radial; circumferential; mesenteric

subjects:
  invasive: (invasive|infiltrating) [(well|moderately|poorly) differentiated] [colonic|colorectal|mucinous] <cancer>; adenocarcinoma
  tumour: tumor; carcinoma; cancer; mass; lesion; neoplasm; malignancy
  margin: margin; (line|plane) of resection; crm; donut; doughnut
  node: lymph node; lymphnode; node; nodal; ln
  deposit: metastasis; metastatic [colonic] [<cancer>|tumor|disease]; micrometastasis
  other: >
    polyp; adenoma; dysplasia; appendix; specimen; segment; portion; wall; diverticulum; tumor (deposit|nodule); liver;
    serosa; serosal surface; circumference; ileum; (adenomatous|hyperplastic|sessile) polyp
vague_subjects: tumour

specimens:
  kinds:
    bowel: colectomy; hemicolectomy; sigmoidectomy; proctectomy; colon; rectum; cecum; sigmoid; rectosigmoid
    node: <node>
    margin: <margin>; anastomotic ring
    other: liver; appendix; omentum; peritoneum; gallbladder; ovary; small bowel; spleen
  procedures: resection; excision; biopsy; dissection; colectomy; hemicolectomy; sigmoidectomy; proctectomy; appendectomy
  findings: <cancer>; <deposit>; negative; positive; benign; free; not; is; are; identified; present; <length>; examined; number

same_in_labels:
  tumor: carcinoma; cancer; invasive (carcinoma|tumor)
  node: "[regional] lymph node; ln"
  size: (greatest|largest|maximum) (dimension|diameter); diameter
  closest: nearest
  histologic: histological
  pathologic: pathological
  examined: submitted; sampled; retrieved; identified; present; found
  positive: involved; with (tumor|metastasis)
  lymphovascular: lymph vascular; angiolymphatic; lymphatic; vascular; venous; (small|large) vessel

other_labels: specimen (size|length); [proximal|distal|radial|circumferential|mesenteric] margin; tumor deposits; tumor budding
boilerplate: (is|are) defined as; has not been (cleared|approved); performance characteristics

fields:
  - key: surgery_date
    label: Date of surgery
    group: Specimen
    kind: date
    topics: date of (surgery|operation|procedure)
    signposts: date of (surgery|procedure|operation|collection); [date] (collected|obtained)
    sections: opening, specimens, history, diagnosis, synoptic

  - key: site
    label: Site
    group: Tumour
    about: invasive, tumour
    signposts: "[tumor] (site|location)"
    sections: addendum, synoptic, diagnosis, microscopic, opening, history, gross, specimens
    not_in_specimens: node, margin, other
    exceptions: (polyp|adenoma|diverticulosis) ... (cecum|colon|rectum); <direction> (cecum|rectum) margin
    choices:
      - {key: cecum, label: Caecum, code: 1, phrases: cecum; cecal; coecum; coeci; (at|in|of) the ileocecal valve, hints: ileocecal valve}
      - {key: ascending_colon, label: Ascending colon, code: 2, answers: right, phrases: ascending, hints: "right colon; colon [,] right"}
      - {key: hepatic_flexure, label: Hepatic flexure, code: 3, phrases: "hepatic flexure; right [colic] flexure"}
      - {key: transverse_colon, label: Transverse colon, code: 4, phrases: transverse}
      - {key: splenic_flexure, label: Splenic flexure, code: 5, phrases: "splenic flexure; left [colic] flexure"}
      - {key: descending_colon, label: Descending colon, code: 6, answers: left, phrases: descending, hints: "left colon; colon [,] left"}
      - {key: sigmoid_colon, label: Sigmoid colon, code: 7, phrases: sigmoid; sigmoidectomy; sigmoidei}
      - {key: rectosigmoid_junction, label: Rectosigmoid junction, code: 8, phrases: rectosigmoid; recto sigmoid}
      - {key: rectum, label: Rectum, code: 9, phrases: rectum; rectal; recti}

  - key: histologic_type
    label: Histologic type
    group: Tumour
    help: Adenocarcinoma with mucinous features is adenocarcinoma.
    about: invasive
    signposts: (histologic|tumor) type
    pick: listed
    not_in_specimens: node, other
    exceptions: with [focal] (mucinous|signet ring [cell]) (features|differentiation|component); <deposit>
    choices:
      - {key: signet_ring_cell_carcinoma, label: Signet ring cell carcinoma, code: 3, answers: signet ring, phrases: "signet ring [cell] <cancer>"}
      - key: mucinous_adenocarcinoma
        label: Mucinous adenocarcinoma
        code: 2
        answers: mucinous; colloid
        phrases: (mucinous|colloid) [colonic] <cancer>; adenocarcinoma [,] (mucinous|colloid) type
      - {key: other, label: Other, code: 4, phrases: (medullary|neuroendocrine|squamous cell|adenosquamous|undifferentiated|small cell) <cancer>}
      - {key: adenocarcinoma, label: Adenocarcinoma, code: 1, phrases: adenocarcinoma}

  - key: histologic_grade
    label: Histologic grade
    group: Tumour
    help: The highest grade given.
    about: invasive, tumour
    signposts: "[histologic|tumor] grade; differentiation"
    answers: (grade|g) {numeral}
    shared_phrases: (grade|g) {numeral}
    phrases: grade {numeral} of <numeral>
    exceptions: (grade|g) <numeral> nuclei; nuclear grade <numeral>; (focal|focally|minor) poorly differentiated; (regression|budding) ... <numeral>
    pick: largest
    not_in_specimens: node, other
    choices:
      - {key: 1, label: Well differentiated, code: 1, answers: well, phrases: well differentiated}
      - key: 2
        label: Moderately differentiated
        code: 2
        answers: moderate; moderately
        phrases: moderately [well] differentiated
        hints: low grade
      - {key: 3, label: Poorly differentiated, code: 3, answers: poor; poorly; high, phrases: poorly differentiated}
      - {key: 4, label: Undifferentiated, code: 4, phrases: undifferentiated}

  - key: tumour_size_mm
    label: Tumour size
    group: Tumour
    kind: length
    unit: mm
    signed: true
    maximum: 400
    about: invasive, tumour
    signposts: tumor size
    shared_phrases: "{length}"
    exceptions: >
      <length> [away] (from|distal|proximal|beyond|long); within <length>; <length> (to|of) ... <margin>; <length> in (thickness|circumference);
      (thickness|distance|depth) ... <length>; <stage> (:|-) ... ... <length>
    pick: largest
    not_in_specimens: node, other

  - key: lymphovascular_invasion
    label: Lymphovascular invasion
    group: Tumour
    help: Suspicious, possible and probable are indeterminate.
    signposts: "[extramural|intramural] lymphovascular invasion; lvi; emvi"
    pick: listed
    topics: lymphovascular; angiolymphatic
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        stages: L1, V1
        answers: (small|large) vessel; extramural; intramural; venous; lymphatic
        phrases: <vessels> [(or|and) perineural] (invasion|involvement|permeation|emboli); lvi; emvi; (invasion|permeation) of <vessels>; angioinvasion; lymphangiosis
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no, stages: L0}

  - key: perineural_invasion
    label: Perineural invasion
    group: Tumour
    signposts: perineural invasion; pni
    pick: listed
    topics: perineural
    choices:
      - {key: present, label: Present, code: 1, polarity: yes, phrases: "perineural [(or|and) <vessels>] (invasion|involvement|infiltration); pni"}
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no}

  - key: margin
    label: Margins
    group: Margins
    help: Positive where any margin is called involved.
    critical: true
    about: invasive
    pick: listed
    topics: margin
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes, stages: "R1, R2"}
      - {key: negative, label: Negative, code: 0, polarity: no, stages: R0}

  - key: margin_mm
    label: Distance to margin
    group: Margins
    kind: length
    unit: mm
    signed: true
    maximum: 500
    about: invasive
    pick: smallest
    only_if: {margin: not positive}

  - key: margin_closest
    label: Closest margin
    group: Margins
    help: The closest or involved margin.
    several: true
    about: invasive
    pick: smallest
    choices:
      - {key: proximal, label: Proximal, code: 1}
      - {key: distal, label: Distal, code: 2}
      - {key: radial, label: Radial or mesenteric, code: 3, answers: circumferential; mesenteric; crm}

  - key: nodes_examined
    label: Nodes examined
    group: Lymph nodes
    kind: number
    maximum: 200
    about: node
    signposts: "[total] [number of] nodes examined; total [number of] nodes; number of nodes"
    shared_signposts: "[number] examined"
    answers: <number> (/|of|out of) {number}

  - key: nodes_positive
    label: Nodes positive
    group: Lymph nodes
    kind: number
    maximum: 200
    critical: true
    about: node
    signposts: "[total] [number of] nodes positive"
    shared_signposts: "[number] positive"
    answers: "{number} (/|of|out of) <number>"
    only_if: {nodes_examined: not 0}

  - key: stage_prefix
    label: Stage descriptors
    group: Stage
    help: y after treatment, r recurrent, m multiple tumours.
    several: true
    signposts: tnm descriptor; modified classification; t suffix; stage (prefix|descriptor)
    pick: all
    choices:
      - {key: y, label: y (after treatment), code: 1, stages: y, answers: post (treatment|neoadjuvant); posttreatment, phrases: "(ypt|ypn|yptnm) [stage|category|classification] [t|n] (<stage>|<numeral>)"}
      - {key: r, label: r (recurrent), code: 2, stages: r, answers: recurrent; recurrence}
      - {key: m, label: m (multiple), code: 3, stages: m, answers: multiple}

  - key: pt
    label: pT
    group: Stage
    help: As stated, without prefix or suffix. Never worked out.
    signposts: "[pathologic] (pt|t|ypt) [stage|category]"
    topics: pt
    choices:
      - {key: TX, label: TX, code: 99, stages: TX}
      - {key: T0, label: T0, code: 0, stages: T0, answers: 0}
      - {key: Tis, label: Tis, code: 1, stages: Tis}
      - {key: T1, label: T1, code: 10, stages: T1, answers: 1}
      - {key: T2, label: T2, code: 20, stages: T2, answers: 2}
      - {key: T3, label: T3, code: 30, stages: "T3, T3a, T3b, T3c, T3d", answers: 3}
      - {key: T4, label: T4, code: 40, stages: T4, answers: 4}
      - {key: T4a, label: T4a, code: 41, stages: T4a, answers: 4a}
      - {key: T4b, label: T4b, code: 42, stages: T4b, answers: 4b}

  - key: pn
    label: pN
    group: Stage
    help: As stated, without prefix or suffix. Never worked out.
    signposts: "[pathologic] (pn|n|ypn) [stage|category]"
    choices:
      - {key: NX, label: NX, code: 99, stages: NX}
      - {key: N0, label: N0, code: 0, stages: N0, answers: 0}
      - {key: N1, label: N1, code: 10, stages: N1, answers: 1}
      - {key: N1a, label: N1a, code: 11, stages: N1a, answers: 1a}
      - {key: N1b, label: N1b, code: 12, stages: N1b, answers: 1b}
      - {key: N1c, label: N1c, code: 13, stages: N1c, answers: 1c}
      - {key: N2, label: N2, code: 20, stages: N2, answers: 2}
      - {key: N2a, label: N2a, code: 21, stages: N2a, answers: 2a}
      - {key: N2b, label: N2b, code: 22, stages: N2b, answers: 2b}

  - key: pm
    label: pM
    group: Stage
    signposts: "[pathologic] (pm|m) [stage|category]"
    choices:
      - {key: MX, label: MX, code: 99, stages: MX}
      - {key: M0, label: M0, code: 0, stages: M0, answers: 0}
      - {key: M1, label: M1, code: 1, stages: "M1, M1a, M1b, M1c", answers: 1}

clearances:
  - edge: margin
    any_lesion: tumour
    targets:
      - {subject: invasive, status: margin, distance: margin_mm, direction: margin_closest}
    involved: >
      positive; involved; involves; involving; (present|seen) at [the] [inked] [<direction>] <margin>;
      (extends|extending) to [the] [inked] (<direction>|<margin>)
    clear: negative; free; clear; uninvolved; viable; unremarkable; no (tumor|<cancer>|malignancy)
    nearest: distance; closest; nearest
    distances: "{length} [away] from ... <margin>; {length} (to|of) ... <margin>; (distance|clear|clearance) ... {length}"
    exceptions: <length> in circumference; <length> from [the] [inked] serosal

clues:
  - key: node_status
    label: Node status
    signposts: node
    choices:
      - {key: negative, label: Negative, code: 0, polarity: no, answers: uninvolved; free}
      - {key: positive, label: Positive, code: 1, polarity: yes, answers: involved; tumor present}

derivations:
  - {field: nodes_positive, when: {node_status: negative}, value: 0, only_if_empty: true}

tallies:
  - thing: node
    specimen: node
    examined: nodes_examined
    positive: nodes_positive
    ratios: "{number} [<node>] (/|of|out of) [the|a total of] {number}; no {numeral} / {numeral}"
    counts: >
      {number} [additional|benign|reactive|negative|positive|(tumor|metastasis) free] [regional|dissected|mesenteric|mesocolic|pericolonic|pericolic|perirectal|colonic] <node>;
      <node> (x|n) {number}; {number} examined; <node> {number} , (negative|no|free|benign); all {number}
    positives: >
      {number} [of (which|these|them)] [<node>] [is|are] (positive|involved|(contain|containing|contained|with|show|showed|demonstrated) (<deposit>|<cancer>));
      positive [in] {number}
    none: no [regional] <node> [are|were] (submitted|found|identified)
    involved: <deposit>; positive; involved; involving; (contains|containing|with) (tumor|<cancer>)
    clear: negative; benign; reactive; free; uninvolved; no (tumor|<cancer>|malignancy|evidence); histiocytosis; unremarkable
    totals: total; overall; <stage> <number> /
    exceptions: (block|slide|part|level|#) <number>; <number> / <number> / <number>; non <node>; <number> (to|-) <number> [regional] <node>

checks:
  - {message: More nodes are positive than were examined., ascending: "nodes_positive, nodes_examined"}
  - {message: &nodes The positive nodes do not fit the pN category., when: {pn: "N0, N1c"}, expect: {nodes_positive: "0, empty"}}
  - {message: *nodes, when: {pn: N1}, expect: {nodes_positive: 1..3}}
  - {message: *nodes, when: {pn: N1a}, expect: {nodes_positive: 1}}
  - {message: *nodes, when: {pn: N1b}, expect: {nodes_positive: 2..3}}
  - {message: *nodes, when: {pn: N2}, expect: {nodes_positive: 4..}}
  - {message: *nodes, when: {pn: N2a}, expect: {nodes_positive: 4..6}}
  - {message: *nodes, when: {pn: N2b}, expect: {nodes_positive: 7..}}
  - {message: The report is unsure of this., expect: {lymphovascular_invasion: not indeterminate}}
  - {message: "Nodes were examined, but no result was found.", when: {nodes_examined: 1..}, expect: {nodes_positive: filled}, marks: nodes_positive}
  - {message: No size was found., expect: {tumour_size_mm: filled}}
  - {message: No site was found., expect: {site: filled}}
  - {message: No tumour type was found., expect: {histologic_type: filled}}
  - {message: No grade was found., expect: {histologic_grade: filled}}
  - {message: No node count was found., expect: {nodes_examined: filled}}

joined:
  - {key: stage, label: Pathologic stage, template: "[p{pt} ][p{pn} ][p{pm}]"}
