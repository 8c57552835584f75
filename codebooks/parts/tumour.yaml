# What the parts about a cancer have in common: the things that a sentence can be about, and the headings of specimens.
# A codebook adds its organ's words to `type_word`, `direction` and `other`, and names other organs as the specimen kind `other`.

language:
  label_fillers: left; right; maximum; maximal; greatest

terms:
  invading: invasive; inv; infiltrating; infiltrative; infiltrated; invasivum; microinvasive; micro invasive
  special_type: tubular; mucinous; colloid; medullary; micropapillary; spindle cell; squamous cell; adenosquamous; neuroendocrine
  type_word: >
    <special_type>; papillary; cribriform; classic; classical; mixed; solid; (well|moderately|poorly) differentiated;
    (low|intermediate|high) grade; and; ,
  cancer: carcinoma; adenocarcinoma; cancer; ca
  in_situ: in situ; insitu; intraduct; non invasive; noninvasive
  direction: >
    anterior; posterior; superior; inferior; medial; lateral; deep; superficial; dorsal; ventral; cranial; caudal; basal; base;
    anteriorly; posteriorly; superiorly; inferiorly; medially; laterally; dorsally; ventrally; cranially; caudally; basally
  side: left; right
  # Pathologists in Central Europe give diagnoses in Latin, with counts in Roman numerals after "No".
  latin_node: lymphonodus; lymphonodi; lymphonodo; lymphonodum; lymphonodis; lymphonodorum; lymphonodulitis
  sentinel: sentinel; sln; slnb; snb

subjects:
  invasive: >
    <invading> [<type_word>] [<type_word>] [<type_word>] [<type_word>] (<cancer>|tumor|component|disease|focus|foci|lesion|neoplasm);
    <invading>; microinvasion; <special_type> <cancer>; <invading> and <in_situ> <type_word> <cancer>;
    <in_situ> and <invading> <type_word> <cancer>
  tumour: tumor; <cancer>; neoplasm; malignancy; mass; lesion; nodule; focus; foci
  margin: >
    margin; [inked|resection|tissue|specimen] edge; ink; inked surface; (line|plane) of (resection|excision);
    resection (line|border|surface); (surgical|<direction>) border; border of resection; clearance; the base;
    (upper|lower|outer|inner) boundary; (smallest|minimal|minimum|safety) [safety] distance;
    (resection|excision|surgical|<direction>|healthy) limit; (deep|resection) plane; (excision|resection) status;
    (completeness|adequacy) of (excision|resection); limit of (excision|resection|exeresis);
    incompletely (excised|resected); (excision|resection) [is|was|appears] (incomplete|not complete); incomplete (excision|resection);
    cut through; transected <direction>
  node: lymph node; lymphnode; node; nodal; ln; sln; lymph gland; <latin_node>
  deposit: >
    metastasis; (metastatic|micrometastatic|macrometastatic) [<type_word>] [<cancer>|tumor|deposit|focus|disease]; micrometastasis;
    macrometastasis; (micro|macro) metastasis; [tumor] deposit
  other: >
    specimen; scar; tumor bed; cyst; biopsy site; field diameter; (visual|field) area; hpf; high power field; aggregate; fibrosis;
    hematoma

vague_subjects: tumour

specimens:
  kinds:
    margin: >
      (additional|new|final|further|extra|revised|extended|<direction>) [<direction>] (margin|shave); cavity (margin|shave);
      shave margin; margin , (re excision|<direction>)
    node: <node>; <sentinel>
  procedures: >
    excision; biopsy; dissection; resection; reexcision; clearance; sampling; removal; reconstruction; lymphadenectomy; contents;
    additional; new; final; no <number>; #
  findings: >
    <cancer>; <invasive>; <deposit>; negative; positive; benign; free; no tumor; not; is; are; was; were; identified; present; seen;
    unremarkable; shows; involved; uninvolved; <length>; examined; number (of|with); status; <number> (/|of|out of) <number> <node>;
    0 / <number>

same_in_labels:
  invasive: infiltrating; inv; invasion component; (invasive|infiltrating|inv) (carcinoma|tumor|component|cancer|disease|focus|foci)
  tumor: carcinoma; cancer; neoplasm; lesion
  number: "no; #; count"
  specimen: spec
  histologic: histological; hist; histopathologic; histopathological; histology
  pathologic: pathological; path; pathology
  node: "[regional] lymph node; ln; regional node; nodal"
  metastasis: met; mets

other_labels: number of blocks [examined]

examples:
  - text: Infiltrating poorly differentiated mucinous carcinoma, 14 mm.
    values: {tumour_size_mm: 14}
  - text: The specimen measures 90 mm and the cyst 12 mm.
    values: {tumour_size_mm: ""}
  - text: "A. Lymph node, biopsy: Metastatic carcinoma, 7 mm."
    values: {tumour_size_mm: ""}
