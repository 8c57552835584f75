# Breast surgical pathology: one row for each report and side. docs/codebooks.md explains the notation.
format: 2
name: breast-pathology
title: Breast pathology
version: 1
report_kind: pathology
rows: side
parts: sections, boilerplate, surgery-date, size, grade, invasion, margins, nodes, tnm, biomarkers
without: perineural_invasion

recognition:
  needs:
    - breast; mammary; mastectomy; lumpectomy; dcis; nipple; mammae; nottingham
  suggests: >
    pathology report; histopathology; pathologist; accession; final diagnosis; gross description; gross; macroscopic; macroscopy;
    microscopic; microscopy; histologic; histological; synoptic; nottingham; received; cassette; block; formalin; pt (1|2|3); pn (0|1);
    lymphovascular; immunohistochemistry; mitotic; mitosis; tubule; ihc; differentiated; in situ component; grade; specimen type

sections:
  - key: synoptic
    headings: >
      breast synoptic;
      [cap] (dcis|[invasive|non invasive|noninvasive|dcis] breast) [cancer|carcinoma|tumor] (checklist|template|protocol|proforma|dataset|worksheet);
      breast [cancer|tumor] (staging|summary) (table|form|parameters)
  - {key: aside, headings: "oncotype dx [breast cancer assay]"}

terms:
  special_type: metaplastic; tubulolobular; adenoid cystic; secretory; inflammatory
  type_word: ductal; duct; lobular; mammary; breast; apocrine; pleomorphic
  in_situ: intraductal
  grading: nottingham; [modified] [scarff] bloom [and] richardson; sbr; msbr; mbr; bre; elston [and] [ellis]; nhg
  tubules: >
    (tubule|tubular|gland|glandular|acinar|acinus) [formation|differentiation|grade]; architecture; architectural
  nuclei: nuclear [grade|pleomorphism|atypia]; nuclei; pleomorphism
  mitoses: mitotic [rate|count|activity|index|grade|figures]; mitosis
  scored: score; score of; grade; points
  between: (border|junction|union|transition|boundary) of the [two]; both; straddles the; between the
  upper_quadrants: <between> upper quadrants; all four quadrants
  lower_quadrants: <between> lower quadrants; all four quadrants
  outer_quadrants: <between> outer quadrants
  inner_quadrants: <between> inner quadrants
  pattern: solid; cribriform; comedo; papillary; micropapillary; flat; clinging; apocrine
  node_site: axillary

subjects:
  invasive: idc; ilc; <cancer> [<type_word>|ductale|lobulare] <invading>
  dcis: >
    dcis; [ductal|duct|<pattern>] <cancer> [ductale] in situ [dcis]; <in_situ> [ductal|duct|<pattern>] (<cancer>|component|disease|tumor|spread);
    <in_situ>; eic; ductal intraepithelial neoplasia; (encapsulated|intracystic) papillary <cancer>
  lcis: lcis; lobular <cancer> in situ; in situ lobular (<cancer>|neoplasia); lobular [in situ] neoplasia; <cancer> lobulare in situ
  tumour: (ductal|duct|lobular|mammary|breast) <cancer>
  benign: fibroadenoma; papilloma; hyperplasia; adh; alh; nevus; keratosis; radial scar; phyllodes tumor
  other: >
    skin; nipple; cavity; muscle; fat necrosis; dermis; epidermis; ellipse; paget;
    (pushing|infiltrative|circumscribed|irregular|stellate) margin; adenosis; clip; whole tumor; tissue; fascia; chest wall; seroma;
    mastectomy; lumpectomy

# Kinds are tried in this order.
specimens:
  kinds:
    margin:
    breast: >
      mastectomy; lumpectomy; segmentectomy; quadrantectomy; wide [local] excision; wle; mrm;
      breast (with|and) [<side>] (axilla|axillary)
    node: axilla; axillary
    tissue: breast; margin; nipple; skin; chest wall; mamma; areola; subareolar; retroareolar
  procedures: mastectomy; lumpectomy; mammoplasty; wle
  findings: <dcis>; <lcis>

same_in_labels:
  dcis: ductal carcinoma in situ; intraductal (carcinoma|component); in situ (carcinoma|component|disease); carcinoma in situ; in situ
  lcis: lobular carcinoma in situ
  nottingham: "[modified] [scarff] bloom [and] richardson; sbr; msbr; elston [and] ellis; elston"

# Labels that no field reads. Naming them keeps near and partial matches away from them.
other_labels: >
  perineural invasion; dermal lymphovascular invasion; dermal lymphovascular;
  (skin|nipple|muscle|chest wall) [invasion|involvement|margin]; whole tumor size; number of blocks with dcis;
  dcis (quantity|location|percentage); (percent|percentage) of tumor occupied by dcis; extensive dcis; calcification;
  microcalcification; residual cancer burden; ki 67; nottingham prognostic index; lcis (type|size|extent|grade); dcis margin;
  number of mitosis; recurrence score; treatment effect in nodes; tumor necrosis; tumor extension; tumor extent

# A coder's notes.
boilerplate: >
  c (50.0|50.1|50.2|50.3|50.4|50.5|50.6|50.8|50.9); site ... breast [,] nos;
  carcinoma [,] <invading> (duct|ductal|lobular) ... (nos|<numeral> / <numeral>);
  carcinoma , <type_word> , <invading> ... <numeral> / <numeral>

both_sides: bilateral; both breasts; bilaterally
main_side:
  - {invasive_carcinoma: present}
  - {in_situ: present}

fields:
  - key: side
    label: Side
    group: Specimen
    help: The side examined. Unknown where the report never says.
    critical: true
    signposts: "[specimen|tumor|breast] (laterality|side)"
    exceptions: / (l|r) breast; (top|bottom) (left|right); (left|right) corner
    choices:
      - {key: left, label: Left, code: 1, answers: l, phrases: "left; lt; l (breast|axilla|mrm); sinistrae; sinistra"}
      - {key: right, label: Right, code: 2, answers: r, phrases: "right; rt; r (breast|axilla|mrm); dextrae; dextra"}
      - {key: unknown, label: Unknown, code: 9}

  - surgery_date

  - key: procedure
    label: Procedure
    group: Specimen
    help: The most extensive on this side. Partial mastectomy, wide excision and excisional biopsy are a lumpectomy.
    signposts: "[surgical|operative|breast] procedure [type]; (specimen|operation|surgery) [type]"
    pick: listed
    not_in_specimens: node
    sections: synoptic, diagnosis, opening, specimens, microscopic, gross
    exceptions: >
      (node|sentinel|axilla|axillary|skin|nipple) ... (excision|biopsy|resection|excisional biopsy);
      (core|needle) biopsy (site|changes|report|tract|cavity|clip); (on|per|from|in) [the] [needle] core [biopsy];
      (margin|line) of (excision|resection); (excision|resection|mastectomy|lumpectomy) (margin|cavity|site|scar|bed)
    choices:
      - key: mastectomy
        label: Mastectomy
        code: 1
        answers: total; simple; modified radical; radical; (skin|nipple) sparing; complete
        phrases: mastectomy; mrm; ablatio; ablated ... breast; breast (amputation|ablation); <side> mx
        hints: ablation; breast ... (with|and) ... (axillary (tissue|contents|tail)|nipple); <side> breast [sized] ... [<length>] removed
      - key: lumpectomy
        label: Lumpectomy
        code: 2
        answers: excision; segmental; partial; wide excision; local excision; excision ... total mastectomy
        phrases: >
          lumpectomy; (partial|segmental|less than total|subtotal) mastectomy; mastectomy [,] (partial|segmental);
          segmentectomy; segment (resection|resectate); quadrantectomy; tylectomy; tumorectomy; wle; (wide|local|segmental|wide local) (excision|resection);
          (excisional|excision|open|surgical) [breast] biopsy; breast (conserving|conservation);
          (needle|wire|seed|hookwire) (localized|localization|guided|directed) [breast] (excision|biopsy); therapeutic mammoplasty
        hints: breast ... excision; excision ... breast; breast (mass|lump); segment ... breast; breast segment
      - key: re_excision
        label: Re-excision
        code: 3
        phrases: re excision; reexcision; margin revision; revision of margin
      - key: biopsy
        label: Needle or incisional biopsy
        code: 4
        answers: biopsy
        hints: (core|needle|incisional|punch|vacuum assisted|stereotactic) biopsy; needle core

  - key: invasive_carcinoma
    label: Invasive carcinoma
    group: Invasive tumour
    help: Microinvasion counts as present.
    about: invasive
    signposts: "[residual] invasive [examined]"
    sections: synoptic, diagnosis, addendum, microscopic, opening
    pick: listed
    across_sections: true
    not_in_specimens: node
    exceptions: >
      (margin|uninvolved|involved|clear|free|distance|synoptic|checklist|template|summary) ... <invasive>; not applicable ... <invasive>;
      <invasive> margin; response (of|in) ... <invasive>; (percent|percentage) ... <invasive>
    choices:
      - {key: present, label: Present, code: 1, polarity: yes, phrases: <invasive>, hints: "<cancer> ... <grading> (grade|score)"}
      - key: absent
        label: Absent
        code: 0
        polarity: no
        phrases: (no|without|negative for) [evidence of] [stromal] invasion; [pathologic|pathological] complete response
        hints: no residual (tumor|<cancer>|malignancy)

  - key: histologic_type
    label: Histologic type
    group: Invasive tumour
    help: Of the invasive tumour. No special type is ductal, and so is ductal with other features.
    about: invasive
    follows: tumour_size_mm
    signposts: >
      histologic (type|subtype|description|classification) [invasive|tumor]; (tumor|invasive) (type|subtype|histologic);
      tumor type invasive; who classification; histologic; morphology
    shared_signposts: type; subtype
    sections: addendum, synoptic, diagnosis, microscopic, opening
    not_in_specimens: node
    only_if: {invasive_carcinoma: not absent}
    topics: <invasive>
    exceptions: >
      <dcis>; <lcis>; with [focal|prominent|some] <type_word> [and <type_word>] (features|differentiation|growth pattern);
      (ductal|lobular) hyperplasia; <deposit>
    choices:
      - key: ductal
        label: Ductal (no special type)
        code: 1
        answers: ductal; duct; nst; no special type; nos
        phrases: >
          <invading> [(well|moderately|poorly) differentiated] [,] [mammary|breast] (ductal|duct); idc; <cancer> [,] <invading> [,] (ductal|duct);
          <cancer> ductale invasivum; no (special|specific) type; nst; <invading> and <in_situ> (ductal|duct) [<cancer>];
          <in_situ> and <invading> (ductal|duct); <invasive> [of the breast] [,] (ductal|duct) [type]
        hints: (ductal|duct) [breast] <cancer>; <invasive> [,] (nos|not otherwise specified)
      - key: lobular
        label: Lobular
        code: 2
        answers: lobular
        phrases: >
          <invading> [pleomorphic|classic|classical] lobular; ilc; <cancer> [,] <invading> [,] lobular;
          <cancer> lobulare invasivum; <invading> and <in_situ> lobular [<cancer>]; <in_situ> and <invading> lobular;
          <invasive> [of the breast] [,] lobular [type]; lobular <cancer> [,] [<in_situ> and] <invading>
        hints: lobular [breast] <cancer>
      - key: mixed
        label: Mixed ductal and lobular
        code: 3
        answers: mixed; (ductal|duct|nst) (and|/) lobular; lobular (and|/) (ductal|duct|nst)
        phrases: >
          [<invading>] [mammary|breast] <cancer> [,] with [mixed|both] (ductal and lobular|lobular and ductal) (features|differentiation);
          <invading> [mixed] ((ductal|duct) (and|/) [<invading>] lobular|lobular (and|/) [<invading>] (ductal|duct));
          mixed [<invading>] [<cancer>] [,] (ductal|duct|nst) [and] lobular; mixed [<invading>] lobular [and] (ductal|duct); ductolobular; ducto lobular;
          <invading> (ductal|duct) <cancer> and <invading> lobular
      - {key: mucinous, label: Mucinous, code: 4, answers: mucinous; colloid, phrases: "(mucinous|colloid) [colloid] [breast] <cancer>; <invading> mucinous; <invasive> [,] (mucinous|colloid) type"}
      - {key: tubular, label: Tubular, code: 5, answers: tubular, phrases: "tubular <cancer>; <invading> tubular; <invasive> [,] tubular type"}
      - {key: medullary, label: Medullary, code: 6, answers: medullary, phrases: "medullary <cancer>; <invasive> [,] medullary type"}
      - key: metaplastic
        label: Metaplastic
        code: 7
        answers: metaplastic
        phrases: metaplastic [breast] <cancer>; <invasive> [,] metaplastic type; (spindle cell|adenosquamous|matrix producing|sarcomatoid) <cancer>; carcinosarcoma
      - {key: micropapillary, label: Micropapillary, code: 8, answers: micropapillary, phrases: <invading> micropapillary, hints: micropapillary <cancer>}
      - {key: papillary, label: Papillary, code: 9, answers: papillary, phrases: "<invading> [solid] papillary"}
      - key: other
        label: Other
        code: 10
        answers: cribriform; apocrine; adenoid cystic; secretory; neuroendocrine; tubulolobular
        phrases: >
          <invading> (cribriform|apocrine|tubulolobular|tubulo lobular); (adenoid cystic|secretory|neuroendocrine|tubulolobular) <cancer>

  - key: glandular_score
    label: Tubule score
    group: Invasive tumour
    about: invasive
    follows: tumour_size_mm
    signposts: >
      (tubule|tubular|gland|glandular|acinar) [formation|differentiation] [score|grade];
      glandular [acinar] tubular differentiation [score]; (architecture|architectural) score
    answers: &scores <scored> {numeral}
    phrases: >
      <tubules> [<scored>] [of|is|are] {number}; <tubules> ... {number} points; <tubules> (is|are) ... score {number}; differentiation {number} , (<nuclei>|anisokaryosis); {number} [points] for <tubules>; {number} + <number> + <number>; grade <numeral> {number} , <number> , <number>;
      (<grading>|grade) ... t {numeral} [,|+] (p|n) <numeral> [,|+] m <numeral>
    exceptions: &not_scores <number> (per|/|in) ((10|ten) (hpf|high|consecutive|field)|mm|square|hpf); <number> (mitosis|mitotic figures) (per|/|in)
    only_if: &invasive_only {invasive_carcinoma: not absent}
    choices: &one_to_three
      - {key: 1, label: Score 1, code: 1}
      - {key: 2, label: Score 2, code: 2}
      - {key: 3, label: Score 3, code: 3}

  - key: nuclear_score
    label: Nuclear score
    group: Invasive tumour
    about: invasive, tumour
    follows: tumour_size_mm
    signposts: "[nuclear] pleomorphism [score|grade]; nuclear (score|atypia); nuclei; invasive nuclear grade"
    shared_signposts: nuclear grade [score]
    answers: *scores
    phrases: >
      (nuclei|pleomorphism|anisokaryosis|nuclear (pleomorphism|polymorphism|score)) [<scored>] [of|is|are] {number}; {number} [points] for <nuclei>; pleomorphism ... {number} points; <nuclei> (is|are) ... score {number};
      <number> + {number} + <number>; grade <numeral> <number> , {number} , <number>; <tubules> [<scored>] <number> ... <nuclei> [<scored>] {number};
      (<grading>|grade) ... t <numeral> [,|+] (p|n) {numeral} [,|+] m <numeral>
    shared_phrases: <nuclei> [<scored>] [of|is|are] {numeral}; nuclear grade , {numeral}
    only_if: *invasive_only
    choices: *one_to_three

  - key: mitotic_score
    label: Mitotic score
    group: Invasive tumour
    about: invasive
    follows: tumour_size_mm
    signposts: mitotic [rate|count|activity|index] [score|grade]; mitosis [score]
    answers: *scores
    phrases: >
      <mitoses> [<scored>] [of|is|are] {number}; <mitoses> ... {number} points; <mitoses> ... (score|hpf|field) {number}; {number} [points] for <mitoses>; <number> + <number> + {number}; grade <numeral> <number> , <number> , {number};
      (<grading>|grade) ... t <numeral> [,|+] (p|n) <numeral> [,|+] m {numeral}
    exceptions: *not_scores
    only_if: *invasive_only
    choices: *one_to_three

  - key: nottingham_score
    label: Nottingham score
    group: Invasive tumour
    help: Stated, or the sum of the three scores.
    kind: number
    minimum: 3
    maximum: 9
    about: invasive
    follows: tumour_size_mm
    signposts: "[total|combined|overall] nottingham [histologic] score; (total|combined|overall) score; nottingham total"
    answers: "{number} (/|of|out of) 9; (total|sum) [score] [of|is] {number}; = {number}"
    phrases: >
      (<grading>|total) [histologic|combined] score [of|is] {number}; {number} (/|of|out of) 9 points;
      (<grading>|total|score|grade) ... {number} (/|of|out of) 9; <number> + <number> + <number> = {number};
      (grade|g) ... {number} points; total points ... {number}; <mitoses> ... total {number}; grade <numeral> [(of|/) <numeral>] [,] score {number}
    exceptions: score [of] <number> (or|,|to|-) <number>; <number> + <number> + <number>; <number> (-|to) <number> points; (allred|recurrence|proportion) ... <number>; <nuclei> ... <number> points; <number> (/|of|out of) 9 ... <node>
    only_if: *invasive_only

  - key: histologic_grade
    group: Invasive tumour
    help: Stated, or worked out from the Nottingham score.
    signposts: >
      nottingham grade; nottingham histologic grade; nottingham combined histologic grade; overall nottingham grade;
      nottingham grading
    phrases: nhg {numeral}; sbr {numeral}
    exceptions: (<tubules>|<nuclei>|<mitoses>|total) [<scored>] <number>
    only_if: {invasive_carcinoma: not absent}
    pick: first
    choices:
      - {key: 1, label: Grade 1, answers: low, shared_phrases: "low [histologic] grade"}
      - {key: 2, label: Grade 2, answers: intermediate, shared_phrases: "intermediate [histologic] grade"}
      - {key: 3, label: Grade 3, answers: high, shared_phrases: "high [histologic] grade"}

  - key: tumour_size_mm
    group: Invasive tumour
    exceptions: including ... <dcis> ... <length>
    only_if: {invasive_carcinoma: not absent}

  - key: focality
    label: Focality
    group: Invasive tumour
    about: invasive, tumour
    signposts: "[tumor|invasive] (focality|multifocal|multifocality|multicentric|multicentricity); foci; disease extent; tumor distribution"
    pick: listed
    not_in_specimens: node
    only_if: *invasive_only
    exceptions: <number> tumor free; (single|multiple|<number>) [small|microscopic] (focus|foci) of ... (<dcis>|<lcis>|<vessels>|<extension>|necrosis|<deposit>|atypical|<isolated_cells>)
    choices:
      - key: multiple
        label: Multiple
        code: 2
        polarity: yes
        answers: multiple; multifocal; multicentric; bifocal
        phrases: multifocality; multicentricity; multiple (invasive|tumor) foci
        shared_phrases: >
          multifocal; multicentric; bifocal; multi focal; (second|separate|additional|satellite|smaller) [<invading>] (focus|foci|tumor);
          (multiple|two|three|four|five|several) [<number>] [separate|distinct|discrete] [<invading>] (foci|tumor|masses|carcinoma); both (tumor|foci)
      - key: single
        label: Single
        code: 1
        polarity: no
        answers: single; unifocal; solitary; one; localized
        hints: (single|solitary) ... (mass|tumor)
        shared_phrases: unifocal; unicentric; <length> , (single|solitary); (single|solitary) [<invading>] (focus|tumor)

  - key: foci_count
    label: Number of foci
    group: Invasive tumour
    kind: number
    minimum: 1
    maximum: 50
    about: invasive, tumour
    signposts: number of (foci|tumor|tumor foci|invasive)
    phrases: multiple [<invading>] foci [,] [number] {number}
    shared_phrases: >
      {number} [separate|distinct|discrete|synchronous] [<invading>] (focus|foci|tumor|masses);
      {number} (separate|distinct|discrete|synchronous|<invading>) [<type_word>] [<type_word>] carcinoma
    exceptions: >
      <number> [separate] (focus|foci) of ... (<dcis>|<lcis>|<vessels>|<extension>|<deposit>);
      (grade|score|part|block|#|of|/) <number>; (one|single|1) (tumor|mass|carcinoma); <number> [<invading>] tumor (cell|nuclei|block|section);
      <number> - (mass|tumor); <number> tumor free
    not_in_specimens: node
    only_if: *invasive_only

  - key: tumour_quadrant
    label: Quadrant
    group: Invasive tumour
    help: Where the tumour is said to be. Not worked out from the clock position.
    several: true
    about: invasive, tumour, dcis
    follows: tumour_size_mm
    signposts: "[tumor|invasive] (site|location|quadrant|position); tumor site invasive"
    topics: quadrant
    not_in_specimens: node, margin
    exceptions: (random|remaining|other|representative|smaller|second|satellite) ... quadrant; central (necrosis|fibrosis|scar|comedo|sclerosis); from [the] nipple
    choices:
      - {key: upper_outer, label: Upper outer, code: 1, shared_phrases: &uoq "upper (outer|lateral); outer upper; uoq; (superolateral|supero external) quadrant; <upper_quadrants>; <outer_quadrants>", answers: *uoq}
      - {key: upper_inner, label: Upper inner, code: 2, shared_phrases: &uiq "upper (inner|medial); inner upper; uiq; (superomedial|supero internal) quadrant; <upper_quadrants>; <inner_quadrants>", answers: *uiq}
      - {key: lower_outer, label: Lower outer, code: 3, shared_phrases: &loq "lower (outer|lateral); outer lower; loq; (inferolateral|infero external) quadrant; <lower_quadrants>; <outer_quadrants>", answers: *loq}
      - {key: lower_inner, label: Lower inner, code: 4, shared_phrases: &liq "lower (inner|medial); inner lower; liq; (inferomedial|infero internal) quadrant; <lower_quadrants>; <inner_quadrants>", answers: *liq}
      - key: central
        label: Central
        code: 5
        answers: central; nipple
        shared_phrases: subareolar; retroareolar; (sub|retro) areolar; central (breast|portion|region|quadrant|part|area)

  - key: tumour_clock
    label: Clock position
    group: Invasive tumour
    kind: number
    minimum: 1
    maximum: 12
    about: invasive, tumour, dcis
    follows: tumour_size_mm
    topics: o clock
    signposts: "[tumor] clock [position|face] [of tumor site]"
    shared_phrases: "{number} [(-|to) <number>] (o clock|oclock); {time} [(-|to) <time>] [o clock]"
    exceptions: >
      (suture|stitch|clip|<margin>|ink|inked|marked|marks|denotes) ... (<number>|<time>) [o clock];
      (<node>|biopsy site|scar) ... (<number>|<time>) [o clock]; (<number> o clock|<time>) ... <node>; (<number> o clock|<time>) [aspect of the] (<margin>|suture|stitch); <time> (am|pm|a m|p m|hours|on)
    not_in_specimens: node, margin

  - key: lymphovascular_invasion
    group: Invasive tumour
    exceptions: dermal <vessels> (invasion|involvement|permeation|emboli); (invasion|involvement) of dermal <vessels>

  - key: treatment_effect
    label: Treatment effect
    group: Invasive tumour
    help: The breast tumour's response to treatment before surgery.
    signposts: >
      treatment (effect|response) [in breast]; response to [presurgical|neoadjuvant] (therapy|treatment|chemotherapy) [in breast]
    choices:
      - key: complete
        label: Complete response
        code: 1
        answers: no residual <invading>; complete
        phrases: complete [pathologic|pathological] response; pcr
      - key: partial
        label: Partial response
        code: 2
        polarity: yes
        answers: probable or definite response; partial; (marked|moderate|minimal) response
        phrases: partial [pathologic|pathological] response; (treatment|therapy|chemotherapy) effect
      - {key: no_response, label: No response, code: 3, polarity: no, answers: "no [definite] response"}
      - {key: no_treatment, label: No known treatment, code: 0, answers: "no [known] (presurgical|neoadjuvant|prior|preoperative)"}

  - key: in_situ
    label: In situ carcinoma
    group: In situ
    help: DCIS or LCIS.
    about: dcis
    signposts: "[associated|malignant] dcis [examined|tumor]"
    shared_signposts: type
    sections: &findings synoptic, diagnosis, addendum, microscopic, opening, comment, gross
    pick: listed
    across_sections: true
    exceptions: &not_in_situ >
      <ish>; (margin|uninvolved|involved|clear|free|distance|synoptic|checklist) ... (<dcis>|<lcis>); <dcis> 0 %;
      <dcis> margin; extensive (intraductal|in situ) component; eic; <in_situ> (papilloma|hyperplasia|proliferation|calcification|microcalcification);
      lobular neoplasia; lobular hyperplasia
    choices:
      - {key: present, label: Present, code: 1, polarity: yes, answers: <pattern>; ductal; lobular, phrases: "<dcis>; <lcis>; lobular neoplasia (lcis|lobular <cancer> in situ); <invading> and <in_situ>; <in_situ> and <invading>"}
      - {key: absent, label: Absent, code: 0, polarity: no}

  - key: in_situ_type
    label: In situ type
    group: In situ
    several: true
    pick: all
    across_sections: true
    sections: *findings
    exceptions: *not_in_situ
    only_if: {in_situ: not absent}
    choices:
      - key: dcis
        label: DCIS
        code: 1
        phrases: >
          dcis; (ductal|duct|<pattern>) <cancer> in situ; <cancer> ductale in situ; ductal and lobular <cancer> in situ; in situ (ductal|duct);
          (intraductal|intraduct) [<pattern>] (<cancer>|component|spread|tumor|disease|and); <in_situ> and <invading> (ductal|duct); and intraductal;
          <dcis> (ductal|duct) [and lobular]; (ductal|duct) <cancer> [,] (in situ and <invading>|<invading> and in situ)
        hints: <dcis>
      - key: lcis
        label: LCIS
        code: 2
        phrases: >
          <lcis>; ductal and lobular <cancer> in situ; lobular neoplasia (lcis|lobular <cancer> in situ);
          <invading> and in situ lobular; in situ and <invading> lobular; lobular <cancer> [,] (in situ and <invading>|<invading> and in situ); in situ (component|<cancer>) [ductal and] lobular

  - key: dcis_grade
    label: DCIS grade
    group: In situ
    help: The highest nuclear grade.
    about: dcis
    signposts: dcis [nuclear|cytonuclear] grade
    shared_signposts: "[nuclear|cytonuclear] grade"
    answers: grade {numeral}
    shared_phrases: "[nuclear] grade [of] {numeral}; grade <numeral> (-|to|and) {numeral}; g {numeral}"
    exceptions: <grading> grade <numeral>; (of|/) <numeral>
    pick: largest
    only_if: &dcis_only {in_situ_type: dcis}
    choices:
      - {key: 1, label: Low, code: 1, answers: i; low, shared_phrases: "low [nuclear|cytonuclear] grade; grade low"}
      - key: 2
        label: Intermediate
        code: 2
        answers: ii; intermediate; moderate
        shared_phrases: (intermediate|moderate|medium) [nuclear|cytonuclear] (grade|atypia); grade intermediate
      - {key: 3, label: High, code: 3, answers: iii; high, shared_phrases: "high [nuclear|cytonuclear] (grade|atypia); grade high"}

  - key: dcis_necrosis
    label: DCIS necrosis
    group: In situ
    about: dcis
    signposts: dcis necrosis; comedo necrosis; comedonecrosis
    shared_signposts: necrosis
    pick: listed
    exceptions: (fat|tumor|skin) necrosis
    only_if: *dcis_only
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        answers: focal; central; comedo; punctate; extensive
        phrases: comedonecrosis; comedo [type] necrosis
        shared_phrases: necrosis; necrotic
      - {key: absent, label: Absent, code: 0, polarity: no}

  - key: dcis_extent_mm
    label: DCIS extent
    group: In situ
    kind: length
    unit: mm
    signed: true
    maximum: 400
    about: dcis
    signposts: "[estimated] dcis (size|extent|span|size extent)"
    shared_signposts: "[estimated] (size|extent|span)"
    shared_phrases: "{length}"
    exceptions: >
      including ... <dcis> ... <length>; <length> but ... <length>; but not more than <length>; <stage> (:|-) ... ... <length>;
      <length> [away|<direction>] from; within <length>; <length> (apart|away|deep|beneath|below|above); separated by <length>;
      <length> (to|of) ... <margin>; <margin> [at|by|is|of|over] <length>; <length> <direction>; <direction> <length>;
      distance ... <length>; <length> (thick|in thickness); depth of <length>; (per|/) <length>; <length> [free|clear] <margin>;
      (clear|free) ... by <length>; <margin> of ... <length>; (sum|aggregate) ... <length>
    pick: largest
    only_if: {in_situ_type: dcis}

  - key: dcis_patterns
    label: DCIS patterns
    group: In situ
    several: true
    about: dcis
    signposts: "[dcis] (architectural|growth) pattern; dcis (type|subtype|pattern|architecture); tumor type dcis"
    shared_signposts: type; subtype; pattern; architecture
    exceptions: comedo [type] necrosis; non comedo
    pick: all
    only_if: *dcis_only
    choices:
      - {key: solid, label: Solid, code: 1, shared_phrases: solid}
      - {key: cribriform, label: Cribriform, code: 2, shared_phrases: cribriform; cribiform; cribrate}
      - {key: comedo, label: Comedo, code: 3, shared_phrases: comedo; comedocarcinoma}
      - {key: papillary, label: Papillary, code: 4, shared_phrases: papillary}
      - {key: micropapillary, label: Micropapillary, code: 5, shared_phrases: micropapillary; micro papillary}
      - {key: other, label: Other, code: 6, shared_phrases: clinging; apocrine (type|pattern); flat (type|pattern), answers: flat; apocrine}

  - {key: invasive_margin, like: margin, label: Invasive margin, only_if: {invasive_carcinoma: not absent}}

  - key: invasive_margin_mm
    like: margin_mm
    label: Invasive distance to margin
    maximum: 200
    signposts: distance [from] invasive to [closest] margin; invasive margin (distance|width|clearance)
    only_if: {invasive_carcinoma: not absent, invasive_margin: not positive}

  - key: invasive_margin_closest
    like: margin_closest
    label: Invasive closest margin
    signposts: closest margin to invasive
    only_if: {invasive_carcinoma: not absent}

  - key: dcis_margin
    label: DCIS margin
    group: Margins
    critical: true
    about: dcis
    pick: listed
    only_if: *dcis_only
    topics: margin
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes}
      - {key: negative, label: Negative, code: 0, polarity: no, stages: R0}

  - key: dcis_margin_mm
    label: DCIS distance to margin
    group: Margins
    kind: length
    unit: mm
    signed: true
    maximum: 200
    about: dcis
    signposts: distance [from] dcis to [closest] margin; dcis margin (distance|width|clearance)
    pick: smallest
    only_if: {in_situ_type: dcis, dcis_margin: not positive}

  - key: dcis_margin_closest
    like: margin_closest
    label: DCIS closest margin
    about: dcis
    signposts: closest margin to dcis
    only_if: {in_situ_type: dcis}

  - key: nodes_examined
    help: All regional nodes of this side from this operation, sentinel and intramammary too.
    signposts: "[total] [number of] axillary nodes examined; total [number of] axillary nodes"
    maximum: 99

  - sentinel_nodes_examined
  - {key: nodes_positive, signposts: "[total] [number of] axillary nodes positive", maximum: 99}
  - nodal_metastasis
  - nodes_micro
  - nodes_macro
  - nodes_isolated_cells
  - largest_deposit_mm
  - extranodal_extension
  - extranodal_extension_mm
  - stage_prefix
  - {key: pt, signposts: "primary tumor [pt|stage]; primary invasive", choices: "TX, T0, Tis, T1, T1mi, T1a, T1b, T1c, T2, T3, T4, T4a, T4b, T4c, T4d"}
  - {key: pn, signposts: node pn, choices: "NX, N0, N1, N1mi, N1a, N1b, N1c, N2, N2a, N2b, N3, N3a, N3b, N3c"}
  - pn_suffix
  - {key: pm, signposts: "distant metastasis [pm]", choices: "MX, M0, M1"}
  - {key: er, follows: tumour_size_mm}
  - {key: er_percent, follows: tumour_size_mm}
  - {key: pr, follows: tumour_size_mm}
  - {key: pr_percent, follows: tumour_size_mm}
  - {key: her2, follows: tumour_size_mm}
  - {key: her2_score, follows: tumour_size_mm}

# Read like fields, for derivations alone.
clues:
  - {key: her2_ish, follows: tumour_size_mm}

  - key: benign_finding
    label: Benign diagnosis
    not_in_specimens: node
    choices:
      - key: present
        label: Present
        code: 1
        phrases: >
          benign; fibrocystic; fibroadenoma; radial scar; no atypia; papilloma; hyperplasia; adenosis; (no|negative for) [evidence of] [atypia or] (malignancy|<cancer>|tumor);
          unremarkable breast; no (significant|diagnostic) (pathologic|histopathologic|abnormality)

  - key: unspecified_cancer
    label: Carcinoma not said to be invasive or in situ
    sections: synoptic, diagnosis, microscopic, opening
    not_in_specimens: node
    exceptions: ca (+|2) +; <dcis>; <lcis>; <deposit>; (margin|uninvolved|involved|synoptic|checklist) ... <cancer>; <cancer> (checklist|protocol|template)
    choices:
      - {key: present, label: Present, code: 1, phrases: <cancer>}

  - key: node_sampling
    signposts: axillary (procedure|sampling|surgery); axillary node procedure
    choices:
      - {key: more, answers: intramammary}
      - sentinel

  - key: second_focus
    label: A second focus
    about: invasive, tumour
    not_in_specimens: node
    choices:
      - key: present
        label: Present
        code: 1
        phrases: bifocal; both (tumor|foci)
        shared_phrases: (second|separate|smaller|other) (focus|tumor|lesion); <length> and <length>; <number> o clock and <number> o clock

  - key: margin_distance
    label: A distance beside a margin
    sections: addendum, synoptic, diagnosis, microscopic, opening, comment
    choices:
      - {key: present, label: Present, code: 1, phrases: "<margin> ... <length>; <length> ... (<margin>|<direction>); closest ... <length>; <margin> [in] (mm|cm)"}

margins:
  - edge: margin
    other_lesions: lcis, deposit, benign
    involved: dcis [focally] (at|on) [the|any] [inked|cauterized|surgical|resection|new|final] [<direction>] [and <direction>] [inked|surgical|resection] <margin>
    exceptions: <length> from [the] (nipple|skin|clip)
    targets:
      - {subject: dcis, status: dcis_margin, distance: dcis_margin_mm, direction: dcis_margin_closest}

node_counts:
  - subject: node
    exceptions: (<er>|<pr>|allred) ... <number> / <number>; (<tubules>|<nuclei>|<mitoses>) ... <number> (/|of) <number>
    counts: "{number} [additional|benign|reactive|negative|positive|small|further|(tumor|<cancer>|metastasis) free] [<side>] intramammary [axillary|<sentinel>] <node>"

derivations:
  - {field: invasive_carcinoma, when: {histologic_type: filled}, value: present}
  - field: invasive_carcinoma
    when: {unspecified_cancer: present, in_situ: not present}
    value: present
    only_if_empty: true
    check: The report names a carcinoma without saying that it is invasive.
  - {field: invasive_carcinoma, when: {glandular_score: filled}, value: present, check: Only a Nottingham score shows invasion.}
  - field: invasive_carcinoma
    when: {unspecified_cancer: present, histologic_grade: filled}
    value: present
    only_if_empty: true
    check: The report grades a carcinoma without saying that it is invasive.
  - field: in_situ_type
    when: {dcis_grade: filled, dcis_patterns: filled, in_situ: not absent}
    value: dcis
    only_if_empty: true
    check: DCIS is graded, but not named.
  - {field: in_situ, when: {in_situ_type: filled}, value: present, only_if_empty: true}
  - field: invasive_carcinoma
    when: {unspecified_cancer: present}
    value: absent
    only_if_empty: true
    check: The report also names a carcinoma without saying whether it is invasive.
  - {field: invasive_carcinoma, when: {in_situ: present}, value: absent, only_if_empty: true}
  - {field: invasive_carcinoma, when: {benign_finding: present}, value: absent, only_if_empty: true}
  - field: invasive_carcinoma
    when: {procedure: filled, tumour_size_mm: empty, histologic_grade: empty}
    value: absent
    only_if_empty: true
    check: No carcinoma is named.
  - {field: nottingham_score, sum: "glandular_score, nuclear_score, mitotic_score"}
  - {field: histologic_grade, when: {nottingham_score: 3..5}, value: 1}
  - {field: histologic_grade, when: {nottingham_score: 6..7}, value: 2}
  - {field: histologic_grade, when: {nottingham_score: 8..9}, value: 3}
  - {field: focality, when: {foci_count: 2..}, value: multiple}
  - {field: foci_count, when: {focality: multiple, second_focus: present}, value: 2, only_if_empty: true, check: Two foci are described; there may be more.}
  - {field: focality, when: {foci_count: 1}, value: single, only_if_empty: true}
  - {field: foci_count, when: {focality: single}, value: 1}
  # Without invasion, what is said of "the tumour" and the margins is said of DCIS.
  - {field: dcis_margin, when: &no_invasion {invasive_carcinoma: absent}, same_as: invasive_margin, only_if_empty: true}
  - {field: dcis_margin_mm, when: *no_invasion, same_as: invasive_margin_mm, only_if_empty: true}
  - {field: dcis_margin_closest, when: *no_invasion, same_as: invasive_margin_closest, only_if_empty: true}
  - {field: dcis_grade, when: *no_invasion, same_as: nuclear_score, only_if_empty: true}
  - {field: dcis_extent_mm, when: *no_invasion, same_as: tumour_size_mm, only_if_empty: true, check: The size is not said to be of DCIS.}

checks:
  - {message: The size does not fit the pT category., when: {pt: T1mi}, expect: {tumour_size_mm: "..1, empty"}}
  - {message: The size does not fit the pT category., when: {pt: T1a}, expect: {tumour_size_mm: 1..5.4}}
  - {message: The size does not fit the pT category., when: {pt: T1b}, expect: {tumour_size_mm: 5.01..10.4}}
  - {message: The size does not fit the pT category., when: {pt: T1c}, expect: {tumour_size_mm: 10.01..20.4}}
  - {message: The size does not fit the pT category., when: {pt: T1}, expect: {tumour_size_mm: ..20.4}}
  - {message: The size does not fit the pT category., when: {pt: T2}, expect: {tumour_size_mm: 20.01..50.4}}
  - {message: The size does not fit the pT category., when: {pt: T3}, expect: {tumour_size_mm: 50.01..}}
  - {message: The positive nodes do not fit the pN category., when: {pn: N0}, expect: {nodes_positive: "0, empty"}, marks: "pn, nodes_positive, nodal_metastasis, nodes_micro, nodes_macro"}
  - {message: The positive nodes do not fit the pN category., when: {pn: "N1, N1a, N1mi"}, expect: {nodes_positive: 1..3}, marks: "nodes_positive, nodal_metastasis"}
  - {message: The positive nodes do not fit the pN category., when: {pn: "N2, N2a"}, expect: {nodes_positive: 4..9}, marks: "nodes_positive, nodal_metastasis"}
  - {message: The positive nodes do not fit the pN category., when: {pn: "N3, N3a"}, expect: {nodes_positive: 10..}, marks: "nodes_positive, nodal_metastasis"}
  - {message: The pT category and the invasion do not fit., when: {pt: "Tis, T0"}, expect: {invasive_carcinoma: absent}}
  - message: The pT category and the invasion do not fit.
    when: {pt: "T1, T1mi, T1a, T1b, T1c, T2, T3, T4, T4a, T4b, T4c, T4d"}
    expect: {invasive_carcinoma: present}
  - message: With several tumours, only the largest one's quadrant counts.
    when: {focality: multiple}
    expect: {tumour_quadrant: not several}
    marks: tumour_quadrant
  - {message: "There is DCIS, but its grade was not found.", when: {in_situ_type: dcis, dcis_patterns: filled}, expect: {dcis_grade: filled}, marks: dcis_grade}
  - {message: "The margin is clear, but no distance was found.", when: {invasive_margin: negative, margin_distance: present}, expect: {invasive_margin_mm: filled}, marks: "invasive_margin_mm, invasive_margin_closest"}
  - {message: No diagnosis was found., expect: {invasive_carcinoma: filled}, marks: "invasive_carcinoma, histologic_type, in_situ, nodes_examined, nodes_positive"}
  - {message: "There is an invasive carcinoma, but no type was found.", when: {invasive_carcinoma: present}, expect: {histologic_type: filled}, marks: histologic_type}
  - {message: No margin status was found., when: {invasive_carcinoma: present, procedure: not biopsy}, expect: {invasive_margin: filled}, marks: invasive_margin}
  - {message: No procedure was found., expect: {procedure: filled}}
  - {message: "There is an invasive carcinoma, but no size was found.", when: {invasive_carcinoma: present}, expect: {tumour_size_mm: filled}, marks: tumour_size_mm}
  - {message: "There is an invasive carcinoma, but no grade was found.", when: {invasive_carcinoma: present}, expect: {histologic_grade: filled}, marks: histologic_grade}
  - {message: "There are several foci, but their number was not found.", when: {focality: multiple}, expect: {foci_count: filled}, marks: foci_count}
