# Wordings from which `invented.py` writes fictitious reports. They teach what the real ones seldom show: denials,
# disease in situ alone, involved margins, recent forms, and words that only look like a finding.
#
#   [a|b|]         one of these              $name          an entry of `words`          //   a new line
#   {field}        the case's value, in the words of `values`; {field:style} takes another entry or way to write it
#   {field=a,b}    states the value, and fits only such a case ("filled" is any, and nothing after = is none)
#   {field~a}      the same, but also fits a case to which the field does not apply
#   {?field=a}     fits only such a case, and states nothing       {@field}   fits only where the field has been stated
#   {!field}       fits only where it has not
#   {length} {size} {n} {percent}   numbers that are no field's value, as are a {smaller} tumour and a {farther} margin

words:
  is: "[: |: |: |: | - |:  |: // | |. | = ]"
  seen: "[identified|seen|present|noted|found|observed|detected|evident|appreciated|demonstrated]"
  ca: "[carcinoma|carcinoma|carcinoma|adenocarcinoma|cancer]"
  inv: "[invasive|invasive|infiltrating|infiltrative]"
  tumour: "[tumor|tumor|tumour|carcinoma|invasive carcinoma|invasive tumor|lesion|neoplasm]"
  any: "[tumor|tumour|carcinoma|malignancy|neoplasm|neoplasia|involvement]"
  dcis: "[DCIS|DCIS|ductal carcinoma in situ|ductal carcinoma in-situ|ductal carcinoma in situ (DCIS)|intraductal carcinoma|duct carcinoma in situ|in situ ductal carcinoma]"
  lcis: "[LCIS|lobular carcinoma in situ|lobular carcinoma in-situ (LCIS)|in situ lobular carcinoma]"
  insitu: "[in situ carcinoma|in-situ component|carcinoma in situ|intraductal component|$dcis|$dcis]"
  lvi: "[lymphovascular|lymphovascular|lymph-vascular|angiolymphatic|lymphatic|vascular|lymphatic/vascular|venous/lymphatic|lymphatic vessel|lymph vascular|capillary-lymphatic|blood/lymphatic vessel|small vessel|peritumoral lymphatic|vascular/lymphatic] [space ||||][invasion|invasion|invasion|permeation|involvement]"
  pni: "[perineural invasion|perineural invasion|perineural infiltration|perineural involvement|neural invasion]"
  ene: "[extranodal|extracapsular|extra-nodal|extra capsular|perinodal] [tumor ||||][extension|extension|spread|invasion]"
  margins: "[|all |the |all |final ][|surgical |resection |inked |operative |excision |surgical resection ]margins[|| of resection| of excision]"
  margin: "[|surgical |resection |inked ||]margin[||| of resection| of excision]"
  clear: "[negative|negative for $any|free of $any|free|clear|uninvolved|not involved|uninvolved by $any|clear of $any|tumor-free|widely free|without $any]"
  node: "[lymph node|lymph node|lymph node|node]"
  met: "[metastatic carcinoma|metastatic carcinoma|metastasis|metastases|carcinoma|tumor|metastatic adenocarcinoma|malignancy|metastatic disease]"
  scheme: "[Nottingham|Nottingham|modified Bloom-Richardson|Elston|SBR|Scarff-Bloom-Richardson|Elston-Ellis|Bloom and Richardson|combined histologic|MBR]"
  of3: "[||||/3| of 3| (of 3)| out of 3]"
  er: "[ER|ER|estrogen receptor|estrogen receptors|oestrogen receptor|estrogen receptor (ER)|estrogen receptor protein|estrogen]"
  pr: "[PR|PgR|progesterone receptor|progesterone receptors|progesterone receptor (PR)|progesterone receptor (PgR)|progesterone]"
  her2: "[HER2|HER2|HER-2|Her2/neu|HER-2/neu|c-erbB-2|Her 2 neu|ERBB2|HER2 oncoprotein|HercepTest]"
  ish: "[FISH|FISH|by FISH|in situ hybridization|CISH|SISH|dual ISH|gene amplification]"
  way: "[anterior|posterior|deep|superior|inferior|medial|lateral]"
  benign: "[fibrocystic changes|usual ductal hyperplasia|sclerosing adenosis|fibroadenoma|apocrine metaplasia|columnar cell change|intraductal papilloma|atypical ductal hyperplasia|atypical lobular hyperplasia|radial scar|fat necrosis|biopsy site changes|duct ectasia|flat epithelial atypia]"
  other: "[perineural invasion|microcalcifications|skin involvement|Paget disease|chest wall invasion|nipple involvement]"
  part: "[A. |B. |C. |1. |2. |3) |Part B: |(D) |||]"
  breast: "[{side} breast|breast, {side}|{side} breast tissue|breast ({side})|{side} breast mass]"
  tubules: "[tubule formation|tubules|tubular differentiation|glandular (acinar)/tubular differentiation|glandular differentiation|architectural score|architecture|tubule score|gland formation]"
  nuclei: "[nuclear pleomorphism|nuclear grade|nuclei|nuclear score|pleomorphism|nuclear atypia]"
  mitoses: "[mitotic rate|mitotic count|mitoses|mitotic score|mitotic activity|mitotic index|mitosis]"
  score: "[: |: score | | = | score |: (score=| - |: score of ]"
  nodes: "[{?sentinel=yes}[sentinel $node[ #{n}|s|]|SLN[ #{n}|]|$node, sentinel]|{?sentinel=no}[axillary $node[s|]|axillary contents|non-sentinel $node|additional $node[s|]|level [I|II|III] nodes|intramammary $node]]"
  heading: "$part[$nodes, {side} axilla|{side} $nodes|$nodes], [excision|biopsy|dissection|resection][: |: // - |: // | - ]"
  e: "[{examined}|{examined:word}]"
  p: "[{positive}|{positive:word}]"
  ratio: "[ ({positive}/{examined})| ({positive}/{examined})| ({positive} of {examined})||]"
  invasive_margins: "[[Invasive carcinoma margins|Margin status for invasive carcinoma|Margins, invasive]$is[$clear{invasive_margin=negative}|all margins negative for invasive carcinoma{invasive_margin=negative}|[positive|involved|invasive carcinoma present at margin]{invasive_margin=positive}]|Margins uninvolved by invasive carcinoma{invasive_margin=negative}|Margin(s) [positive for|involved by] invasive carcinoma{invasive_margin=positive}][| // Distance [from|from invasive carcinoma to] closest margin$is{invasive_margin_mm}| // Distance to closest margin$is{invasive_margin_mm}][| // [Closest margin|Specify margin|Margin(s)]$is{invasive_margin_closest:direction}| ({invasive_margin_closest:direction})]"
  dcis_margins: "[[DCIS margins|Margin status for DCIS|Margins, in situ]$is[$clear{dcis_margin=negative}|all margins negative for DCIS{dcis_margin=negative}|[positive|involved|DCIS present at margin]{dcis_margin=positive}]|Margins uninvolved by DCIS{dcis_margin=negative}|Margin(s) [positive for|involved by] DCIS{dcis_margin=positive}][| // Distance [from|from DCIS to] closest margin$is{dcis_margin_mm}| // Distance to closest margin$is{dcis_margin_mm}][| // [Closest margin|Specify margin|Margin(s)]$is{dcis_margin_closest:direction}| ({dcis_margin_closest:direction})]"
  her2_lines: "[$her2[| IHC| by immunohistochemistry]$is[{her2:result}|{her2:result} ([score |]{her2:stain})|{her2:stain}|{her2:stain}, {her2:result}]|$her2[| IHC]$is[equivocal (2+)|2+] // $her2 $ish$is{her2:gene}|$her2 $ish$is{her2:gene}]"

values:
  side: {left: left, right: right}
  answer:
    present: "[present|present|identified|yes|seen|positive|present, focal|present, extensive|focally present|(+)]"
    absent: "[absent|not identified|not identified|no|not seen|negative|none|not present|none identified|none seen|not detected|no definite|(-)|nil]"
    indeterminate: "[indeterminate|suspicious|possible|probable|equivocal|cannot be excluded|suspicious but not definite|focally suspicious]"
  result:
    positive: "[positive|positive|positive|strongly positive|weakly positive|+ve|(+)|immunoreactive|pos]"
    negative: "[negative|negative|negative|-ve|(-)|neg|non-reactive]"
    equivocal: "[equivocal|borderline|indeterminate]"
  stain: {positive: "3+", negative: "[0|1+]", equivocal: "2+"}
  gene: {positive: "[amplified|positive|positive for amplification|amplification detected]", negative: "[not amplified|negative|non-amplified|no amplification|negative for amplification]"}
  stained: {positive: "[95|90|80|100|60|40|15|5|>90|91-100]%", negative: "[0|0|<1]%"}
  procedure:
    mastectomy: "[|total |simple |modified radical |skin-sparing |nipple-sparing |completion |radical ]mastectomy"
    lumpectomy: "[lumpectomy|partial mastectomy|segmental mastectomy|wide local excision|excisional biopsy|needle-localized excision|excision|segmentectomy|quadrantectomy|seed-localized lumpectomy]"
    re_excision: "[re-excision|reexcision|re-excision of margins|re-excision lumpectomy]"
    biopsy: "[core biopsy|needle core biopsy|ultrasound-guided core biopsy|stereotactic core needle biopsy|incisional biopsy|vacuum-assisted biopsy]"
  histologic_type:
    ductal: "[$inv [ductal|duct|ductal] $ca[||||, NOS|, no special type| with lobular features| with mucinous features| with focal micropapillary features| with apocrine features]|invasive [mammary |breast |]carcinoma[ of|,] no special type[| (ductal)]|invasive carcinoma, NST]"
    lobular: "[$inv [|pleomorphic ]lobular $ca[||, classic type]|invasive mammary carcinoma, lobular type]"
    mixed: "[$inv [mammary |]carcinoma with [mixed |]ductal and lobular features|$inv mixed ductal and lobular carcinoma|mixed $inv ductal and lobular carcinoma]"
    mucinous: "[$inv |][mucinous|colloid|mucinous (colloid)] $ca"
    tubular: "[$inv |]tubular carcinoma"
    medullary: "[$inv |]medullary carcinoma"
    metaplastic: "[$inv |]metaplastic carcinoma[|, spindle cell type| with squamous differentiation]"
    micropapillary: "$inv micropapillary carcinoma"
    papillary: "$inv [|solid ]papillary carcinoma"
    other: "[adenoid cystic carcinoma|$inv cribriform carcinoma|$inv apocrine carcinoma|secretory carcinoma|$inv neuroendocrine carcinoma]"
    adenocarcinoma: "[$inv |||colonic ]adenocarcinoma[|||, NOS| with mucinous features| with focal signet ring features]"
    mucinous_adenocarcinoma: "[mucinous adenocarcinoma|adenocarcinoma, mucinous type|colloid carcinoma]"
    signet_ring_cell_carcinoma: "signet[ |-]ring cell [adeno|]carcinoma"
  differentiated: {1: "well[ |-]differentiated", 2: "[moderately|moderately|well to moderately][ |-]differentiated", 3: "[poorly|poorly|moderately to poorly][ |-]differentiated"}
  level: {1: low, 2: "[intermediate|intermediate|low to intermediate]", 3: "[high|high|intermediate to high]"}
  grade: {1: "[1|1|I]", 2: "[2|2|2|II|II|1-2|I-II]", 3: "[3|3|3|III|III|2-3|II-III]"}
  tumour_quadrant:
    upper_outer: "[upper outer quadrant|UOQ|upper-outer quadrant|superolateral quadrant]"
    upper_inner: "[upper inner quadrant|UIQ|upper-inner quadrant]"
    lower_outer: "[lower outer quadrant|LOQ|lower-outer quadrant]"
    lower_inner: "[lower inner quadrant|LIQ|lower-inner quadrant]"
    central: "[central|subareolar|retroareolar] [region|area|breast|]"
  direction: {anterior: "[anterior|anterior|superficial]", posterior: "[posterior|deep|deep|basal]", superior: "[superior|superior|cranial]", inferior: "[inferior|inferior|caudal]", medial: medial, lateral: lateral}
  dcis_patterns: {solid: solid, cribriform: cribriform, comedo: comedo, papillary: papillary, micropapillary: micropapillary, other: "[apocrine|clinging|flat]"}
  focality:
    single: "[unifocal|single focus|single focus of invasive carcinoma|solitary|single]"
    multiple: "[multifocal|multiple foci|multicentric|multiple foci of invasive carcinoma|multiple]"
  site:
    cecum: "[cecum|caecum]"
    ascending_colon: "[ascending colon|right (ascending) colon]"
    hepatic_flexure: hepatic flexure
    transverse_colon: transverse colon
    splenic_flexure: splenic flexure
    descending_colon: "[descending colon|left (descending) colon]"
    sigmoid_colon: "[sigmoid colon|sigmoid]"
    rectosigmoid_junction: "[rectosigmoid|rectosigmoid junction|recto-sigmoid colon]"
    rectum: rectum

# A case takes one value of each list. The codebook's derivations and conditions then complete it.
cases:
  shared: &case
    tumour_size_mm: 4 7 9 11 12 14 15 17 18 21 22 25 28 32 35 42 55 70 1.5 12.5 >20
    lymphovascular_invasion: present present absent absent absent indeterminate
    pm: MX MX M0 M1
  breast-pathology:
    <<: *case
    side: left right
    procedure: mastectomy mastectomy mastectomy lumpectomy lumpectomy lumpectomy re_excision biopsy
    invasive_carcinoma: present present present present absent
    histologic_type: ductal ductal ductal ductal ductal ductal ductal ductal lobular lobular lobular mixed mixed mucinous tubular medullary metaplastic micropapillary papillary other
    glandular_score: 1 2 3 3
    nuclear_score: 1 2 3
    mitotic_score: 1 1 2 3
    foci_count: 1 1 1 2 2 3 4
    tumour_quadrant: upper_outer upper_outer upper_inner lower_outer lower_inner central upper_outer|lower_outer upper_inner|central
    tumour_clock: 1 2 3 4 5 6 7 8 9 10 11 12
    in_situ_type: dcis dcis dcis dcis dcis|lcis lcis - -
    dcis_grade: 1 2 3
    dcis_necrosis: present absent
    dcis_extent_mm: 3 6 13 16 24 30 45 60
    dcis_patterns: solid cribriform solid|cribriform solid|comedo cribriform|micropapillary cribriform|papillary solid|cribriform|comedo solid|other micropapillary
    invasive_margin: negative negative negative positive
    invasive_margin_mm: &distance 0.5 1 1.5 2 3 4 5 6 8 10 13 20 <1 <1 <2 <0.5 >10 >5
    invasive_margin_closest: &directions anterior posterior posterior superior inferior medial lateral anterior|superior posterior|medial inferior|lateral
    dcis_margin: negative negative negative positive
    dcis_margin_mm: *distance
    dcis_margin_closest: *directions
    largest_deposit_mm: 2.5 3 5 6 8 11 16 19 23
    extranodal_extension: present present absent absent absent indeterminate
    extranodal_extension_mm: 0.5 1 2 3 4 <1 >2
    pt: TX T0 Tis T1 T1mi T1a T1b T1c T2 T3 T4 T4a T4b T4c T4d
    pn: NX N0 N0 N1 N1mi N1a N1b N1c N2 N2a N2b N3 N3a N3b N3c
    er: positive positive negative
    pr: positive negative
    her2: positive negative negative equivocal
  colorectal-pathology:
    <<: *case
    site: cecum ascending_colon hepatic_flexure transverse_colon splenic_flexure descending_colon sigmoid_colon rectosigmoid_junction rectum
    histologic_type: adenocarcinoma adenocarcinoma adenocarcinoma mucinous_adenocarcinoma signet_ring_cell_carcinoma
    histologic_grade: 1 2 2 3
    perineural_invasion: present present absent absent absent indeterminate
    margin: negative negative positive
    pt: T1 T2 T3 T4 T4a T4b Tis
    pn: NX N0 N0 N1 N1a N1b N1c N2 N2a N2b

# Each topic gives at most one statement, in prose or as an answer on a form.
topics:
  breast diagnosis:
    prose:
      - "$part$breast, {procedure}[: // - |: // |: | - ]{histologic_type}[|||, [$scheme |histologic ||]grade {histologic_grade:grade}$of3|, {histologic_grade:differentiated}|, {histologic_grade:level} grade][|||, {tumour_size_mm}[| in greatest dimension]|, measuring {tumour_size_mm:dimensions}| ({tumour_size_mm})]"
      - "$part$breast, [{tumour_quadrant}|{tumour_clock} o'clock|{tumour_clock}:00], {procedure}: // [{histologic_grade:differentiated} |]{histologic_type}"
      - "{?procedure=mastectomy}A. $breast, [biopsy|excisional biopsy|lumpectomy|wide excision]: // {histologic_type}[|, {tumour_size_mm}] // B. $breast, {procedure}: // [No residual carcinoma|Biopsy site changes|Residual carcinoma at the biopsy cavity]"
      - "{?procedure=lumpectomy}A. $breast, {procedure}: // {histologic_type}[|, {tumour_size_mm}] // B. $breast, [additional |new |]$way margin, [excision|re-excision|biopsy]: // [Benign breast tissue|No tumor seen]"
      - "{procedure} [specimen |]of the {side} breast [with|shows|showing|containing] [a {tumour_size_mm} |a |]{histologic_type}[|, G{histologic_grade:digit}][| in the {tumour_quadrant}]"
      - "$part$breast, {procedure}: // [In situ and invasive|Invasive and in situ] [lobular carcinoma{histologic_type=lobular}{in_situ_type=lcis}|ductal carcinoma{histologic_type=ductal}{in_situ_type=dcis}][|, grade {histologic_grade:grade}][| ({tumour_size_mm})]"
      - "$part$breast, {procedure}: // {histologic_type} ({tumour_size_mm})[,|] [arising in|in a background of|associated with] [a {dcis_extent_mm} area of |extensive |][{dcis_grade:level}[ |-]grade |]$dcis{in_situ_type=dcis}"
      - "{?invasive_carcinoma=absent}$part$breast, {procedure}: // [- |][{dcis_grade:level}[ |-]grade |]$dcis{in_situ_type=dcis}[|, {dcis_extent_mm}][ // [No|No evidence of|Negative for|There is no] [invasive carcinoma|invasion|invasive or microinvasive carcinoma]| // Invasive carcinoma is not $seen|]{invasive_carcinoma=absent}"
      - "{?invasive_carcinoma=absent}$part$breast, {procedure}: // $lcis{in_situ_type=lcis}[ // No invasive carcinoma $seen|]{invasive_carcinoma=absent}"
      - "{?in_situ_type=}$part$breast, {procedure}: // [Benign breast tissue with |]$benign[| and $benign] // [[No|Negative for] [residual |][in situ or invasive carcinoma|invasive or in situ carcinoma]{in_situ=absent}|No [residual |]invasive carcinoma $seen|Negative for atypia and malignancy]{invasive_carcinoma=absent}"
    form:
      - "[Procedure|Specimen type|Operation|Type of specimen]$is{procedure} // [Specimen laterality|Laterality|Side]$is{side} // [[Histologic type|Tumor type|Type|Histological type|Histologic type of invasive carcinoma]$is{histologic_type}|Invasive carcinoma$is{invasive_carcinoma:answer}{?invasive_carcinoma=absent}|Histologic type$is$dcis{in_situ_type=dcis}{invasive_carcinoma=absent}]"
  colorectal diagnosis:
    prose:
      - "$part[Colon, |Large bowel, |]{site}, [resection|segmental resection|colectomy][: // |: // - |: ][{histologic_grade:differentiated} |]{histologic_type}[||, {tumour_size_mm}|, measuring {tumour_size_mm:dimensions}]"
      - "$part[Terminal ileum and colon|Colon and rectum|Colon], resection: // {histologic_type} [of|in|arising in] the {site}[|, grade {histologic_grade:grade}|, {histologic_grade:differentiated}| (G{histologic_grade:digit})][| // Tubular adenoma of the [cecum|transverse colon|rectum], {length}]"
    form:
      - "[Tumor site|Site|Location|Tumor location]$is{site} // [Histologic type|Tumor type]$is{histologic_type}"
  size:
    prose:
      - "[The |]$tumour [measures|measuring|is|spans|size is] [|approximately |up to ][{tumour_size_mm}|{tumour_size_mm:dimensions}][| in greatest dimension| in maximum diameter| microscopically| in largest extent]"
      - "{?focality=multiple}[Tumor sizes|Invasive carcinoma, multifocal]$is[{smaller} and {tumour_size_mm}|{tumour_size_mm} and {smaller}]{focality=multiple}"
      - "The invasive component measures {tumour_size_mm}[|; the whole lesion with in situ disease is {size}{@in_situ_type}]"
    form:
      - "[Tumor size|Tumour size|Size|Size of invasive carcinoma|Invasive tumor size|Size of invasive component|Maximum tumor diameter|Greatest dimension|Tumor size (largest focus)|Tumor size: Greatest dimension of largest invasive focus|Size of largest invasive carcinoma]$is[{tumour_size_mm}|{tumour_size_mm}|{tumour_size_mm:dimensions}][||| // Additional dimensions: 0.3 x 0.2 cm]"
      - "[Tumor size|Greatest dimension] [(cm)$is{tumour_size_mm:cm}|(mm)$is{tumour_size_mm:mm}]"
      - "Specimen size$is{size} // Tumor size$is{tumour_size_mm}"
  grade:
    prose:
      - "[$scheme |Histologic |Overall |]grade [is |]{histologic_grade:grade}$of3"
      - "The $tumour is {histologic_grade:differentiated}"
      - "$scheme [grade {histologic_grade:grade}$of3, |][total |]score [of |]{nottingham_score}[|/9| of 9| out of 9] ([$tubules {glandular_score:digit}$of3, $nuclei {nuclear_score:digit}$of3, $mitoses {mitotic_score:digit}$of3|{glandular_score:digit}+{nuclear_score:digit}+{mitotic_score:digit}|{glandular_score:digit}, {nuclear_score:digit}, {mitotic_score:digit}|T{glandular_score:digit} N{nuclear_score:digit} M{mitotic_score:digit}])"
      - "Grade {histologic_grade:grade} ({glandular_score:digit} + {nuclear_score:digit} + {mitotic_score:digit} = {nottingham_score}[|/9])"
      - "[Histologic grade {histologic_grade:grade}$of3[,| //] |][nuclear|nuclear|nuclear|cytologic] grade {nuclear_score:grade}$of3"
      - "$nuclei {nuclear_score:digit}, $tubules {glandular_score:digit} and $mitoses {mitotic_score:digit}"
    form:
      - "[Histologic grade|Grade|Overall grade|Tumor grade|Differentiation]$is[{histologic_grade:grade}$of3|grade {histologic_grade:grade}|{histologic_grade:differentiated}|G{histologic_grade:digit}: {histologic_grade:differentiated}]"
      - "[$scheme histologic score // |Histologic grade // |]$tubules$score{glandular_score:digit}$of3 // $nuclei$score{nuclear_score:digit}$of3 // $mitoses$score{mitotic_score:digit}$of3[|| ({n} per 10 HPF)][| // Total [$scheme |]score$is{nottingham_score}[|/9]][| // [Overall |$scheme ]grade$is[|Grade ]{histologic_grade:digit}| // Overall grade: Grade {histologic_grade:digit} (scores of [3, 4 or 5{?histologic_grade=1}|6 or 7{?histologic_grade=2}|8 or 9{?histologic_grade=3}])]"
      - "$tubules: [minimal, less than 10%|moderate, 10% to 75%|see score] (score[ |=| = ]{glandular_score:digit}) // $nuclei: [moderate increase in size|marked variation|variable] (score[ |=| = ]{nuclear_score:digit}) // $mitoses: [less than 10|10 to 20|{n}] mitoses per 10 HPF (score[ |=| = ]{mitotic_score:digit})"
  focality:
    prose:
      - "[The |]$tumour is {focality}"
      - "{?focality=multiple}[{foci_count:word}|{foci_count}] [separate |distinct |][foci of invasive carcinoma|invasive tumors|invasive foci|tumor nodules][| are $seen][|, the largest {tumour_size_mm}|, {tumour_size_mm} and 0.1 cm]"
    form:
      - "[Tumor focality|Focality]$is{focality}[| // Number of foci$is{foci_count}]"
      - "[Multifocal[| tumor]|Multifocality|Multicentricity]$is[[yes|present]{focality=multiple}|[no|absent|not identified]{focality=single}]"
  site:
    prose: ["The $tumour [is located|lies|is] [in the {tumour_quadrant}[| at {tumour_clock} o'clock]|at [the {tumour_clock} o'clock position|{tumour_clock}:00]][|, {length} from the nipple]"]
    form: ["[Tumor site|Site|Location|Tumor location]$is[[upper and lower outer|outer|lateral] quadrants{tumour_quadrant=upper_outer}{tumour_quadrant=lower_outer}|{tumour_quadrant}|{tumour_quadrant}, {tumour_clock} o'clock|{tumour_clock}:[00|30]|not specified|{tumour_quadrant} // Clock position$is{tumour_clock} o'clock]"]
  in situ:
    prose:
      - "[|Associated |Extensive |Focal ]$dcis{in_situ_type=dcis}[| is present], [[nuclear |]grade {dcis_grade:grade}$of3|{dcis_grade:level} [nuclear |]grade][|, {dcis_patterns} [type|pattern|types|patterns]][|, with [central |comedo |focal |comedo-type ]necrosis{dcis_necrosis=present}|, [without|with no|no] [comedo |]necrosis{dcis_necrosis=absent}][||, [spanning|measuring|extending over] {dcis_extent_mm}]"
      - "$dcis{in_situ_type=dcis}, {dcis_patterns} [type|patterns][|, {dcis_grade:level} grade][|, comprising {percent} of the tumor][| // $lcis is also present{in_situ_type=lcis}]"
      - "$lcis{in_situ_type=lcis}[| is $seen|, classic type][|. No $dcis is $seen{?in_situ_type=only lcis}]"
      - "[No $insitu[| is] $seen|$insitu is not $seen|Negative for $insitu|$insitu is [not present|absent]|$dcis: no DCIS is present|There is no [associated |]$insitu]{in_situ=absent}"
    form:
      - "$dcis$is[present|identified|yes]{in_situ_type=dcis}[| // Extensive intraductal component$is[negative|absent|present]][| // [Size (extent) of DCIS|Extent of DCIS|DCIS size|Estimated size of DCIS]$is{dcis_extent_mm}][| // [Architectural patterns|Pattern|DCIS type|Architecture]$is{dcis_patterns}] // [Nuclear grade|DCIS grade|Grade of DCIS]$is[{dcis_grade:level}|grade {dcis_grade:grade} ({dcis_grade:level})|{dcis_grade:grade}][| // Necrosis$is{dcis_necrosis:answer}| // Necrosis: present, central (expansive comedo necrosis){dcis_necrosis=present}][|| // $lcis$is[present{in_situ_type=lcis}|not identified{?in_situ_type=only dcis}]]"
      - "$insitu$is{in_situ:answer}{?in_situ=absent}[| // $lcis$is{in_situ:answer}]"
      - "$dcis$is[not identified|absent]{?in_situ_type=only lcis} // $lcis$is[present|identified]{in_situ_type=lcis}"
  vessels:
    prose:
      - "[$lvi is [|focally ]$seen|[Extensive|Focal] $lvi[| is $seen]|Positive for $lvi|There is $lvi|Tumor emboli are $seen in lymphatic channels|With $lvi|Negative for $other and positive for $lvi|No $other, but $lvi is $seen|Carcinomatous lymphangiosis]{lymphovascular_invasion=present}"
      - "[No [definite |evidence of |unequivocal ||]$lvi[| is $seen| $seen]|$lvi is not $seen|Negative for [|$other, |$other and |necrosis, $other, ]$lvi|$lvi is absent|Without $lvi|Neither $other nor $lvi is $seen|No $other or $lvi|$lvi and $other are not $seen|Positive for $other and negative for $lvi]{lymphovascular_invasion=absent}"
      - "[[Foci |Focus |][suspicious for|suggestive of] $lvi|[Possible|Probable] $lvi|$lvi [cannot be excluded|is suspected|is indeterminate]]{lymphovascular_invasion=indeterminate}"
    form: ["[$lvi|$lvi|$lvi|LVI]$is{lymphovascular_invasion:answer}"]
  nerves:
    prose:
      - "[$pni is $seen|Positive for $pni|[Extensive|Focal] $pni|Pn1]{perineural_invasion=present}"
      - "[No $pni[| is $seen]|$pni is not $seen|Negative for $pni|Pn0]{perineural_invasion=absent}"
      - "[No $lvi or $pni[| is $seen]{lymphovascular_invasion=absent}{perineural_invasion=absent}|Lymphovascular and $pni are $seen{lymphovascular_invasion=present}{perineural_invasion=present}|Negative for $lvi and positive for $pni{lymphovascular_invasion=absent}{perineural_invasion=present}]"
    form: ["$pni$is{perineural_invasion:answer}"]
  colorectal margins:
    prose:
      - "[$margins|Proximal and distal margins|Proximal, distal and radial margins] [are |]$clear{margin=negative}"
      - "[Proximal and distal margins are $clear // |]$tumour [is present at|involves|extends to|reaches] the [radial|circumferential|distal|mesenteric] $margin{margin=positive}"
    form:
      - "[Proximal margin$is$clear // Distal margin$is$clear // [Radial|Circumferential (radial)|Mesenteric] margin|Margins]$is[$clear{margin=negative}|[involved by invasive carcinoma|positive|involved]{margin=positive}]"
  margins:
    prose:
      - "[$margins [are |appear |]$clear|No $any [is $seen |]at $margins|$tumour does not [involve|reach|extend to] $margins|Completely excised]{invasive_margin=negative}{dcis_margin~negative}[||[; |. | // ][the |][closest|nearest] [margin |][is |]{invasive_margin_closest:direction}[, | at |: ]{invasive_margin_mm}| ([closest |]{invasive_margin_mm}, {invasive_margin_closest:direction})| by {invasive_margin_mm}]"
      - "[Invasive carcinoma|Invasive tumor|The tumor|Carcinoma] [is|lies|is located|is present|extends to|comes to] {invasive_margin_mm} [from|of] the [closest |nearest |]{invasive_margin_closest:direction} $margin{invasive_margin=negative}[|| and 2.5 cm from the $way margin|; all other margins are more than 2 cm away]{?dcis_margin=}"
      - "{?dcis_margin=}[Invasive carcinoma|The tumor|Carcinoma] is [{farther}[,| and] |]{invasive_margin_mm} from the {invasive_margin_closest:direction} $margin[|, {farther}| and {farther}]{invasive_margin=negative}"
      - "{?dcis_margin=}[Margins|Surgical margin status]$is[negative|uninvolved]{invasive_margin=negative}[ ({invasive_margin_mm})|; {invasive_margin_mm} [to |][the |]{invasive_margin_closest:direction} margin[|; {farther}]|, all {invasive_margin_mm}]"
      - "Invasive carcinoma is {invasive_margin_mm} from the {invasive_margin_closest:direction} $margin{invasive_margin=negative}[ and|;|. //] $dcis [is {dcis_margin_mm} from the {dcis_margin_closest:direction} $margin{dcis_margin=negative}|[is present at|involves] the {dcis_margin_closest:direction} $margin{dcis_margin=positive}]"
      - "[|Other margins are $clear // ][Invasive carcinoma|Invasive tumor|$inv carcinoma] [|focally ][is present at|involves|extends to|reaches|is transected at|touches ink at] the {invasive_margin_closest:direction} $margin{invasive_margin=positive}"
      - "The {invasive_margin_closest:direction} $margin is [positive for|involved by|focally involved by] invasive carcinoma{invasive_margin=positive}[|; the remaining margins are $clear]"
      - "$margins are [negative for|free of] [invasive and in situ carcinoma|invasive carcinoma and DCIS|both components]{invasive_margin=negative}{dcis_margin=negative}"
      - "{?invasive_carcinoma=absent}$dcis [is {dcis_margin_mm} from the {dcis_margin_closest:direction} $margin{dcis_margin=negative}|[is present at|involves|extends to] the {dcis_margin_closest:direction} $margin{dcis_margin=positive}]"
    form:
      - "[Margins|Surgical margins|Margin status|Resection margins]$is$clear{invasive_margin=negative}{dcis_margin~negative}[| // [Distance from closest margin|Distance to nearest margin|Closest margin|Clearance]$is{invasive_margin_mm}[| ({invasive_margin_closest:direction})|, {invasive_margin_closest:direction}| // [Specify margin|Closest margin]$is{invasive_margin_closest:direction}]]"
      - "$invasive_margins[| // $dcis_margins| // $dcis_margins]"
      - "{?invasive_carcinoma=absent}$dcis_margins"
      - "Distance of invasive tumor from margins: // {invasive_margin_closest:direction}$is{invasive_margin_mm}{invasive_margin=negative} // [Other margins|Remaining margins]$is[2.5 cm|> 25 mm|3 cm]"
  node specimen:
    prose:
      - "{?positive=0}$heading[$e [benign |reactive ||]$node[s|][,| are|] [negative for $met|with no $met|free of $met|without evidence of $met|no tumor seen]$ratio|No $met [$seen |]in $e $node[s|]$ratio|Negative for $met ({positive}/{examined})|$e [benign|negative|reactive] $node[s|]$ratio|[0|None|Zero] of $e $node[s|] [involved|positive|with $met]]"
      - "{?positive=0}{?examined=1}$heading[[Benign|Reactive] $node|$node, negative for $met|No $met $seen|A single $node without $met]"
      - "{?positive=0}$heading[Isolated tumor cells in one of $e $node[s|]|$e $node[s|] involved by [small lymphocytic lymphoma|granulomas]; no $met]"
      - "{?positive=filled}{?positive=not 0}$heading[$met [in|involving|present in|to] $p [of|out of] $e $node[s|]$ratio|$p [of|out of] $e $node[s|] [are |][positive for|with|contain|involved by|show] $met$ratio|Positive for $met ({positive}/{examined})|$e $node[s|], $p [with|positive for|containing] $met|{positive}/{examined} $node[s|] positive]"
      - "{?positive=1}{?examined=1}$heading[$node [positive for|with] $met|Metastatic carcinoma]"
  colorectal nodes:
    prose:
      - "{?positive=0}[$e [regional |pericolic |mesenteric |]$node[s|s|][,| are|] [negative for $met|free of $met|with no $met]$ratio|No $met in $e $node[s|]$ratio|Lymph nodes$is[negative |]{positive}/{examined}]"
      - "{?positive=not 0}[$met in $p [of|out of] $e [regional |pericolic |]$node[s|s|]$ratio|$p of $e $node[s|] [positive for|contain] $met$ratio]"
      - "[Regional lymph nodes (positive/total)$is{positive}[/|:]{examined}|[Total number|Number of lymph nodes|Number] examined$is{examined} // Number [of lymph nodes |][involved|positive]$is{positive}]"
  node totals:
    prose:
      - "[In total|Overall|In summary], {nodes_positive} of {nodes_examined} $node[s|] [are positive|contain $met][|, including {sentinel_nodes_examined} sentinel node[s|]]"
    form:
      - "[Total number of lymph nodes examined[| (sentinel and nonsentinel)]|Number of lymph nodes examined|Total nodes|Nodes examined|Number examined]$is{nodes_examined}[| // [Number of sentinel [lymph |]nodes examined|Sentinel nodes examined]$is{sentinel_nodes_examined}] // [[Number of [lymph nodes|nodes] [involved|with $met|positive]|Number positive|Positive nodes]$is{nodes_positive}|Number of lymph nodes with macrometastases[| (>2 mm)]$is{nodes_macro} // Number of lymph nodes with micrometastases[| (>0.2 mm to 2 mm and/or >200 cells)]$is{nodes_micro}[| // Number of lymph nodes with isolated tumor cells[| (≤0.2 mm)]$is[0]]]"
      - "[Lymph nodes|Nodal status|Lymph nodes (positive/total)]$is{nodes_positive}[/| of ]{nodes_examined}"
      - "{?nodes_examined=0}[Lymph nodes|Regional lymph nodes]$is[no lymph nodes submitted or found|none submitted|not sampled|no nodes present]{nodes_examined=0}"
  deposit:
    prose:
      - "{@nodes_positive}[The largest|Largest] [metastatic deposit|metastasis|metastatic focus|tumor deposit] [measures |is |]{largest_deposit_mm}[|, with $ene{extranodal_extension=present}|, [without|with no] $ene{extranodal_extension=absent}|, in a node of {size}]"
      - "{@nodes_positive}[$ene is $seen{extranodal_extension=present}[|, measuring {extranodal_extension_mm}| ({extranodal_extension_mm})]|[No $ene[| is $seen]|$ene is not $seen|Negative for $ene|The metastasis is confined to the node]{extranodal_extension=absent}|Suspicious for $ene{extranodal_extension=indeterminate}|Tumor extends [through the capsule |]into perinodal fat{extranodal_extension=present}]"
    form:
      - "{@nodes_positive}[[Size of largest metastatic deposit|Largest metastasis|Size of largest nodal metastasis]$is{largest_deposit_mm} // |]$ene$is{extranodal_extension:answer}[| // Extent of $ene$is{extranodal_extension_mm}]"
  stage:
    prose:
      - "[Pathologic stage|AJCC stage|TNM|Stage|pTNM|Tumor classification|AJCC (7th edition)]$is[p|p|p|yp|]{pt}[||(m)][ |, |][p|]{pn}[|||(sn)|(i-)][| [p|]{pm}]"
    form:
      - "[Primary tumor[| (pT)| (invasive carcinoma)]|pT category|Tumor (T)]$is[p|p|]{pt}[||: Tumor more than 2 cm but not more than 5 cm in greatest dimension{?pt=T2}] // [Regional lymph nodes[| (pN)]|pN category|Nodes (N)]$is[|||(sn)][p|p|]{pn}[||: Metastases in 1 to 3 axillary lymph nodes{?pn=N1a}][| // [Distant metastasis[| (pM)]|pM category]$is[[p|]{pm}|not applicable]]"
  receptors:
    prose:
      - "[The tumor is |Tumor cells are |By immunohistochemistry: |]$er {er:result}[| ({er:stained})], $pr {pr:result}[| ({pr:stained})][|[,| and] $her2 {her2:result}[| ({her2:stain})]]"
      - "$er, $pr and $her2 are {er:result}, {pr:result} and {her2:result}, respectively"
      - "[The tumor is|Tumor cells are] [positive for $er and $pr{er=positive}{pr=positive}|negative for $er and $pr{er=negative}{pr=negative}|positive for $er and negative for $pr{er=positive}{pr=negative}|negative for $pr and positive for $er{er=positive}{pr=negative}][|. $her2 is {her2:result}]"
      - "Triple negative (ER, PR and HER2){er=negative}{pr=negative}{her2=negative}"
      - "The $er [activity|status|assay] [was judged as|is|was] {er:result}[| with {er:stained} of nuclei staining] // The $pr [activity|status|assay] [was judged as|is|was] {pr:result}"
      - "[$er, $pr and $her2|Receptor studies|Hormone receptors] [are pending|will be reported in an addendum|have been ordered|were performed on the prior biopsy and are not repeated]"
    form:
      - "$er$is[{er:result}[|, {er:stained}| ({er:stained} of cells)]|{er:stained}[|, {er:result}| positive cells]] // $pr$is[{pr:result}[|, {pr:stained}| ({pr:stained} of cells)]|{pr:stained}[|, {pr:result}| positive cells]][| // $her2_lines| // $her2_lines| // $her2_lines| // $her2$is[pending|not performed]][|| // Ki-67$is{percent}]"
  asides:
    prose:
      - "[Non-neoplastic breast|Additional findings|Other findings]$is$benign[| and $benign]"
      - "[Skin and nipple|Skeletal muscle|Nipple|Appendix] [negative for $any|unremarkable|not involved]"
      - "Microcalcifications$is[present in benign tissue|not identified|present]"
      - "[Reference ranges|Scoring|Note]: [$er and $pr are positive if 1% or more of nuclei stain and negative if less than 1%|$her2 0 or 1+ is negative, 2+ is equivocal and 3+ is positive|grade 1 = 3-5 points, grade 2 = 6-7 points, grade 3 = 8-9 points|a ratio of 2.0 or more is amplified|micrometastases are larger than 0.2 mm and no larger than 2 mm]"
      - "[Positive and negative controls stained appropriately|Internal controls are positive|Cold ischemia time is less than 1 hour|Sections were examined at {n} levels|Results were discussed with the surgeon at {n}:30]"
      - "[E-cadherin|p63|Cytokeratin|CK5/6|MLH1] [is|staining is] [positive|negative]"
  unanswered:
    prose:
      - "[$ene|Size of largest metastatic deposit|$lvi|$her2|$er|Treatment effect|Distance to closest margin|Mitotic rate|Extent of DCIS]$is[N/A|not applicable|not applicable|not specified|see below]"
      - "[Tumor focality|Tumor site|Histologic grade|Tumor size|$lvi|$ene|Necrosis|Nuclear grade|Margins|Closest margin|Number of foci|$dcis|$er|$pr|$her2|Primary tumor (pT)|Number of sentinel nodes examined|Mitotic rate][:|][||| cannot be determined| // Cannot be assessed| not stated| see comment]"
      - "[$er|$pr|$her2|$lvi] [Negative Positive|Positive / Negative|Yes No]"
      - "[If invasive carcinoma is found, please obtain ER, PR and HER2|Tumor nuclei make up about {percent} of the nuclei|The tumor grows in solid nests, cords and tubules|Lymph node sampling: sentinel nodes with partial axillary dissection]"
  history:
    prose:
      - "[History of|Status post excision of|Prior|Family history of] [$dcis|invasive lobular carcinoma|breast cancer|colon cancer|melanoma][| {n} years ago]"
      - "[Mass|Abnormal mammogram|Lesion|Calcifications][|, {length} on imaging|, clinical stage cT2 N1][|, rule out carcinoma|, evaluate for $lvi]"
  gross:
    prose:
      - "Received [fresh|in formalin] is a [{n}0 g, |]{size} [portion of fibrofatty tissue|specimen|segment of tissue][| with a {size} ellipse of skin][|. A suture marks {n} o'clock|. The $way margin is inked black and the $way margin blue]"
      - "{@tumour_size_mm}Sectioning reveals a [firm|stellate|tan-white|ill-defined] [mass|lesion] [measuring|of] {size}[|{@invasive_margin_mm}, {length} from the $way margin]"
      - "[Sectioning reveals|Cut surfaces show|There is|On sectioning there is] a [firm|stellate|tan-white|gritty] [mass|tumor|lesion|nodule][{!tumour_size_mm} [measuring|of] {tumour_size_mm:dimensions}|{@tumour_size_mm} measuring {size}|][| [located |centered |]in the {tumour_quadrant}| at {tumour_clock} o'clock| in the {tumour_quadrant} at {tumour_clock}:00]{?invasive_carcinoma=not absent}"
      - "{!invasive_margin_mm}{@invasive_margin}[The mass|The tumor|It|The lesion] [is|lies|is located|grossly extends to|approaches to|comes] {invasive_margin_mm} [from|of] the [inked |nearest |closest |]{invasive_margin_closest:direction} $margin[|, 3.5 cm from the skin| and {farther}|, {farther} and {farther}]"
      - "{@invasive_margin_mm}The [mass|tumor] is [grossly |]{farther}[| and {farther}]"
      - "[The biopsy cavity|A hemorrhagic cavity|An area of fibrosis|A scar|The skin ellipse|A cyst] [measures {size}|is {length} from the $way margin|lies at {n} o'clock]"
      - "[A{n}: |B{n} - |Block {n}: ][upper outer quadrant|lower inner quadrant|random upper inner and lower outer quadrants|$way margin|tumor with closest $way margin|nipple]"
      - "{@nodes_examined}[{n}|Several|Multiple] possible lymph nodes are found, up to {length}. [A{n}: one node, bisected|B{n}: {n} nodes|Submitted in {n} cassettes]"

# Each codebook's topics, with the chance that each appears.
reports:
  breast-pathology: {breast diagnosis: 1, size: 0.5, grade: 0.6, focality: 0.3, site: 0.25, in situ: 0.7, vessels: 0.7, margins: 0.8, node specimen: 0.75, node totals: 0.35, deposit: 0.7, stage: 0.5, receptors: 0.6, asides: 0.6, unanswered: 0.6}
  colorectal-pathology: {colorectal diagnosis: 1, size: 0.7, grade: 0.5, vessels: 0.7, nerves: 0.6, colorectal margins: 0.8, colorectal nodes: 0.9, stage: 0.7, asides: 0.2}
headings:
  title: "[SURGICAL PATHOLOGY REPORT|PATHOLOGY REPORT|Histopathology report|]"
  prose: "[FINAL DIAGNOSIS|DIAGNOSIS|Diagnosis:|FINAL PATHOLOGIC DIAGNOSIS:|Conclusion:|INTERPRETATION|]"
  form: "[SYNOPTIC REPORT|CANCER CASE SUMMARY|Synoptic summary:|Tumor checklist|]"
  history: "[CLINICAL HISTORY|Clinical information:|History:]"
  gross: "[GROSS DESCRIPTION|Macroscopy:|Gross:]"
