# Breast operative reports: one row for each report and side. docs/codebooks.md explains the notation.
format: 2
name: breast-operative
title: Breast operation
version: 1
report_kind: operative
rows: side
parts: operative-sections

recognition:
  needs:
    - breast; mastectomy; lumpectomy; mammary; mammoplasty; mammaplasty; axillary (dissection|clearance); sentinel
  suggests: >
    (operative|operation|op|procedure) (report|note|record|summary|sheet|form); operator; anesthesia; anesthetic; blood loss; ebl; incision; surgeon;
    prepped; draped; closure; closed; sponge; drain; operating room; theatre; hemostasis; vicryl; monocryl; supine;
    complications; recovery; tolerated; consent; counts

terms:
  cancer: carcinoma; cancer; adenocarcinoma; ca; malignancy; malignant (neoplasm|tumor)
  node: "[lymph] node; ln; lymphnode; nodal"
  localized: localization; localized; guided; guidance; directed; loc; bracketed; bracketing; localizing
  before: neoadjuvant; neoadj [.]; neo adjuvant; preoperative; pre operative; primary systemic; induction; upfront; presurgical
  cytotoxic: >
    chemotherapy; chemo; chemoradiation; chemoradiotherapy; docetaxel; paclitaxel; taxol; taxotere; carboplatin; doxorubicin; adriamycin; epirubicin;
    cyclophosphamide; trastuzumab; herceptin; pertuzumab; pembrolizumab; tchp; fec; ac t; ddac; anti her 2
  hormonal: >
    (endocrine|hormonal|hormone|anti estrogen) (therapy|treatment); letrozole; anastrozole; exemestane; tamoxifen; aromatase inhibitor
  radiotherapy: radiation [therapy|treatment]; radiotherapy; irradiation; chemoradiation; chemoradiotherapy
  cut: incision; incised; wound; skin crease; approach; excision pattern
  side: left; right; bilateral
  biopsy: biopsy; bx
  given_up: abandoned; aborted
  converted: (converted|convert|converting|conversion) [the (procedure|operation)|intraoperatively] (to|into) [a|an] [<side>]
  node_dissection: axillary [<node>] (dissection|clearance|lymphadenectomy); alnd; anc; level ... (dissection|clearance)
  rebuilding: reconstruction; recon; reconstructed
  sided: >
    breast; axilla; axillary; wle; mx; mastectomy; lumpectomy; slnb; snb; anc; alnd; simple; total; partial; wire; seed; magseed;
    skin; nipple; ssm; nsm; mrm; therapeutic; wide; re excision; completion; idc; ilc; dcis; uoq; uiq; loq; liq

language:
  label_fillers: >
    left; right; surgical; current; working; main; actual; actually; carried out; undertaken; treated;
    target; inserted; placed; known; original; category; extent; lesion; initial
  abbreviations: neoadj; preop; recon
  unreal_next: + / -; ±; with or without; consented (to|for)
  false_cues: >
    (prior|previous|old) ... (incision|scar|wound) [was] (reopened|opened|used|incised); through (the|her) (prior|previous|old);
    (<node> <biopsy>|slnb|snb) [was] converted to

subjects:
  breast: breast; mastectomy; lumpectomy; areola; nipple; mass; tumor; wire; seed; lesion; quadrant; o clock
  axilla: axilla; axillary; sentinel; hairline; hair bearing; hair line
  donor_site: abdomen; abdominal; umbilicus; back; thigh; donor site; port
vague_subjects: breast

same_in_labels:
  preoperative: pre operative; preop; pre op; presurgical; prior; upfront; before (surgery|operation)
  procedure: operation; surgery; op; intervention
  diagnosis: dx
  biopsy: bx
  reconstruction: recon; reconstructed
  neoadjuvant: neo adjuvant; neoadj
  treatment: therapy; tx; rx
  localization: localized; localizer; loc; guidance; guided; targeting
  axilla: axillary; nodal; lymph node

other_labels: >
  postoperative diagnosis; post (op|operative) diagnosis; previous [breast] (procedure|treatment|radiation); preoperative [breast] procedure;
  (planned|proposed) procedure; axilla incision; date of (birth|dictation|admission|discharge); adjuvant treatment;
  additional notes on (breast|axilla) procedure; method of detection; clinical stage; number of sentinel nodes removed; closure

boilerplate: (risks|benefits) ... (explained|discussed|reviewed|include|including)
both_sides: bilateral; bilaterally; both (breasts|sides); each (side|breast)

fields:
  - key: side
    label: Side
    group: Side and date
    help: The side operated on. Unknown where the report never says.
    critical: true
    signposts: "[operative|procedure|breast] (laterality|side); breast operated"
    exceptions: >
      (drain|clip|deliberately) left; (was|were|is|are|been|be|then|we|i|and) left (in|intact|open|on|behind|to|alone|attached|undisturbed|for); left (in place|intact|in situ|behind); right (angle|up|away|down|through|under|at|to);
      (left|right) (subclavian|[internal] jugular|cephalic|arm|hand|leg|port|chest port|thigh|the (room|operating|theatre))
    choices:
      - {key: left, label: Left, code: 1, answers: l, phrases: "left; lt; l <sided>; breast [,] l"}
      - {key: right, label: Right, code: 2, answers: r, phrases: "right; rt; r <sided>; breast [,] r"}
      - {key: unknown, label: Unknown, code: 9}

  - key: surgery_date
    label: Date of surgery
    whole_patient: true
    group: Side and date
    kind: date
    topics: date of (surgery|operation|procedure)
    signposts: date of (procedure|service); operative date; date; dos

  - key: indication
    label: Indication
    group: Before surgery
    help: First surgery for a known cancer is primary treatment. Reconstruction or cosmetic surgery alone is other.
    signposts: "[primary] indication [for procedure]; reason [for procedure]; intent; nature of procedure; (episode|case) type; setting; goal; aim; purpose [of procedure]"
    pick: listed
    across_sections: true
    sections: synoptic, procedures, diagnosis, indications, opening
    weak_sections: opening
    exceptions: (risk|chance) of [local] recurrence; recurrence (score|risk); prophylactic (antibiotic|heparin|dose); (antibiotic|dvt|vte) prophylaxis
    choices:
      - key: completion_mastectomy
        label: Completion mastectomy
        code: 3
        answers: completion
        phrases: completion [<side>] [total|simple|skin sparing|nipple sparing] mastectomy; mastectomy completion
      - key: re_excision
        label: Re-excision
        code: 2
        answers: (positive|close|involved) margin
        phrases: re excision; reexcision; margin revision; revision of ... margin
      - {key: recurrence, label: Recurrence, code: 4, phrases: "recurrence; recurrent ... (<cancer>|dcis|disease)"}
      - {key: prophylaxis, label: Prophylaxis, code: 5, answers: prophylaxis, phrases: prophylactic; risk (reducing|reduction)}
      - {key: primary_treatment, label: Primary treatment, code: 1, answers: "primary; new diagnosis; <cancer> treatment; curative; therapeutic; definitive; (first|initial) (surgery|treatment|operation|excision|resection)"}
      - {key: diagnostic, label: Diagnostic, code: 6, answers: diagnostic; diagnosis, phrases: diagnostic (excision|biopsy|lumpectomy)}
      - {key: other, label: Other, code: 7, answers: cosmetic; reconstruction; symmetry}

  - key: preop_biopsy
    label: Preoperative biopsy
    group: Before surgery
    help: Vacuum-assisted and stereotactic are core.
    signposts: "[preoperative|diagnostic] biopsy [type|method|technique|modality]; method of [tissue] diagnosis; [preoperative] tissue diagnosis; (obtained|diagnosed|proven|confirmed) by; biopsy proven; tissue sampling; needle (biopsy|test); diagnostic procedure"
    counts_history: true
    pick: listed
    sections: addendum, synoptic, diagnosis, indications, opening, outcome, description, procedures
    weak_sections: description, procedures
    exceptions: (node|sentinel) (biopsy|fna|core biopsy); (fna|aspiration|biopsy) of ... <node>
    topics: biopsy (proven|confirmed|showed|revealed|demonstrated); <biopsy> (type|method); core
    choices:
      - key: core
        label: Core
        code: 1
        answers: core; vacuum; stereotactic; cnb
        phrases: >
          core [needle] <biopsy>; needle core; (guided|stereotactic|ultrasound|gauge|g) core; (on|by) ... core; core b <numeral>;
          (stereotactic|stereotactically|vacuum [assisted]|mammotome|tru cut|trucut) [guided] [core|needle|breast] <biopsy>;
          cnb; vab; vabb; vacb; vacuum core; core (showed|confirmed|revealed|demonstrated)
        hints: (ultrasound|mri|image) guided [needle] biopsy; needle biopsy; stereotactic; (<cancer>|dcis) ... core
      - {key: fine_needle, label: Fine needle, code: 2, answers: cytology, phrases: fine needle; fna; fnac; fnab; needle aspiration; aspirate; aspiration cytology}
      - key: excisional
        label: Excisional
        code: 3
        answers: excisional; surgical; open; excision
        phrases: (previous|prior|recent|underwent|had|after|following|post|by|on) [an|a] [<side>] [breast] (excisional|open|surgical) [breast] biopsy
      - {key: none, label: No biopsy, code: 0, polarity: no, hints: no needle biopsy, answers: not (done|performed), phrases: "no [preoperative|prior] (biopsy|tissue diagnosis); (not|never) [been] biopsied; biopsy was not"}

  - key: preop_diagnosis
    label: Preoperative diagnosis
    group: Before surgery
    help: The most severe on this side. A mass without a tissue diagnosis is undiagnosed.
    signposts: "[preoperative] [tissue] diagnosis [pathology]; (biopsy|preoperative) (pathology|histology|result); histology; pathology"
    pick: listed
    sections: synoptic, diagnosis, indications, outcome, opening
    weak_sections: opening
    exceptions: (risk|history) (of|for) [breast] [and ovarian] <cancer>; (suspicious|concerning) for [breast] <cancer>; <cancer> (risk|gene|syndrome|center|centre|institute|agency|hospital|clinic|program|care|surgery|treatment|operation)
    choices:
      - key: invasive
        label: Invasive carcinoma
        code: 1
        phrases: <cancer>; (invasive|infiltrating) [ductal|duct|lobular|mammary] [<cancer>]; idc; ilc; microinvasion; microinvasive
      - key: dcis
        label: DCIS
        code: 2
        phrases: >
          dcis; [ductal|duct] <cancer> [,] in situ; (intraductal|in situ|stage 0|non invasive|noninvasive) [<side>] [breast|ductal] <cancer>;
          <cancer> [,] [[of] [the] <side> breast] [,] [(low|intermediate|high) grade] (dcis|ductal <cancer> in situ|intraductal|in situ|[c|p] tis|ctis|ptis|stage 0); paget
      - {key: lcis, label: LCIS, code: 3, phrases: lcis; lobular <cancer> in situ}
      - {key: atypia, label: Atypia, code: 4, phrases: atypia; atypical; adh; alh; fea}
      - key: benign
        label: Benign
        code: 5
        phrases: benign; fibroadenoma; papilloma; radial scar; complex sclerosing; fibrocystic; gynecomastia; abscess; cyst; hamartoma; phyllodes
      - key: undiagnosed
        label: Undiagnosed
        code: 6
        phrases: mass; lump; lesion; neoplasm; nodule; calcification; microcalcification; abnormal mammogram; mammographic abnormality; nipple discharge; density
      - key: no_disease
        label: No disease
        code: 7
        answers: none; normal; no breast disease
        phrases: (no|without) [known|evidence of] (disease|pathology); (imaging|mri|mammogram) [is|was] normal; normal on imaging; brca; (gene|mutation) carrier; (high|increased|elevated) risk; genetic (predisposition|susceptibility); unaffected

  - key: neoadjuvant
    label: Neoadjuvant treatment
    group: Before surgery
    help: Anti-HER2 treatment counts as chemotherapy.
    several: true
    signposts: (neoadjuvant|preoperative|induction) [systemic] (treatment|regimen) [type|received|given]; neoadjuvant; nact [net]; primary [systemic] treatment
    counts_history: true
    whole_patient: true
    pick: all
    sections: addendum, synoptic, diagnosis, indications, opening, findings, procedures, description
    weak_sections: description
    topics: neoadjuvant; nact; <before> ... (therapy|treatment|tx)
    exceptions: (adjuvant|postoperative|followed by|followed with|will ... after) ... (<cytotoxic>|<hormonal>|<radiotherapy>)
    choices:
      - key: chemotherapy
        label: Chemotherapy
        code: 1
        answers: <cytotoxic>
        phrases: >
          <before> ... <cytotoxic>; <cytotoxic> ... before surgery; nact; (cycles|courses) of ... <cytotoxic>;
          (completed|finished|received|post|after|following|s/p) (... <cytotoxic>|nac)
      - key: endocrine
        label: Endocrine therapy
        code: 2
        answers: <hormonal>; endocrine; hormonal; hormone
        phrases: <before> ... <hormonal>; <before> endocrine; <hormonal> ... before surgery; (months|weeks) of ... <hormonal>; <hormonal> for ... (months|weeks); (bridging|bridged) ... <hormonal>
      - {key: radiation, label: Radiation, code: 3, answers: <radiotherapy>, phrases: <before> ... <radiotherapy>; <radiotherapy> ... before surgery}
      - key: none
        label: No treatment
        answers: declined; refused
        code: 0
        polarity: no
        phrases: >
          (no|without|not [had|received] [any]) [<before>] [systemic] (therapy|treatment|<cytotoxic>); treatment naive;
          (directly|straight) to surgery; (against|declined) <before>; surgery first; (upfront|primary) surgery

  - key: procedure
    label: Breast procedure
    group: Operation
    help: What was done, not what was planned. Simple and modified radical are total mastectomy.
    signposts: breast procedure [performed|type]; procedure [type]; mastectomy type; [breast] resection
    pick: listed
    sections: synoptic, procedures, description, opening
    weak_sections: description, opening
    exceptions: >
      (mastectomy|lumpectomy) (flap|skin flap|incision|wound|defect|specimen|pocket|cavity|scar|site|margin|plane);
      (node|sentinel|axillary) [<node>] (excision|excisional biopsy|mass excision); excision of ... (<node>|axillary mass);
      non (nipple|skin) sparing; possible [<side>] [total|simple] mastectomy
    choices:
      - key: nipple_sparing_mastectomy
        label: Nipple-sparing mastectomy
        code: 5
        answers: nipple sparing
        phrases: >
          nipple [and skin|areola|areolar] [complex] (sparing|preserving) [<side>] [total|simple] mastectomy; mastectomy [,] nipple [areola|areolar] sparing; nsm;
          (skin and nipple|total skin) sparing mastectomy; subcutaneous mastectomy
      - key: skin_sparing_mastectomy
        label: Skin-sparing mastectomy
        code: 4
        answers: skin sparing
        phrases: skin (sparing|reducing|preserving) [[,] non nipple sparing] [<side>] [total|simple|completion|modified radical] mastectomy; mastectomy [,] skin sparing; ssm
      - key: total_mastectomy
        label: Total mastectomy
        code: 3
        answers: total; simple; modified radical
        phrases: mastectomy; mrm; mx; ablatio
      - key: re_excision
        label: Re-excision
        code: 2
        phrases: re excised; re excision [lumpectomy|partial mastectomy]; reexcision [lumpectomy]; margin revision; revision of ... margin
      - key: lumpectomy
        label: Lumpectomy
        code: 1
        phrases: >
          lumpectomy; (partial|segmental) mastectomy; segmentectomy; segment resection; quadrantectomy; tylectomy; wle; (wide|local|segmental) (excision|resection); cle;
          breast (conserving|conservation) surgery; (excisional|excision|open) [<side>] [breast] biopsy; therapeutic (mammoplasty|mammaplasty);
          (excision|removal|resection) [of] ... (mass|lump|lesion|fibroadenoma|tumor|papilloma|calcification|duct); (mass|lump|duct) excision; microdochectomy;
          <localized> ... (breast biopsy|excision); breast biopsy ... <localized>
      - {key: none, label: No breast tissue removed, code: 0, polarity: no}

  - key: immediate_reconstruction
    label: Immediate reconstruction
    group: Operation
    help: Empty where not mentioned. Delayed is no.
    signposts: "[immediate] [breast] reconstruction [timing|at [same] (procedure|sitting)]"
    pick: listed
    sections: addendum, synoptic, procedures, description, indications, opening
    topics: <rebuilding>
    choices:
      - {key: yes, label: "Yes", code: 1, polarity: yes, answers: immediate, phrases: immediate ... <rebuilding>, hints: <rebuilding>}
      - key: no
        label: "No"
        code: 0
        polarity: no
        answers: delayed; deferred; declined; not (performed|done)
        phrases: >
          delayed ... <rebuilding>; [immediate] <rebuilding> ... (delayed|deferred|later|declined|<given_up>); flat closure; no [immediate] <rebuilding>;
          <rebuilding> ... (after|once|following) ... (<radiotherapy>|adjuvant); <given_up> ... <rebuilding>;
          (<rebuilding>|reconstruct) ... (next year|in <number> months|in the future);
          (declined|declines|not want|not wish|against|not interested in) ... <rebuilding>

  - key: reconstruction_type
    label: Reconstruction type
    group: Operation
    help: Of an immediate reconstruction.
    several: true
    signposts: "[immediate] reconstruction (type|method|technique); if immediate; reconstruction if yes"
    pick: all
    sections: addendum, synoptic, procedures, description, opening
    weak_sections: opening
    exceptions: (removal|exchange|explantation) of ... (implant|expander); (implant|expander) (removal|exchange); expander implant; implant sizer; oncoplastic [breast] (service|unit|surgeon|team)
    only_if: {immediate_reconstruction: not no, procedure: not none}
    choices:
      - {key: expander, label: Expander, code: 1, answers: te, phrases: "[tissue] expander [implant]"}
      - key: implant
        label: Implant
        code: 2
        answers: implant; prosthesis; dti
        phrases: >
          direct to implant; (implant|prosthetic) [based] [breast] (reconstruction|placement|insertion); (with|of|using|plus|over) [a|an] [permanent|silicone|saline|gel] [breast] implant;
          implant was (placed|inserted); (silicone|saline|gel|permanent|prepectoral|subpectoral) [breast] implant; (+|and) implant; immediate [reconstruction] [,] implant
      - key: autologous
        label: Autologous
        code: 3
        answers: flap; autologous
        phrases: diep; tram; siea; (latissimus [dorsi]|ld|free|pedicled|myocutaneous|pap|tug|gap) flap; autologous
      - {key: oncoplastic, label: Oncoplastic, code: 4, phrases: "oncoplastic; therapeutic (mammoplasty|mammaplasty); [local|adjacent] tissue (rearrangement|transfer)"}

  - key: wire_localization
    label: Wire localisation
    group: Operation
    help: A seed or reflector in place of a wire is no. Empty where not mentioned.
    signposts: "[preoperative] [wire|needle|tumor|image] localization [method|technique|device|type]; localizing wire; guidewire; hookwire; wire"
    pick: listed
    sections: addendum, synoptic, procedures, description, findings, opening
    topics: localization; wire; guidewire
    exceptions: (sentinel|node) localization
    choices:
      - key: yes
        label: "Yes"
        code: 1
        polarity: yes
        answers: wire; needle
        phrases: (wire|needle|hookwire|guidewire) (<localized>|marking); (localizing|localization|marking) (wire|needle); hookwire; (hook|kopans) wire
      - key: no
        label: "No"
        code: 0
        polarity: no
        answers: palpable; palpation; ultrasound; not (performed|done)
        phrases: (no|without|not need|not require) [a] (wire|localization); seed; magseed; reflector; savi [scout]; scout; rfid; localizer tag; pintuition; wireless; wire free; radioguided occult

  - key: incision
    label: Incision
    group: Operation
    help: The breast incision. Circumareolar is periareolar.
    about: breast
    signposts: "[breast|skin] incision [type|pattern]; incision [and] relation to tumor; access; approach; cut; skin pattern"
    pick: listed
    sections: addendum, synoptic, description, procedures, findings, opening
    topics: incision
    exceptions: inframammary (fold|crease) (inferiorly|was marked|and); (to|along) the inframammary (fold|crease)
    choices:
      - {key: wise_pattern, label: Wise pattern, code: 7, answers: wise; anchor, phrases: wise pattern; inverted t; anchor (pattern|<cut>); keyhole pattern}
      - key: periareolar
        label: Periareolar
        code: 2
        answers: periareolar; circumareolar; (peri|circum) areolar
        phrases: >
          [curvilinear|curved] (periareolar|circumareolar|peri areolar|circum areolar) ... (<cut>|scar); <cut> ... (periareolar|circumareolar);
          [curvilinear|curved] <cut> ... (areolar (border|edge|margin)|(border|edge|margin) of the areola)
      - key: inframammary
        label: Inframammary
        code: 3
        answers: inframammary; imf
        phrases: (inframammary|infra mammary|imf|submammary) [fold|crease] <cut>; <cut> ... (in|along|at|within) the [<side>] [lateral] (inframammary|imf)
      - key: elliptical
        label: Elliptical
        code: 1
        answers: elliptical; ellipse; ellipses; stewart
        shared_phrases: (elliptical|elliptic|ellipse|fusiform|stewart|orr) ... <cut>; <cut> ... (elliptical|ellipse); (skin ellipse|ellipse of skin|(an|transverse|oblique) ellipse); elliptically
      - {key: radial, label: Radial, code: 4, answers: radial, shared_phrases: (radial|radially) ... <cut>; <cut> ... (radial|radially)}
      - {key: vertical, label: Vertical, code: 6, answers: vertical; lollipop, shared_phrases: "(vertical|lollipop|circumvertical) [skin|scar|pattern] <cut>"}
      - key: curvilinear
        label: Curvilinear
        code: 5
        answers: curvilinear; curved; circumlinear; arcuate
        shared_phrases: (curvilinear|curved|circumlinear|arcuate|semicircular|curvi linear) ... <cut>; <cut> ... curvilinear
      - key: other
        label: Other
        code: 8
        answers: transverse; oblique; batwing; linear; horizontal
        shared_phrases: (transverse|oblique|batwing|linear|horizontal|hemibatwing) [skin] <cut>

  - key: axillary_surgery
    label: Axillary surgery
    group: Operation
    help: None where stated, or where the procedures done include nothing axillary on this side.
    signposts: axilla [procedure|staging|management] [type|performed]; nodes
    pick: listed
    sections: addendum, synoptic, procedures
    exceptions: &postponed >
      (delayed|later|future) (sentinel ... (biopsy|<node>)|slnb|snb|sln); possible [completion] [<side>] <node_dissection>
    choices:
      - key: both
        label: Sentinel biopsy and dissection
        code: 3
        answers: both; (sentinel|slnb|snb|sln) ... (and|then|followed by|+|,|to) ... (dissection|clearance|alnd|anc)
      - key: dissection
        label: Dissection
        code: 2
        answers: dissection; clearance
        phrases: &dissection >
          <node_dissection>; modified radical; mrm; radical mastectomy;
          (dissection|clearance) of [the] [<side>] axilla; level ... <node> (dissection|clearance); axillary <node> removal , level; completion [<node>] dissection
      - key: sentinel_biopsy
        label: Sentinel node biopsy
        code: 1
        answers: sentinel
        phrases: &sentinel >
          sentinel [axillary] [<node>] (biopsy|excision|dissection|lymphadenectomy|lymphonodectomy|mapping|sampling|removal|procedure); slnb; snb; sln;
          sentinel <node>; axillary sentinel [<node>] dissection; targeted axillary dissection
      - {key: none, label: No axillary surgery, code: 0, polarity: no, answers: not (performed|done), phrases: "no [further] axillary (surgery|procedure|staging); axilla was not"}

# Read like fields, for derivations alone.
clues:
  - key: axillary_steps
    label: Axillary steps
    several: true
    pick: all
    sections: procedures
    exceptions: *postponed
    choices: &steps
      - {key: dissection, label: Dissection, code: 2, phrases: *dissection}
      - {key: sentinel_biopsy, label: Sentinel node biopsy, code: 1, phrases: *sentinel}

  - key: axillary_steps_described
    label: Axillary steps in the description
    several: true
    pick: all
    sections: description, opening, findings
    exceptions: *postponed
    choices: *steps

  - key: dissection_done
    label: The description says that the axilla was dissected
    sections: description, findings, opening
    choices:
      - key: present
        label: Present
        code: 1
        phrases: >
          (proceeded|(elected|decided) to (proceed|perform)|converted|went on|performed|completed|undertook|carried out) ... <node_dissection>;
          axilla was [then|therefore] (cleared|dissected);
          <node_dissection> ... was [then|therefore] (performed|done|completed|carried out|undertaken)

  - key: sentinel_failed
    label: No sentinel node was found
    sections: description, findings, opening
    choices:
      - key: present
        label: Present
        code: 1
        phrases: >
          no (sentinel|hot or blue|blue or (hot|radioactive)) <node> (was|were|could be) (identified|found|located); failed to (map|migrate);
          (unable to|could not) (identify|find|locate) [a|any|the] sentinel; (failed|unsuccessful) mapping; mapping (failed|was unsuccessful)

  - key: converted_to
    label: The breast procedure that the operation was converted to
    sections: description, findings, opening
    choices:
      - {key: skin_sparing_mastectomy, label: Skin-sparing mastectomy, code: 4, phrases: <converted> skin sparing}
      - {key: total_mastectomy, label: Total mastectomy, code: 3, phrases: "<converted> [total|simple|modified radical] mastectomy"}

  - key: step_given_up
    label: A step that was given up
    sections: description, findings, opening
    choices:
      - {key: present, label: Present, code: 1, phrases: <given_up>}

  - key: any_wire
    label: A wire
    sections: procedures, description, findings, opening
    choices:
      - {key: yes, label: "Yes", code: 1, phrases: "guide wire; guidewire; (the|two|both|a) [fine|thin] wire"}

  - key: venous_access
    label: A port or a central line, which has a wire of its own
    sections: procedures, description, opening
    choices:
      - key: present
        label: Present
        code: 1
        phrases: port; portacath; mediport; seldinger; (subclavian|jugular|cephalic) vein; central (line|venous)

  - key: axilla_listed
    label: The axilla in the list of procedures
    sections: procedures
    choices:
      - {key: present, label: Present, code: 1, phrases: axilla; axillary; <node>}

  - key: earlier_excision
    label: An earlier excision with involved margins
    sections: diagnosis, indications
    counts_history: true
    choices:
      - {key: present, label: Present, code: 1, phrases: "(positive|involved|close) ... margin; margin ... (positive|involved)"}

  - key: other_surgery
    label: Surgery that removes no breast tissue for disease
    sections: procedures
    pick: listed
    choices:
      - key: plastic
        label: Reconstructive or cosmetic
        code: 1
        phrases: >
          augmentation; reduction; mastopexy; capsulotomy; capsulectomy; mammoplasty; mammaplasty; reconstruction; liposuction;
          revision; fat (grafting|transfer); (implant|expander) (exchange|removal); (exchange|removal) of ... (implant|expander); scar revision
      - {key: sampling, label: Sampling, code: 2, phrases: "(needle|core|punch|node) biopsy; axillary [<node>] (dissection|clearance|mass); sentinel; drainage"}

derivations:
  - {field: procedure, same_as: converted_to, overrules: true, check: The description says that the operation was converted.}
  - {field: wire_localization, when: {venous_access: empty}, same_as: any_wire, only_if_empty: true}
  - {field: procedure, when: {other_surgery: filled}, value: none, only_if_empty: true}
  - {field: preop_diagnosis, when: {indication: prophylaxis}, value: no_disease, only_if_empty: true, check: Taken from the indication.}
  - field: indication
    when: {indication: re_excision, procedure: "total_mastectomy, skin_sparing_mastectomy, nipple_sparing_mastectomy"}
    value: completion_mastectomy
    overrules: true
    check: A mastectomy after involved margins was taken as a completion.
  - {field: indication, when: {procedure: re_excision}, value: re_excision, only_if_empty: true}
  - field: indication
    when: {procedure: "total_mastectomy, skin_sparing_mastectomy, nipple_sparing_mastectomy", earlier_excision: present, preop_diagnosis: "invasive, dcis"}
    value: completion_mastectomy
    only_if_empty: true
    check: A mastectomy after involved margins was taken as a completion.
  - field: indication
    when: {procedure: lumpectomy, earlier_excision: present}
    value: re_excision
    only_if_empty: true
    check: An excision after involved margins was taken as a re-excision.
  - {field: indication, when: {procedure: none, other_surgery: plastic}, value: other, only_if_empty: true}
  - {field: indication, when: {procedure: none, other_surgery: sampling}, value: diagnostic, only_if_empty: true, check: No breast tissue was removed.}
  - {field: indication, when: {preop_diagnosis: "invasive, dcis"}, value: primary_treatment, only_if_empty: true}
  - {field: indication, when: {preop_diagnosis: no_disease}, value: prophylaxis, only_if_empty: true}
  - {field: indication, when: {preop_diagnosis: "undiagnosed, atypia, lcis"}, value: diagnostic, only_if_empty: true}
  - field: indication
    when: {procedure: lumpectomy}
    value: diagnostic
    only_if_empty: true
    check: No cancer diagnosis was found, so the excision was taken as diagnostic.
  - {field: immediate_reconstruction, when: {reconstruction_type: filled, procedure: not none}, value: "yes", only_if_empty: true}
  - {field: axillary_surgery, when: {axillary_steps: dissection|sentinel_biopsy}, value: both, overrules: true}
  - field: axillary_surgery
    when: {axillary_steps_described: dissection|sentinel_biopsy}
    value: both
    only_if_empty: true
    check: &not_listed The list of procedures has nothing axillary, but the description does.
  - {field: axillary_surgery, when: {axillary_steps_described: only dissection}, value: dissection, only_if_empty: true, check: *not_listed}
  - {field: axillary_surgery, when: {axillary_steps_described: only sentinel_biopsy}, value: sentinel_biopsy, only_if_empty: true, check: *not_listed}
  - field: axillary_surgery
    when: {axillary_surgery: sentinel_biopsy, dissection_done: present}
    value: both
    overrules: true
    check: The description has a dissection that the list of procedures lacks.
  - field: axillary_surgery
    when: {axillary_surgery: both, sentinel_failed: present}
    value: dissection
    overrules: true
    check: No sentinel node seems to have been found.
  - field: axillary_surgery
    when: {axilla_listed: present}
    value: none
    only_if_empty: true
    check: The list of procedures names the axilla, but no known operation on it.
  - {field: axillary_surgery, when: {procedure: filled}, value: none, only_if_empty: true}

checks:
  - message: The description also names a dissection.
    when: {axillary_surgery: sentinel_biopsy}
    expect: {axillary_steps_described: not dissection}
    marks: axillary_surgery
  - {message: No sentinel node seems to have been found., when: {axillary_surgery: sentinel_biopsy}, expect: {sentinel_failed: empty}, marks: axillary_surgery}
  - message: The description says that a step was given up.
    expect: {step_given_up: empty}
    marks: procedure, axillary_surgery, immediate_reconstruction, reconstruction_type
  - {message: No procedure was found., expect: {procedure: filled}}
  - {message: No diagnosis was found., when: {indication: not other}, expect: {preop_diagnosis: filled}, marks: preop_diagnosis}
  - {message: No incision was found., when: {procedure: not none}, expect: {incision: filled}, marks: incision}
  - {message: No breast procedure was found among those listed., when: {other_surgery: sampling}, expect: {procedure: not none}, marks: procedure}
  - {message: No indication was found., expect: {indication: filled}}
  - message: A prophylactic operation does not fit this diagnosis.
    when: {indication: prophylaxis}
    expect: {preop_diagnosis: "not invasive, dcis"}
  - message: "There was a reconstruction, but its type was not found."
    when: {immediate_reconstruction: "yes"}
    expect: {reconstruction_type: filled}
    marks: reconstruction_type
