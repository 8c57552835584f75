# Breast surgical pathology: one row for each report and side. docs/codebooks.md explains the notation.
format: 1
name: breast-pathology
title: Breast pathology
version: 1
rows: side

recognition:
  needs:
    - breast; mammary; mastectomy; lumpectomy; dcis; nipple; mammae; nottingham
  suggests: >
    pathology report; histopathology; pathologist; accession; final diagnosis; gross description; gross; macroscopic; macroscopy;
    microscopic; microscopy; histologic; histological; synoptic; nottingham; received; cassette; block; formalin; pt (1|2|3); pn (0|1);
    lymphovascular; immunohistochemistry; mitotic; mitosis; tubule; ihc; differentiated; in situ component; grade; specimen type

# In order of precedence.
sections:
  - key: addendum
    label: addendum
    headings: >
      addendum; addenda; amendment; (amended|corrected|revised|supplementary|supplemental|additional|addendum)
      (report|diagnosis|comment|findings|discussion); (follow up|complementary) report; supplementary; final addendum diagnosis
  - key: synoptic
    label: synoptic section
    synoptic: true
    names_sides: true
    headings: >
      [breast|cap] synoptic; [case|[pathologic] [tumor] staging] synopsis; (rcpath|rcpa|iccr|cap) ... (dataset|protocol|report|proforma); structured [pathology] report; [cap] [surgical pathology] cancer case summary;
      [cap] [invasive|non invasive|noninvasive|dcis] [breast] [cancer|carcinoma|tumor] (checklist|template|protocol|proforma|dataset|worksheet);
      (case|tumor|staging|cancer|pathology) summary; [breast] [cancer|tumor] (staging|summary) (table|form|parameters);
      summary of (findings|pathologic findings); minimum dataset
  - key: diagnosis
    label: diagnosis
    names_sides: true
    headings: >
      [final] [pathologic|pathological|histologic|histological|histopathologic|histopathological|anatomic|microscopic
      |pathology|surgical pathology|tissue|anatomopathological|morphologic|morphological] (diagnosis|dx); conclusion; [diagnostic|in] summary;
      diagnosis and (staging|interpretation|comment) [summary]; impression; opinion; assessment
  - key: ancillary
    label: special studies
    within_forms: true
    headings: >
      (special|ancillary|biomarker|receptor|immunohistochemical|prognostic) (studies|tests|testing|results|stains|markers|panel);
      biomarkers; immunohistochemistry; (immunohistochemistry|ihc|immunoperoxidase|biomarker|prognostic marker) (report|results);
      results of immunohistochemical (examination|studies|stains);
      [hormone] receptor (status|analysis|expression analysis)
  - key: microscopic
    label: microscopic description
    by_part: true
    headings: (microscopic|histologic|histological) [description|examination|exam|evaluation|findings|discussion]; microscopy; histology; micro
  - key: opening
    label: opening lines
    opening: true
    weak_beside: diagnosis
    names_sides: true
  - key: comment
    label: comment
    interjection: true
    headings: comment; note; diagnosis comment; discussion; remarks
  - key: specimens
    label: list of specimens
    one_paragraph: true
    within_forms: true
    trust: weak
    headings: >
      (specimen|tissue|material) [received|submitted|removed|source|list|details]; source of specimen; nature of specimen;
      (operation|procedure) performed; operative procedure; operation
  - key: gross
    label: gross description
    by_part: true
    trust: weak
    headings: (gross|macroscopic) [description|examination|exam|findings|pathology|appearance]; macroscopy; macro; specimen description
  - key: history
    label: clinical history
    trust: weak
    historical: true
    one_paragraph: true
    headings: >
      [clinical|patient|relevant|pertinent|brief clinical] (history|hx|information|indication); clinical [data|details|notes|statement];
      clinical (diagnosis|impression|summary) [and history]; (pre|post) (operative|op) diagnosis;
      (preoperative|postoperative|preop|postop) diagnosis; reason for (procedure|surgery)
  - {key: method, label: note on methods, trust: weak, one_paragraph: true, headings: methodology; disclaimer; references}
  - key: aside
    label: frozen section or block key
    trust: none
    one_paragraph: true
    headings: >
      intraoperative (consultation|consult|diagnosis) [diagnosis]; intra operative consultation; frozen section [diagnosis];
      legend; (block|cassette|section|slide) (key|summary|code|legend);
      summary of (sections|cassettes|blocks); oncotype dx [breast cancer assay]

terms:
  invading: invasive; inv; infiltrating; infiltrative; infiltrated; invasivum; microinvasive; micro invasive
  special_type: >
    tubular; mucinous; colloid; medullary; metaplastic; micropapillary; tubulolobular; adenoid cystic; secretory;
    inflammatory; spindle cell; squamous cell; adenosquamous; neuroendocrine
  type_word: >
    <special_type>; ductal; duct; lobular; mammary; breast; papillary; cribriform; apocrine; pleomorphic; classic;
    classical; mixed; solid; (well|moderately|poorly) differentiated; (low|intermediate|high) grade; and; ,
  cancer: carcinoma; adenocarcinoma; cancer; ca
  in_situ: in situ; insitu; intraductal; intraduct; non invasive; noninvasive
  vessel: >
    lymphovascular; lymphvascular; angiolymphatic; lymphatic; lymphangio; vascular; venous; lymph vascular;
    lympho vascular; angio lymphatic; lymphatic vascular; capillary lymphatic; (lymph|blood|small|lymphatic) vessel; vessel
  vessels: <vessel> [[and] [or] <vessel>] [space|channel]
  grading: >
    nottingham; [modified] [scarff] bloom [and] richardson; sbr; msbr; mbr; bre; elston [and] [ellis]; nhg; overall; combined;
    histologic; histological
  tubules: >
    (tubule|tubular|gland|glandular|acinar|acinus) [formation|differentiation|grade]; architecture; architectural
  nuclei: nuclear [grade|pleomorphism|atypia]; nuclei; pleomorphism
  mitoses: mitotic [rate|count|activity|index|grade|figures]; mitosis
  scored: score; score of; grade; points
  er: er; estrogen [receptor]; er alpha
  pr: pr; pgr; progesterone [receptor]
  her2: her 2 [neu]; herceptest; [c] (erbb|erb b|cerbb) 2; human epidermal growth factor receptor 2
  ish: fish; ish; cish; sish; dish; ddish; [fluorescence|fluorescent|dual] in situ hybridization
  ihc: ihc; immunohistochemistry; immunohistochemical; immunostain; immunostaining; immunoperoxidase
  direction: >
    anterior; posterior; superior; inferior; medial; lateral; deep; superficial; dorsal; ventral; cranial; caudal;
    basal; base; anteriorly; posteriorly; superiorly; inferiorly; medially; laterally; dorsally; ventrally; cranially;
    caudally; basally
  between: (border|junction|union|transition|boundary) of the [two]; both; straddles the; between the
  upper_quadrants: <between> upper quadrants; all four quadrants
  lower_quadrants: <between> lower quadrants; all four quadrants
  outer_quadrants: <between> outer quadrants
  inner_quadrants: <between> inner quadrants
  sentinel: sentinel; sln; slnb; snb
  # Pathologists in Central Europe give diagnoses in Latin, with counts in Roman numerals after "No".
  latin_node: lymphonodus; lymphonodi; lymphonodo; lymphonodum; lymphonodis; lymphonodorum; lymphonodulitis
  latin_reactive: reactivus; reactiva; reactivum; reactivi; reactivae
  side: left; right
  pattern: solid; cribriform; comedo; papillary; micropapillary; flat; clinging; apocrine

language:
  label_fillers: left; right; maximum; maximal; greatest
  past_next: clinical (stage|staging|tnm)

subjects:
  invasive: >
    <invading> [<type_word>] [<type_word>] [<type_word>] [<type_word>] (<cancer>|tumor|component|disease|focus|foci|lesion|neoplasm);
    <invading>; idc; ilc; microinvasion; <special_type> <cancer>; <cancer> [<type_word>|ductale|lobulare] <invading>;
    <invading> and <in_situ> <type_word> <cancer>; <in_situ> and <invading> <type_word> <cancer>
  dcis: >
    dcis; [ductal|duct|<pattern>] <cancer> [ductale] in situ [dcis]; <in_situ> [ductal|duct|<pattern>] (<cancer>|component|disease|tumor|spread);
    <in_situ>; eic; ductal intraepithelial neoplasia; (encapsulated|intracystic) papillary <cancer>
  lcis: lcis; lobular <cancer> in situ; in situ lobular (<cancer>|neoplasia); lobular [in situ] neoplasia; <cancer> lobulare in situ
  tumour: tumor; <cancer>; neoplasm; malignancy; mass; lesion; nodule; focus; foci; (ductal|duct|lobular|mammary|breast) <cancer>
  margin: >
    margin; [inked|resection|tissue|specimen] edge; ink; inked surface; (line|plane) of (resection|excision);
    resection (line|border|surface); (surgical|<direction>) border; border of resection; clearance; the base; (upper|lower|outer|inner) boundary;
    (smallest|minimal|minimum|safety) [safety] distance; (resection|excision|surgical|<direction>|healthy) limit; (deep|resection) plane;
    (excision|resection) status; (completeness|adequacy) of (excision|resection); limit of (excision|resection|exeresis)
  node: lymph node; lymphnode; node; nodal; ln; sln; lymph gland; <latin_node>
  deposit: >
    metastasis; (metastatic|micrometastatic|macrometastatic) [<type_word>] [<cancer>|tumor|deposit|focus|disease];
    micrometastasis; macrometastasis; (micro|macro) metastasis; [tumor] deposit
  above_size_class: >
    (too (large|big|extensive)|(larger|bigger|greater|more) than|exceeds|exceeding|exceeded|beyond|above)
    [to (be [called|considered|classified|regarded]|qualify|count) [as]|[the] [upper|lower] [size] (limit|threshold|cutoff|range|criteria|definition|size)]
    [for|of] [a] (micrometastasis|macrometastasis|micrometastatic|macrometastatic)
  below_size_class: >
    (too (small|few|scant|tiny)|(smaller|less|fewer) than|below|under|insufficient)
    [to (be [called|considered|classified|regarded]|qualify|count) [as]|[the] [upper|lower] [size] (limit|threshold|cutoff|range|criteria|definition|size)]
    [for|of] [a] (micrometastasis|macrometastasis|micrometastatic|macrometastatic)
  isolated_cells: isolated tumor cell; itc; individual tumor cell
  extension: >
    (extranodal|extracapsular|extra nodal|extra capsular|perinodal) [tumor] (extension|spread|invasion|involvement|growth); ene; ece
  benign: fibroadenoma; papilloma; hyperplasia; adh; alh; nevus; keratosis; radial scar; phyllodes tumor
  other: >
    skin; nipple; specimen; cavity; scar; tumor bed; cyst; biopsy site; muscle;
    fat necrosis; dermis; epidermis; ellipse; field diameter; (visual|field) area; hpf; high power field; aggregate; paget;
    (pushing|infiltrative|circumscribed|irregular|stellate) margin; fibrosis; adenosis; clip; whole tumor; tissue; fascia; chest wall; seroma; hematoma; mastectomy; lumpectomy
vague_subjects: tumour

specimens:
  kinds:
    margin: "(additional|new|final|further|extra|revised|extended|<direction>) [<direction>] (margin|shave); cavity (margin|shave); shave margin; margin , (re excision|<direction>)"
    breast: mastectomy; lumpectomy; segmentectomy; quadrantectomy; wide [local] excision; wle; mrm; breast (with|and) [<side>] (axilla|axillary)
    node: <node>; <sentinel>; axilla; axillary
    tissue: breast; margin; nipple; skin; chest wall; mamma; areola; subareolar; retroareolar
  procedures: >
    excision; biopsy; dissection; resection; mastectomy; lumpectomy; reexcision; clearance; sampling; removal;
    mammoplasty; reconstruction; lymphadenectomy; contents; wle; additional; new; final; no <number>; #
  findings: >
    <cancer>; <invasive>; <dcis>; <lcis>; <deposit>; negative; positive; benign; free; no tumor; not; is; are; was; were;
    identified; present; seen; unremarkable; shows; involved; uninvolved; <length>; examined; number (of|with); status;
    <number> (/|of|out of) <number> <node>; 0 / <number>

same_in_labels:
  invasive: infiltrating; inv; invasion component; (invasive|infiltrating|inv) (carcinoma|tumor|component|cancer|disease|focus|foci)
  dcis: ductal carcinoma in situ; intraductal (carcinoma|component); in situ (carcinoma|component|disease); carcinoma in situ; in situ
  lcis: lobular carcinoma in situ
  tumor: carcinoma; cancer; neoplasm; lesion
  node: "[regional] lymph node; ln; regional node; nodal"
  number: "no; #; count"
  grade: gr
  size: (greatest|largest|maximum|maximal|max) (dimension|diameter|size|extent); diameter; dimension
  closest: nearest; minimum
  margin: (surgical|surg|resection|excision) margin; margin of (resection|excision)
  specimen: spec
  metastasis: met; mets
  histologic: histological; hist; histopathologic; histopathological; histology
  pathologic: pathological; path; pathology
  examined: submitted; sampled; removed; retrieved; identified; present; evaluated; excised; found; harvested
  positive: involved; containing (tumor|metastasis); with (tumor|carcinoma|metastasis|metastatic carcinoma)
  nottingham: "[modified] [scarff] bloom [and] richardson; sbr; msbr; elston [and] ellis; elston"
  lymphovascular: >
    lymph vascular; lympho vascular; lymphvascular; angiolymphatic; lymphatic; vascular; venous; lymphovascular space;
    (lymphatic|lymph|blood|small|large) vessel; capillary; (lymphatic|vascular) space
  sentinel: sln
  extranodal: extracapsular; extra nodal; extra capsular
  extension: spread
  micrometastasis: micro metastasis; micromet; micrometastatic
  macrometastasis: macro metastasis; macromet; macrometastatic
  er: estrogen [receptor|rec]
  pr: progesterone [receptor|rec]; pgr
  her2: her 2 [neu]; herceptest; [c] erbb 2
  ish: fish; cish; sish; dish; [fluorescence] in situ hybridization
  ihc: immunohistochemistry; immunostain

# Labels that no field reads. Naming them keeps near and partial matches away from them.
other_labels: >
  dermal lymphovascular invasion; dermal lymphovascular; perineural invasion; specimen size; specimen weight; specimen integrity;
  (skin|nipple|muscle|chest wall) [invasion|involvement|margin]; whole tumor size; [tumor] aggregate size; tumor bed [size];
  size of (additional|other|second|individual|smaller) (focus|foci|tumor); additional size; number of blocks [examined];
  number of blocks with dcis; number of nodes negative; response in nodes;
  size of largest node; node size; method of node examination;
  dcis (quantity|location|percentage); (percent|percentage) of tumor occupied by dcis; extensive dcis; calcification;
  microcalcification; clinical stage; date of (birth|report|receipt); (report|received|birth) date; tumor necrosis;
  residual cancer burden; ki 67; nottingham prognostic index; treatment effect in nodes; lcis (type|size|extent|grade);
  [dcis|invasive] margin; [distance [from]] closest margin; distance from margin; field diameter; number of mitosis; recurrence score; (er|pr) allred score; tumor extension; tumor extent

# In turn: a coder's notes, an assay's validation, and the definitions of scores.
boilerplate: >
  icd (o|0); c (50.0|50.1|50.2|50.3|50.4|50.5|50.6|50.8|50.9); site ... breast [,] nos;
  carcinoma [,] <invading> (duct|ductal|lobular) ... (nos|<numeral> / <numeral>); carcinoma , <type_word> , <invading> ... <numeral> / <numeral>;
  manufacturer; validated; concordance; fda; has not been (cleared|approved); performance characteristics; cell lines; control tissue;
  (of|in) [the] <number> cases; (these|those|such) cases; false negative;
  criteria for [a] [<er>|<pr>|<her2>] (positivity|positive|negative|scoring|interpretation|amplification|overexpression);
  (is|are) (defined|considered|scored|reported|regarded) ... (when|if); (is|are) defined as; (is|are) calculated by; reference range;
  scoring (criteria|system) (is|are|for); ratio [of] (above|below|over|under|greater than|less than) <number> (is|are|indicates|indicate);
  negative (<|≤) <number> [%] [,] [low] positive (>|≥|<number>); positive (>|≥) <number> [%] [,] negative (<|≤)

result_labels: "[final] (result|interpretation|status|score); [staining] intensity; (percent|percentage|proportion)"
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

  - key: surgery_date
    label: Date of surgery
    whole_patient: true
    group: Specimen
    kind: date
    topics: date of (surgery|operation|procedure)
    signposts: >
      date of (surgery|procedure|operation|collection|excision); date [specimen] (collected|obtained|taken);
      [specimen|material] (collected|obtained|taken); specimen date
    sections: opening, specimens, history, diagnosis, synoptic, gross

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
      <tubules> [<scored>] [of|is] {number}; <tubules> ... {number} points; <tubules> (is|are) ... score {number}; differentiation {number} , (<nuclei>|anisokaryosis); {number} [points] for <tubules>; {number} + <number> + <number>; grade <numeral> {number} , <number> , <number>;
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
      (nuclei|pleomorphism|anisokaryosis|nuclear (pleomorphism|polymorphism|score)) [<scored>] [of|is] {number}; {number} [points] for <nuclei>; pleomorphism ... {number} points; <nuclei> (is|are) ... score {number};
      <number> + {number} + <number>; grade <numeral> <number> , {number} , <number>; <tubules> [<scored>] <number> ... <nuclei> [<scored>] {number};
      (<grading>|grade) ... t <numeral> [,|+] (p|n) {numeral} [,|+] m <numeral>
    shared_phrases: <nuclei> [<scored>] [of|is] {numeral}; nuclear grade , {numeral}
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
      <mitoses> [<scored>] [of|is] {number}; <mitoses> ... {number} points; <mitoses> ... (score|hpf|field) {number}; {number} [points] for <mitoses>; <number> + <number> + {number}; grade <numeral> <number> , <number> , {number};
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
    label: Histologic grade
    group: Invasive tumour
    help: Stated, or worked out from the Nottingham score.
    about: invasive, tumour
    follows: tumour_size_mm
    signposts: >
      (overall|histologic|nottingham|tumor|invasive|combined|composite|final) grade; (overall|nottingham|combined|invasive) histologic grade;
      nottingham combined histologic grade; overall nottingham grade; [histologic] differentiation; nottingham grading
    shared_signposts: grade
    answers: (grade|g) {numeral}
    phrases: "<grading> [combined] [histologic] grade [is|of] {numeral}; nhg {numeral}; sbr {numeral}"
    shared_phrases: grade {numeral}; g {numeral}
    exceptions: >
      (nuclear|cytologic|cytonuclear|mitotic|tubule|tubular|architectural) grade [of] <numeral>; (low|intermediate|high) nuclear grade;
      nuclear grade [,] (low|intermediate|high); score [of] <number> [(or|,|to|-) <number>] [(or|,) <number>]; <number> (/|of|out of) 9;
      (<tubules>|<nuclei>|<mitoses>|total) [<scored>] <number>; (block|cassette|slide|in) g <numeral>; <number> g
    not_in_specimens: node
    only_if: *invasive_only
    choices:
      - {key: 1, label: Grade 1, code: 1, answers: i; low; well, phrases: well differentiated, shared_phrases: "low [histologic] grade"}
      - key: 2
        label: Grade 2
        code: 2
        answers: ii; intermediate; moderate; moderately
        phrases: moderately [well] differentiated
        shared_phrases: intermediate [histologic] grade
      - {key: 3, label: Grade 3, code: 3, answers: iii; high; poor; poorly, phrases: poorly differentiated, shared_phrases: "high [histologic] grade"}

  - key: tumour_size_mm
    label: Tumour size
    group: Invasive tumour
    help: Greatest dimension of the largest invasive tumour.
    kind: length
    unit: mm
    signed: true
    maximum: 400
    about: invasive, tumour
    signposts: >
      [largest|microscopic|pathologic] (tumor|invasive) size; size of largest (focus|tumor focus); invasive extent; tumor size invasive
    shared_signposts: size
    shared_phrases: "{length}"
    exceptions: &distances >
      including ... <dcis> ... <length>; <length> but ... <length>; but not more than <length>; <stage> (:|-) ... ... <length>;
      <length> [away|<direction>] from; within <length>; <length> (apart|away|deep|beneath|below|above); separated by <length>;
      <length> (to|of) ... <margin>; <margin> [at|by|is|of|over] <length>; <length> <direction>; <direction> <length>;
      distance ... <length>; <length> (thick|in thickness); depth of <length>; (per|/) <length>; <length> [free|clear] <margin>; (clear|free) ... by <length>; <margin> of ... <length>; (sum|aggregate) ... <length>
    pick: largest
    not_in_specimens: node
    only_if: *invasive_only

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
    label: Lymphovascular invasion
    group: Invasive tumour
    help: Suspicious, possible and probable are indeterminate.
    signposts: "[peritumoral] lymphovascular (invasion|involvement|permeation); [local] lymphovascular; lvi; lvsi"
    pick: listed
    exceptions: dermal <vessels> (invasion|involvement|permeation|emboli); (invasion|involvement) of dermal <vessels>
    topics: lymphovascular; angiolymphatic; lvi; lymphatic; emboli
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        stages: L1
        answers: focal; extensive
        phrases: >
          <vessels> [tumor] (invasion|involvement|permeation|emboli|embolus|infiltration|spread); lvi; lvsi; angioinvasion;
          (invasion|permeation|involvement) (of|into) <vessels>; tumor (emboli|thrombi); lymphangiosis; (intralymphatic|intravascular|endolymphatic) (tumor|<cancer>);
          <vessels> (or|and) (perineural|neural) invasion; (tumor|<cancer>) ... (in|within|involving|involves) ... (<vessel> (space|channel)|lymphatic)
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no, stages: L0}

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
    exceptions: *distances
    pick: largest
    only_if: *dcis_only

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

  - key: invasive_margin
    label: Invasive margin
    group: Margins
    help: Final status, counting separately submitted margins. Close is negative.
    critical: true
    about: invasive
    pick: listed
    only_if: *invasive_only
    topics: margin
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes, stages: "R1, R2"}
      - {key: negative, label: Negative, code: 0, polarity: no, stages: R0}

  - key: invasive_margin_mm
    label: Invasive distance to margin
    group: Margins
    kind: length
    unit: mm
    signed: true
    maximum: 200
    about: invasive
    signposts: distance [from] invasive to [closest] margin; invasive margin (distance|width|clearance)
    pick: smallest
    only_if: {invasive_carcinoma: not absent, invasive_margin: not positive}

  - key: invasive_margin_closest
    label: Invasive closest margin
    group: Margins
    help: The closest or involved margin.
    several: true
    about: invasive
    signposts: closest margin to invasive
    pick: smallest
    only_if: *invasive_only
    choices: &directions
      - {key: anterior, label: Anterior, code: 1, answers: anterior; anteriorly; superficial; ventral; ventrally; anterosuperior; anteroinferior; anteromedial; anterolateral; ventrocranial; ventrocaudal}
      - {key: posterior, label: Posterior, code: 2, answers: posterior; posteriorly; deep; dorsal; dorsally; basal; basally; base; posterosuperior; posteroinferior; posteromedial; posterolateral; dorsocranial; dorsocaudal}
      - {key: superior, label: Superior, code: 3, answers: superior; superiorly; cranial; cranially; cephalad; anterosuperior; posterosuperior; superomedial; superolateral; dorsocranial; ventrocranial}
      - {key: inferior, label: Inferior, code: 4, answers: inferior; inferiorly; caudal; caudally; anteroinferior; posteroinferior; inferomedial; inferolateral; dorsocaudal; ventrocaudal}
      - {key: medial, label: Medial, code: 5, answers: medial; medially; anteromedial; posteromedial; superomedial; inferomedial}
      - {key: lateral, label: Lateral, code: 6, answers: lateral; laterally; anterolateral; posterolateral; superolateral; inferolateral}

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
    label: DCIS closest margin
    group: Margins
    several: true
    about: dcis
    signposts: closest margin to dcis
    pick: smallest
    only_if: *dcis_only
    choices: *directions

  - key: nodes_examined
    label: Nodes examined
    group: Lymph nodes
    help: All regional nodes of this side from this operation, sentinel and intramammary too.
    kind: number
    maximum: 99
    about: node
    signposts: "[total] [number of] [axillary] nodes examined; total [number of] [axillary] nodes; number of nodes"
    shared_signposts: "[total] [number] examined; total [number]"
    answers: <number> (/|of|out of) {number}
    topics: <node>
    weak_sections: comment, addendum

  - key: sentinel_nodes_examined
    label: Sentinel nodes examined
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    topics: <sentinel>
    weak_sections: microscopic, comment, addendum
    signposts: "[total] [number of] sentinel [nodes] examined; (total|number of|total number of) sentinel nodes"
    answers: <number> (/|of|out of) {number}

  - key: nodes_positive
    label: Nodes positive
    group: Lymph nodes
    help: Micro- plus macrometastases. Isolated tumour cells do not count.
    kind: number
    maximum: 99
    critical: true
    about: node
    signposts: >
      [total] [number of] [axillary] nodes positive; number [of nodes] with (macro|macrometastasis) (or|and) (micro|micrometastasis);
      number [of nodes] with micro (or|and) macrometastasis
    shared_signposts: "[total] [number] positive"
    answers: "{number} (/|of|out of) <number>"
    topics: <node>
    only_if: &with_nodes {nodes_examined: not 0}

  - key: nodal_metastasis
    label: Nodal metastasis
    group: Lymph nodes
    help: Worked out from the number of positive nodes where that is known.
    about: node
    signposts: node [metastasis|involvement]
    only_if: *with_nodes
    choices:
      - {key: present, label: Present, code: 1, polarity: yes, answers: "positive; involved; tumor present; <deposit>"}
      - {key: absent, label: Absent, code: 0, polarity: no, answers: negative; uninvolved; benign; free}

  - key: nodes_micro
    label: Nodes with micrometastases
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    signposts: "[number of] nodes with micrometastasis; number [with] micrometastasis"
    shared_signposts: micrometastasis
    only_if: *with_nodes

  - key: nodes_macro
    label: Nodes with macrometastases
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    signposts: "[number of] nodes with macrometastasis; number [with] macrometastasis"
    shared_signposts: macrometastasis
    only_if: *with_nodes

  - key: nodes_isolated_cells
    label: Nodes with isolated tumour cells
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    signposts: "[number of] nodes with (isolated tumor cells|itc) [only]; number with (isolated tumor cells|itc)"
    shared_signposts: isolated tumor cells; itc
    only_if: *with_nodes

  - key: largest_deposit_mm
    label: Largest deposit
    group: Lymph nodes
    help: Of the deposit, not of the node.
    kind: length
    unit: mm
    signed: true
    maximum: 200
    about: deposit
    signposts: >
      [size of] largest [node] (deposit|metastasis|metastatic deposit|metastatic focus|tumor deposit|macrometastasis);
      size of [node] (deposit|metastasis|metastatic deposit|metastatic focus); [size of] largest focus in node
    shared_phrases: "{length}"
    exceptions: <stage> (:|-) ... ... <length>; <length> (beyond|from|outside|into); <deposit> (>|<|≤|greater than|less than) <length> [(to|and) [<|≤] <length>]
    pick: largest
    only_if: {nodes_examined: not 0, nodal_metastasis: not absent}

  - key: extranodal_extension
    label: Extranodal extension
    group: Lymph nodes
    about: extension
    signposts: "[node metastasis with] extranodal (extension|invasion|involvement); ene; ece"
    pick: listed
    topics: extranodal; extracapsular; perinodal; <node> capsule
    only_if: *with_nodes
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        answers: focal; extensive
        phrases: >
          <extension>; (extranodal|extracapsular) (tumor|<cancer>); (extension|extends|extending|spread|invasion|infiltration|invades) (into|beyond|through|outside) [the] [<node>] (capsule|perinodal); (extend|extends|extending) (beyond|outside) the <node>; (breach|breaches|penetrate|penetrates) the [<node>] capsule;
          (capsular|capsule) (perforation|penetration|breach|breakthrough|rupture); (infiltration|infiltratio) ... (perinodal|perinodalis)
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no, phrases: "confined (to|within|by) the [<node>] capsule; capsule [is] intact"}

  - key: extranodal_extension_mm
    label: Extent of extranodal extension
    group: Lymph nodes
    kind: length
    unit: mm
    signed: true
    maximum: 100
    about: extension
    signposts: (size|extent) of extranodal extension
    shared_signposts: extent
    shared_phrases: "{length}"
    pick: largest
    only_if: {extranodal_extension: present}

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
    signposts: "[pathologic] (pt|t|ypt) [stage|category|classification]; primary tumor [pt|stage]; primary invasive"
    topics: pt
    choices:
      - {key: TX, label: TX, code: 99, stages: TX, answers: x}
      - {key: T0, label: T0, code: 0, stages: T0, answers: 0}
      - {key: Tis, label: Tis, code: 1, stages: Tis}
      - {key: T1, label: T1, code: 10, stages: T1, answers: 1}
      - {key: T1mi, label: T1mi, code: 11, stages: T1mi, answers: 1 mi}
      - {key: T1a, label: T1a, code: 12, stages: T1a, answers: 1a}
      - {key: T1b, label: T1b, code: 13, stages: T1b, answers: 1b}
      - {key: T1c, label: T1c, code: 14, stages: T1c, answers: 1c}
      - {key: T2, label: T2, code: 20, stages: T2, answers: 2}
      - {key: T3, label: T3, code: 30, stages: T3, answers: 3}
      - {key: T4, label: T4, code: 40, stages: T4, answers: 4}
      - {key: T4a, label: T4a, code: 41, stages: T4a, answers: 4a}
      - {key: T4b, label: T4b, code: 42, stages: T4b, answers: 4b}
      - {key: T4c, label: T4c, code: 43, stages: T4c, answers: 4c}
      - {key: T4d, label: T4d, code: 44, stages: T4d, answers: 4d}

  - key: pn
    label: pN
    group: Stage
    help: As stated, without prefix or suffix. Never worked out.
    signposts: "[pathologic] (pn|n|ypn) [stage|category|classification]; node pn"
    topics: pn
    choices:
      - {key: NX, label: NX, code: 99, stages: NX, answers: x}
      - {key: N0, label: N0, code: 0, stages: N0, answers: 0}
      - {key: N1, label: N1, code: 10, stages: N1, answers: 1}
      - {key: N1mi, label: N1mi, code: 11, stages: N1mi, answers: 1 mi}
      - {key: N1a, label: N1a, code: 12, stages: N1a, answers: 1a}
      - {key: N1b, label: N1b, code: 13, stages: N1b, answers: 1b}
      - {key: N1c, label: N1c, code: 14, stages: N1c, answers: 1c}
      - {key: N2, label: N2, code: 20, stages: N2, answers: 2}
      - {key: N2a, label: N2a, code: 21, stages: N2a, answers: 2a}
      - {key: N2b, label: N2b, code: 22, stages: N2b, answers: 2b}
      - {key: N3, label: N3, code: 30, stages: N3, answers: 3}
      - {key: N3a, label: N3a, code: 31, stages: N3a, answers: 3a}
      - {key: N3b, label: N3b, code: 32, stages: N3b, answers: 3b}
      - {key: N3c, label: N3c, code: 33, stages: N3c, answers: 3c}

  - key: pn_suffix
    label: pN suffix
    group: Stage
    several: true
    signposts: (n|pn|node) (suffix|modifier)
    pick: all
    choices:
      - {key: sn, label: sn (sentinel nodes only), code: 1, stages: sn, answers: sentinel}
      - {key: f, label: f (needle sample), code: 2, stages: f}
      - {key: i+, label: i+ (isolated tumour cells), code: 3, stages: i+}
      - {key: i-, label: i- (negative on staining), code: 4, stages: i-}
      - {key: mol+, label: mol+ (molecular finding), code: 5, stages: mol+}

  - key: pm
    label: pM
    group: Stage
    help: As stated. Not applicable is empty.
    signposts: "[pathologic] (pm|m) [stage|category|classification]; distant metastasis [pm]"
    choices:
      - {key: MX, label: MX, code: 99, stages: MX, answers: x}
      - {key: M0, label: M0, code: 0, stages: M0, answers: 0}
      - {key: M1, label: M1, code: 1, stages: M1, answers: 1}

  - key: er
    label: ER
    group: Receptors
    help: The report's reading. With only a percentage, 1% or more is positive.
    critical: true
    marker: er
    topics: <er>
    signposts: er [ihc]
    counts_history: true
    exceptions: &controls "[internal|external] [positive|negative] control ... [positive|present|absent]; (positive|negative) control; <percent> (immunoreactive|reactive|immunopositive)"
    choices: &receptor_status
      - {key: positive, label: Positive, code: 1, polarity: yes, answers: "positive; pos; +; + ve; positivity; expressed; reactive; immunoreactive; immunopositive; (3|4|5|6|7|8) / 8; allred [score] (3|4|5|6|7|8)"}
      - {key: negative, label: Negative, code: 0, polarity: no, answers: "negative; neg; - ve; no [nuclear] (staining|expression); nonreactive; immunonegative; not (found|detected|expressed); (0|2) / 8; allred [score] (0|2)", phrases: triple negative}

  - key: er_percent
    label: ER percentage
    group: Receptors
    kind: number
    unit: "%"
    signed: true
    maximum: 100
    marker: er
    signposts: er (percent|percentage)
    answers: "{percent}"
    exceptions: &thresholds (≥|> =|at least) <percent> of [the] [tumor] cells (are positive|with nuclear); (cutoff|threshold|cut off) ... <percent>
    counts_history: true

  - key: pr
    label: PR
    group: Receptors
    help: The report's reading. With only a percentage, 1% or more is positive.
    critical: true
    marker: pr
    topics: progesterone; pgr
    signposts: pr [ihc]
    counts_history: true
    exceptions: *controls
    choices: *receptor_status

  - key: pr_percent
    label: PR percentage
    group: Receptors
    kind: number
    unit: "%"
    signed: true
    maximum: 100
    marker: pr
    signposts: pr (percent|percentage)
    answers: "{percent}"
    exceptions: *thresholds
    counts_history: true

  - key: her2
    label: HER2
    group: Receptors
    help: In situ hybridisation outranks staining. By staining alone, 0 and 1+ are negative, 2+ equivocal, 3+ positive.
    critical: true
    marker: her2
    topics: <her2>
    signposts: her2 [ihc|overall|final]
    counts_history: true
    exceptions: *controls
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes, answers: positive; pos; overexpressed; amplified}
      - {key: equivocal, label: Equivocal, code: 2, polarity: unsure, answers: equivocal; borderline; indeterminate}
      - {key: negative, label: Negative, code: 0, polarity: no, answers: "negative; neg; (not|non) (amplified|overexpressed); nonamplified; (no|absence of) overexpression", phrases: triple negative}

  - key: her2_score
    label: HER2 score
    group: Receptors
    marker: her2
    signposts: her2 [ihc] score
    counts_history: true
    exceptions: (ratio|copy|copies|signals|cep|chromosome) ... <number>
    choices:
      - {key: 0, label: "0", code: 0, answers: score 0; zero}
      - {key: 1+, label: 1+, code: 1, answers: "score [of|is] 1; + 1"}
      - {key: 2+, label: 2+, code: 2, answers: "score [of|is] 2; + 2"}
      - {key: 3+, label: 3+, code: 3, answers: "score [of|is] 3; + 3"}

# Read like fields, for derivations alone.
clues:
  - key: her2_ish
    label: HER2 by in situ hybridisation
    signposts: her2 (ish|gene|amplification|gene amplification); ish
    counts_history: true
    choices:
      - key: positive
        label: Amplified
        code: 1
        polarity: yes
        answers: positive; amplified
        phrases: >
          amplified; positive (by|on) <ish>; <ish> [is|was] positive; positive for ... amplification;
          amplification [of [the] <her2> [gene|oncogene]] [is|was] (detected|identified|present|found|seen); (shows|showed|demonstrates|reveals|there is) ... amplification
      - {key: equivocal, label: Equivocal, code: 2, polarity: unsure, answers: equivocal; borderline, phrases: equivocal (by|on) <ish>}
      - key: negative
        label: Not amplified
        code: 0
        polarity: no
        answers: negative
        phrases: >
          negative (by|on) <ish>; <ish> [is|was] negative; nonamplified; unamplified; (no|negative for|without) [evidence of] [<her2>] [gene] amplification;
          amplification [of [the] <her2> [gene|oncogene]] [is|was] not (detected|identified|present|found|seen)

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

  - {key: sentinel_positive, label: Sentinel nodes positive, kind: number, signposts: "[number of] sentinel nodes positive"}
  - key: other_nodes
    label: Other nodes examined
    kind: number
    signposts: "[total|number of] (non sentinel|nonsentinel|other) nodes examined; (total|number of) (non sentinel|other) nodes"
  - {key: other_positive, label: Other nodes positive, kind: number, signposts: "[number of] (non sentinel|nonsentinel|other) nodes positive"}

  - key: node_sampling
    label: Nodes sampled
    signposts: (axillary|node) (procedure|sampling|surgery); axillary node procedure
    pick: listed
    choices:
      - {key: more, label: More than sentinel, code: 2, answers: dissection; clearance; non sentinel; nonsentinel; sample; intramammary; axillary <node>}
      - {key: sentinel, label: Sentinel only, code: 1, answers: <sentinel>, phrases: "<number> all <sentinel>; <sentinel> [<node>] only"}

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

  - key: deposit_kinds
    label: Kinds of nodal deposit
    several: true
    pick: all
    exceptions: (number|nodes) ... with (micrometastasis|macrometastasis); <above_size_class>; <below_size_class>
    choices:
      - {key: micro, label: Micrometastases, code: 1, phrases: micrometastasis; micrometastatic; micro metastasis}
      - {key: macro, label: Macrometastases, code: 2, phrases: macrometastasis; macrometastatic; macro metastasis}

  - key: deposit_compared
    label: A deposit compared with a size class
    choices:
      - {key: smaller, label: Smaller, code: 1, phrases: <below_size_class>}
      - {key: larger, label: Larger, code: 2, phrases: <above_size_class>}

clearances:
  - edge: margin
    any_lesion: tumour
    other_lesions: lcis, deposit, benign
    specimen: margin
    targets:
      - {subject: invasive, status: invasive_margin, distance: invasive_margin_mm, direction: invasive_margin_closest}
      - {subject: dcis, status: dcis_margin, distance: dcis_margin_mm, direction: dcis_margin_closest}
    involved: >
      positive; involved; involves; involving; involvement; affected; transected; reaches; reaching; touches; abuts; abutting; compromised;
      (present|seen|identified|is|tumor|<cancer>|dcis) [focally] (at|on) [the|any] [inked|cauterized|surgical|resection|new|final] [<direction>] [and <direction>] [inked|surgical|resection] <margin>;
      (extends|extending|extend|extension) [focally] (to|into) [the] [inked|cauterized|surgical|resection|new|final] (<direction>|<margin>);
      at [the] ink; incompletely excised; not (clear|free)
    clear: >
      negative; free; clear; uninvolved; close; clean; healthy; unremarkable; benign; (completely|fully) excised; excision [is|appears] complete;
      no [evidence of] (tumor|<cancer>|malignancy|residual)
    nearest: distance; width; closest; nearest; close; approaches; minimum; which; (other|remaining) <margin> ... <length>
    distances: >
      {length} [away|<direction>] from; {length} away; (free|negative) ... {length}; within {length}; {length} [away] (to|of) ... <margin>; <margin> ... {length}; {length} ... <margin>;
      is {length} and ... ... from; {length} [to] <direction>; <direction> ... {length}; (distance|clearance|clear) ... {length}
    exceptions: >
      (over|along|for) [a] [(distance|length|span|front|area) of] <length> (front|span|length); (involves|involved|positive|transected) ... (over|along|for|spanning) ... <length>;
      <length> (front|span|in length|in greatest); extent <length>; <length> from <direction> to;
      <length> from [the] (nipple|skin|clip|biopsy|other|main|second|first)

tallies:
  - thing: node
    specimen: node
    examined: nodes_examined
    positive: nodes_positive
    subsets:
      sentinel_nodes_examined: <sentinel>
    kinds_of_positive:
      nodes_micro: micrometastasis; micrometastatic; micro metastasis
      nodes_macro: macrometastasis; macrometastatic; macro metastasis
    ratios: "{number} [+|<sentinel>|axillary|metastatic|positive] [<node>] (/|of|out of) [the|a total of] {number} [level <numeral> [axillary] <node>]; no {numeral} / {numeral}"
    counts: >
      {number} [additional|benign|reactive|negative|positive|small|further|(tumor|<cancer>|metastasis) free] [<side>] [high|highest|low|axillary|regional|dissected|intramammary|<sentinel>|non sentinel|nonsentinel] [axillary|<sentinel>] <node>;
      {number} level <numeral>; (highest|high|low|mid|axillary) {number} and; <node> [negative] x {number}; <node> n {number}; {number} examined; <sentinel> <node> : {number}; <node> {number} positive; <node> {number} , (negative|positive|no|free|benign); (multiple|all) {number}; <latin_node> [<latin_reactive>] no {numeral}
    positives: >
      {number} [of (which|these|them)] [<node>] [is|are] (positive|involved|(contain|containing|contained|with|show|showing|showed|demonstrated|revealed|harbor) (<deposit>|<cancer>));
      positive [in] {number}
    wholes: >
      {number} [axillary|<sentinel>] [<node>] [are|were] (examined|recovered|retrieved|removed|sampled|harvested);
      (of|among) a total of {number}; (among|out of) {number}
    none: no [regional|axillary] <node> [are|were] (submitted|found|identified|present|received|sampled|examined); <node> (not|none) (submitted|sampled|received|examined)
    involved: <deposit>; not free; <number> + / <number>; positive; involved; involving; (contains|containing|with|shows|show) (tumor|<cancer>)
    clear: negative; benign; reactive; <latin_reactive>; free; uninvolved; no (tumor|<cancer>|malignancy|evidence); histiocytosis; no [significant|diagnostic] (pathologic|pathological|histopathologic|histologic|abnormality); <isolated_cells>; unremarkable
    totals: total; overall; see (part|specimen); in all; combined; summary; <stage> <number> /; corrected; count
    exceptions: >
      (#|no|nos|number|level|levels|part|block|slide|specimen|grade) <number> [(,|and|-|&) <number>] [[,] and <number>]; non <sentinel>; nonsentinel;
      <number> (/|of|out of) <number> (blocks|slides|sections|hpf|levels); <number> (to|-) <number> [axillary] <node>; <number> / <number> / <number>; (ae|ck|cytokeratin) <numeral> / <numeral>;
      (<er>|<pr>|allred) ... <number> / <number>; (other|remaining|in the|any of the) <number> [<side>] [axillary] [<sentinel>] <node>; (grade|score|<tubules>|<nuclei>|<mitoses>) ... <number> (/|of) <number>;
      <above_size_class>; <below_size_class>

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
  - {field: sentinel_nodes_examined, when: {node_sampling: sentinel}, same_as: nodes_examined, only_if_empty: true}
  - {field: nodes_examined, sum: "sentinel_nodes_examined, other_nodes", only_if_empty: true}
  - {field: nodes_examined, same_as: sentinel_nodes_examined, only_if_empty: true, check: Only sentinel nodes were counted.}
  - {field: nodes_positive, sum: "nodes_micro, nodes_macro"}
  - {field: nodes_positive, sum: "sentinel_positive, other_positive", only_if_empty: true}
  - {field: nodes_positive, same_as: sentinel_positive, only_if_empty: true, check: Only sentinel nodes were counted.}
  - {field: nodes_positive, when: {nodal_metastasis: absent}, value: 0, only_if_empty: true}
  - {field: nodes_positive, when: {nodes_micro: empty, nodes_macro: 1..}, same_as: nodes_macro, only_if_empty: true}
  - {field: nodes_positive, when: {nodes_macro: empty, nodes_micro: 1..}, same_as: nodes_micro, only_if_empty: true}
  - {field: nodal_metastasis, when: {nodes_positive: 1..}, value: present, overrules: true}
  - {field: nodal_metastasis, when: {nodes_positive: 0}, value: absent, overrules: true}
  - {field: nodes_micro, when: {nodes_positive: 0}, value: 0}
  - {field: nodes_macro, when: {nodes_positive: 0}, value: 0}
  - {field: nodes_micro, when: {deposit_kinds: only micro, nodes_positive: 1}, value: 1, only_if_empty: true}
  - {field: nodes_micro, when: {deposit_kinds: only micro, pn: N1mi}, same_as: nodes_positive, only_if_empty: true}
  - {field: nodes_macro, when: {deposit_kinds: only micro, nodes_positive: 1}, value: 0, only_if_empty: true}
  - {field: nodes_macro, when: {deposit_kinds: only micro, pn: N1mi}, value: 0, only_if_empty: true}
  - {field: nodes_macro, when: {deposit_kinds: only macro, nodes_positive: 1..}, same_as: nodes_positive, only_if_empty: true}
  - {field: nodes_micro, when: {deposit_kinds: only macro, nodes_positive: 1..}, value: 0, only_if_empty: true}
  - {field: er, when: {er_percent: 1..}, value: positive}
  - {field: er, when: {er_percent: ..0.999}, value: negative}
  - {field: pr, when: {pr_percent: 1..}, value: positive}
  - {field: pr, when: {pr_percent: ..0.999}, value: negative}
  - {field: her2, when: {her2_ish: positive}, value: positive, overrules: true}
  - {field: her2, when: {her2_ish: negative}, value: negative, overrules: true}
  - {field: her2, when: {her2_ish: empty, her2_score: "0, 1+"}, value: negative}
  - {field: her2, when: {her2_ish: empty, her2_score: 2+}, value: equivocal}
  - {field: her2, when: {her2_ish: empty, her2_score: 3+}, value: positive}

checks:
  - {message: More nodes are positive than were examined., ascending: "nodes_positive, nodes_examined"}
  - {message: There are more sentinel nodes than nodes in all., ascending: "sentinel_nodes_examined, nodes_examined"}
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
  - message: The report says only what the deposit is too large or too small to be.
    expect: {deposit_compared: empty}
    marks: nodes_micro, nodes_macro
  - message: The deposit may be too small to count.
    expect: {deposit_compared: not smaller}
    marks: nodes_positive, nodal_metastasis
  - message: A deposit this small is isolated tumour cells, which do not count.
    when: {nodes_positive: 1}
    expect: {largest_deposit_mm: "0.201.., empty"}
    marks: nodes_positive, nodal_metastasis, nodes_micro, nodes_macro, largest_deposit_mm
  - {message: "The margin is clear, but no distance was found.", when: {invasive_margin: negative, margin_distance: present}, expect: {invasive_margin_mm: filled}, marks: "invasive_margin_mm, invasive_margin_closest"}
  - {message: No diagnosis was found., expect: {invasive_carcinoma: filled}, marks: "invasive_carcinoma, histologic_type, in_situ, nodes_examined, nodes_positive"}
  - {message: "There is an invasive carcinoma, but no type was found.", when: {invasive_carcinoma: present}, expect: {histologic_type: filled}, marks: histologic_type}
  - {message: &unsure The report is unsure of this., expect: {lymphovascular_invasion: not indeterminate}}
  - {message: *unsure, expect: {extranodal_extension: not indeterminate}}
  - {message: No margin status was found., when: {invasive_carcinoma: present, procedure: not biopsy}, expect: {invasive_margin: filled}, marks: invasive_margin}
  - {message: No procedure was found., expect: {procedure: filled}}
  - {message: "There is an invasive carcinoma, but no size was found.", when: {invasive_carcinoma: present}, expect: {tumour_size_mm: filled}, marks: tumour_size_mm}
  - {message: "There is an invasive carcinoma, but no grade was found.", when: {invasive_carcinoma: present}, expect: {histologic_grade: filled}, marks: histologic_grade}
  - {message: "Nodes were examined, but no result was found.", when: {nodes_examined: 1..}, expect: {nodes_positive: filled}, marks: "nodes_positive, nodal_metastasis"}
  - {message: "Sentinel nodes were examined, but no result was found.", when: {sentinel_nodes_examined: 1..}, expect: {nodes_positive: filled}, marks: "nodes_positive, nodal_metastasis"}
  - {message: "The stage gives a nodal category, but no count was found.", when: {pn: "not NX, empty"}, expect: {nodes_examined: filled}, marks: nodes_examined}
  - {message: "Nodes have a result, but their number was not found.", when: {nodes_positive: filled}, expect: {nodes_examined: filled}, marks: nodes_examined}
  - {message: "There are several foci, but their number was not found.", when: {focality: multiple}, expect: {foci_count: filled}, marks: foci_count}

joined:
  - {key: stage, label: Pathologic stage, template: "[({stage_prefix}) ][p{pt} ][p{pn}][({pn_suffix})][ p{pm}]"}
