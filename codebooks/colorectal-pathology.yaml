# Colorectal resection pathology: one row for each report. docs/codebooks.md explains the notation.
format: 2
name: colorectal-pathology
title: Colorectal pathology
version: 2
report_kind: pathology
rows: report
parts: sections, boilerplate, surgery-date, size, grade, invasion, margins, nodes, tnm

recognition:
  needs:
    - >
      colectomy; hemicolectomy; sigmoidectomy; proctectomy; proctocolectomy; ileocolectomy; (anterior|abdominoperineal) resection;
      (colon|colonic|rectum|rectal|sigmoid|cecum|cecal) ... (resection|adenocarcinoma|segment)
    - muscularis; pericolonic; pericolic; perirectal; mesorectal; mesocolon; subserosa; serosa; (proximal|distal|radial|circumferential) ... margin; pt (1|2|3|4); dukes
  suggests: >
    pathology report; histopathology; pathologist; final diagnosis; gross description; macroscopic; microscopic; histologic;
    histological; received; cassette; block; formalin; muscularis propria; adenocarcinoma; differentiated; mucosa; serosa

sections:
  - {key: synoptic, headings: "(colon|colorectal|rectal) [cancer|carcinoma|tumor] (checklist|template|proforma|dataset)"}

terms:
  type_word: colonic; colorectal; rectal
  direction: proximal; distal; radial; circumferential; mesenteric
  node_site: mesenteric; mesocolic; pericolonic; pericolic; perirectal; colonic

subjects:
  invasive: adenocarcinoma
  margin: crm; donut; doughnut
  other: >
    polyp; adenoma; dysplasia; appendix; segment; portion; wall; diverticulum; tumor (deposit|nodule); liver;
    serosa; serosal surface; circumference; ileum; (adenomatous|hyperplastic|sessile) polyp

specimens:
  kinds:
    bowel: colectomy; hemicolectomy; sigmoidectomy; proctectomy; colon; rectum; cecum; sigmoid; rectosigmoid
    node:
    margin: <margin>; anastomotic ring
    other: liver; appendix; omentum; peritoneum; gallbladder; ovary; small bowel; spleen
  procedures: colectomy; hemicolectomy; sigmoidectomy; proctectomy; appendectomy

other_labels: specimen length; (proximal|distal|radial|circumferential|mesenteric) margin; tumor deposits; tumor budding

fields:
  - surgery_date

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
    phrases: grade {numeral} of <numeral>
    exceptions: (grade|g) <numeral> nuclei; (focal|focally|minor) poorly differentiated; (regression|budding) ... <numeral>
    choices: [1, {key: 2, hints: low grade}, {key: 3, answers: high}, 4]

  - key: tumour_size_mm
    exceptions: <length> [away] (beyond|long); <length> in circumference; (thickness|depth) ... <length>

  - key: lymphovascular_invasion
    signposts: (extramural|intramural) lymphovascular invasion; emvi
    choices:
      - {key: present, stages: "L1, V1", answers: (small|large) vessel; extramural; intramural; venous; lymphatic, phrases: emvi}
      - indeterminate
      - absent

  - perineural_invasion
  - {key: margin, help: Positive where any margin is called involved.}
  - margin_mm

  - key: margin_closest
    choices:
      - {key: proximal, label: Proximal, code: 1}
      - {key: distal, label: Distal, code: 2}
      - {key: radial, label: Radial or mesenteric, code: 3, answers: circumferential; mesenteric; crm}

  - nodes_examined
  - nodes_positive
  - stage_prefix
  - {key: pt, choices: [TX, T0, Tis, T1, T2, {key: T3, stages: "T3, T3a, T3b, T3c, T3d"}, T4, T4a, T4b]}
  - {key: pn, choices: [NX, N0, N1, {key: N1a, code: 11}, {key: N1b, code: 12}, {key: N1c, code: 13}, N2, N2a, N2b]}
  - {key: pm, choices: [MX, M0, {key: M1, stages: "M1, M1a, M1b, M1c"}]}

margins:
  - edge: margin
    clear: viable
    exceptions: <length> in circumference; <length> from [the] [inked] serosal

node_counts:
  - {subject: node, exceptions: non <node>}

checks:
  - {message: &nodes The positive nodes do not fit the pN category., when: {pn: "N0, N1c"}, expect: {nodes_positive: "0, empty"}}
  - {message: *nodes, when: {pn: N1}, expect: {nodes_positive: 1..3}}
  - {message: *nodes, when: {pn: N1a}, expect: {nodes_positive: 1}}
  - {message: *nodes, when: {pn: N1b}, expect: {nodes_positive: 2..3}}
  - {message: *nodes, when: {pn: N2}, expect: {nodes_positive: 4..}}
  - {message: *nodes, when: {pn: N2a}, expect: {nodes_positive: 4..6}}
  - {message: *nodes, when: {pn: N2b}, expect: {nodes_positive: 7..}}
  - {message: No size was found., expect: {tumour_size_mm: filled}}
  - {message: No site was found., expect: {site: filled}}
  - {message: No tumour type was found., expect: {histologic_type: filled}}
  - {message: No grade was found., expect: {histologic_grade: filled}}
  - {message: No node count was found., expect: {nodes_examined: filled}}
