# Fictitious sentences with model-labelled values, by kind. Each is read after its group's `opening`.
# A value of `marked` means that the field must be marked, whatever it holds.

- kind: several labels with tick boxes on a line
  codebook: breast-pathology
  opening: &breast "FINAL DIAGNOSIS\nA. Left breast, lumpectomy:\nInvasive ductal carcinoma, grade 2.\n"
  sentences:
    - - "ER: [X] Positive [ ] Negative   PR: [ ] Positive [X] Negative"
      - {er: positive, pr: negative}
    - - "ER: Positive ☐ Negative ☒ PR: Positive ☒ Negative ☐"
      - {er: negative, pr: positive}
    - - "ER ☐ Positive ☒ Negative PR ☒ Positive ☐ Negative"
      - {er: negative, pr: positive}
    - - "Lymphovascular invasion: Present [X] Absent [ ]     Tumour size: 18 mm"
      - {tumour_size_mm: 18, lymphovascular_invasion: present}
    - - "ER: [X] Positive [ ] Negative | PR: [ ] Positive [ ] Negative"
      - {er: positive, pr: marked}
    - - "ER: [X] Positive [ ] Negative Androgen receptor: [ ] Positive [X] Negative"
      - {er: positive}
    - - "ER: [ ] Negative [X] Positive, percentage: 90%"
      - {er: positive}
    - - "Margins: [ ] Negative   [ ] Positive, specify margin: deep"
      - {invasive_margin: marked}
    - - "Lymphovascular invasion: [ ] Present [X] Not Identified [ ] Indeterminate"
      - {lymphovascular_invasion: absent}
    - - "Margins:   [ ] Involved by DCIS   [X] Uninvolved by DCIS   [ ] Close"
      - {invasive_margin: ""}
    - - "Histologic type: [ ] Lobular Carcinoma   [X] Ductal Carcinoma   [ ] Mixed"
      - {histologic_type: ductal}
    - - "Histologic type: [ ] Invasive Lobular Carcinoma [X] Invasive Ductal Carcinoma [ ] Other"
      - {histologic_type: ductal}
    - - "In situ: [X] No DCIS [ ] Extensive DCIS [ ] Focal DCIS"
      - {in_situ: absent}
    - - "Grade: ☐ 1 ☒ 2 ☐ 3 LVI: ☒ Yes ☐ No"
      - {lymphovascular_invasion: present}
    - - "ER Pos ☒ Neg ☐ PR Pos ☐ Neg ☒"
      - {er: positive, pr: negative}
    - - "1. ER: [X] Positive [ ] Negative   2. PR: [ ] Positive [X] Negative"
      - {er: positive, pr: negative}
    - - "ER: [X] Positive [ ] Negative / PR: [ ] Positive [X] Negative"
      - {er: positive, pr: negative}
    - - "ER:[X]Positive[ ]Negative PR:[ ]Positive[X]Negative"
      - {er: positive, pr: negative}
    - - "Lymphovascular invasion [ ] Yes [X] No    Extranodal extension [X] Yes [ ] No"
      - {lymphovascular_invasion: absent, extranodal_extension: present}
    - - "Skin ulceration: [X] Present [ ] Absent    Lymphovascular invasion: [ ] Present  [X] Absent"
      - {lymphovascular_invasion: absent}

- kind: fractions, raised points and units
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "Tumour size: 18 mm / cm"
      - {tumour_size_mm: marked}
    - - "Tumour size: 18 mm  cm"
      - {tumour_size_mm: marked}
    - - "Tumour size: 1.8 ☐ mm ☐ cm"
      - {tumour_size_mm: marked}
    - - "Tumour size: 1½ cm"
      - {tumour_size_mm: 15}
    - - "Tumour size: ¾ cm"
      - {tumour_size_mm: 7.5}
    - - "The carcinoma measures 2 1/2 x 1 1/4 cm."
      - {tumour_size_mm: 25}
    - - "The carcinoma measures 1 x 3/4 cm."
      - {tumour_size_mm: 10}
    - - "Tumour size: 1∙8 cm"
      - {tumour_size_mm: 18}
    - - "Margins negative. Carcinoma is 0·5 mm from the deep margin."
      - {invasive_margin_mm: 0.5}
    - - "Margins negative. Carcinoma is less than ½ mm from the deep margin."
      - {invasive_margin_mm: <0.5}
    - - "Tumour size: 1,5 cm"
      - {tumour_size_mm: 15}
    - - "Tumour size: 3 1/2cm"
      - {tumour_size_mm: 35}
    - - "Tumour size: 1 3/8 cm"
      - {tumour_size_mm: 13.8}
    - - "Tumour size: 1 and 1/2 cm"
      - {tumour_size_mm: 15}
    - - "Tumour size: 1⁄2 cm"
      - {tumour_size_mm: 5}

- kind: denied lists
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "Negative for DCIS, positive for lymphovascular invasion."
      - {lymphovascular_invasion: present, in_situ: absent}
    - - "No necrosis, DCIS and lymphovascular invasion are seen."
      - {lymphovascular_invasion: marked}
    - - "Negative for DCIS, lymphovascular invasion present."
      - {lymphovascular_invasion: present}
    - - "The tumour is free of necrosis and shows lymphovascular invasion."
      - {lymphovascular_invasion: present}
    - - "No necrosis and focal lymphovascular invasion is present."
      - {lymphovascular_invasion: present}
    - - "Necrosis, DCIS and lymphovascular invasion are not seen."
      - {lymphovascular_invasion: absent, in_situ: absent}
    - - "Negative for: necrosis, lymphovascular invasion, DCIS."
      - {lymphovascular_invasion: absent, in_situ: absent}
    - - "There is no evidence of skin ulceration, dermal involvement, Paget disease of the nipple, skeletal muscle invasion, tumour necrosis or lymphovascular invasion."
      - {lymphovascular_invasion: absent}
    - - "Negative for DCIS yet positive for LVI."
      - {lymphovascular_invasion: present}
    - - "Negative for DCIS and lymphovascular invasion present."
      - {lymphovascular_invasion: present}
    - - "Absence of necrosis and presence of lymphovascular invasion."
      - {lymphovascular_invasion: present}
    - - "NEGATIVE FOR PERINEURAL INVASION AND POSITIVE FOR ANGIOLYMPHATIC INVASION."
      - {lymphovascular_invasion: present}
    - - "The tumor is positive for ER, PR and negative for HER2."
      - {er: positive, pr: positive, her2: negative}
    - - "Negative for necrosis and focally positive for lymphovascular invasion."
      - {lymphovascular_invasion: present}
    - - "Negative for necrosis and demonstrates lymphovascular invasion."
      - {lymphovascular_invasion: present}
    - - "Lymphovascular invasion, perineural invasion, necrosis: absent"
      - {lymphovascular_invasion: absent}
    - - "Negative for DCIS and LCIS, and positive for lymphovascular invasion."
      - {lymphovascular_invasion: present, in_situ: absent}

- kind: plus and minus signs
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "The sections are +ve for lymphovascular invasion."
      - {lymphovascular_invasion: present}
    - - "Lymphovascular invasion: -ve"
      - {lymphovascular_invasion: absent}
    - - "LVI (-)"
      - {lymphovascular_invasion: absent}
    - - "LVI (+)"
      - {lymphovascular_invasion: present}
    - - "Lymphovascular invasion: (+)"
      - {lymphovascular_invasion: present}
    - - "Lymphovascular invasion: +"
      - {lymphovascular_invasion: present}
    - - "LVI-, DCIS+"
      - {lymphovascular_invasion: absent, in_situ: present}
    - - "Neg for lymphovascular invasion."
      - {lymphovascular_invasion: absent}
    - - "Margins -ve."
      - {invasive_margin: negative}
    - - "Deep margin +ve."
      - {invasive_margin: positive}
    - - "ER (+) PR (–) HER2 (3+)"
      - {er: positive, pr: negative, her2: positive}
    - - "ER +ve, PR -ve, HER2 -ve"
      - {er: positive, pr: negative, her2: negative}
    - - "ER+/PR-/HER2-"
      - {er: positive, pr: negative, her2: negative}
    - - "ER+ PR- HER2-"
      - {er: positive, pr: negative, her2: negative}
    - - "ER (+++), PR (-), HER2 (+++)"
      - {er: positive, pr: negative, her2: positive}
    - - "ER (+, 90%), PR (-, 0%), HER2 (++)"
      - {er: positive, pr: negative, her2: equivocal}
    - - "ER/PR (-)"
      - {er: negative, pr: negative}
    - - "Vascular invasion (-), perineural invasion (-)"
      - {lymphovascular_invasion: absent}
    - - "Margins: -ve"
      - {invasive_margin: negative}
    - - "Margins (-)"
      - {invasive_margin: negative}
    - - "Resection margins (–), lymphovascular invasion (+)"
      - {invasive_margin: negative, lymphovascular_invasion: present}
    - - "ER − ve, PR + ve"
      - {er: negative, pr: positive}
    - - "ER: -\nPR: +\nHER2: -"
      - {er: marked, pr: positive}
    - - "ER pos, PR neg, HER2 neg"
      - {er: positive, pr: negative, her2: negative}
    - - "LVI: neg"
      - {lymphovascular_invasion: absent}

- kind: stage codes and labelled counts
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "pT2 pN0 L1 V0 Pn1"
      - {pn: N0, lymphovascular_invasion: present}
    - - "pT1c, Pn0, pN1a"
      - {pn: N1a}
    - - "pT2N1aL0V0Pn0R0"
      - {pn: N1a}
    - - "PT2 PN1"
      - {pn: N1, pt: T2}
    - - "Pt2 Pn1 Mx"
      - {pn: N1}
    - - "PT2 PN0 L0 V0 PN1 R0"
      - {pn: N0}
    - - "Perineural invasion: Pn1"
      - {pn: ""}
    - - "Pt is a 54 year old."
      - {pt: ""}
    - - "Stage: pT is N0"
      - {pt: Tis}
    - - "Stage: pT 2 pN 0"
      - {pt: T2, pn: N0}

- kind: stage codes and labelled counts
  codebook: colorectal-pathology
  opening: &colon "FINAL DIAGNOSIS\nSigmoid colon, resection:\nInvasive adenocarcinoma, moderately differentiated.\n"
  sentences:
    - - "pT3 pN0 L0 V0 Pn1 R0"
      - {pn: N0, perineural_invasion: present}
    - - "pT3 pN1a (1/14) L1 V1 Pn0"
      - {pn: N1a, perineural_invasion: absent}
    - - "Perineural invasion: Pn1"
      - {perineural_invasion: present, pn: ""}
    - - "Lymph nodes (positive/examined): 2/17"
      - {nodes_examined: 17, nodes_positive: 2}
    - - "Nodes examined / nodes positive: 21 / 4"
      - {nodes_examined: 21, nodes_positive: 4}
    - - "Tumor is present at the circumferential resection margin. Proximal and distal margins are negative."
      - {margin: positive}
    - - "Proximal and distal margins are clear but the CRM is involved."
      - {margin: positive, margin_closest: radial}
    - - "Lymphovascular and perineural invasion are present and absent, respectively."
      - {lymphovascular_invasion: present, perineural_invasion: absent}

- kind: respectively
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "HER2, ER and PR are negative, positive and positive, respectively."
      - {er: positive, pr: positive, her2: negative}
    - - "ER and PR are respectively negative and positive."
      - {er: negative, pr: positive}
    - - "ER and PR are positive (90% and 40%, respectively)."
      - {er: positive, pr: positive, er_percent: 90, pr_percent: 40}
    - - "ER/PR/HER2: positive/negative/negative"
      - {er: positive, pr: negative, her2: negative}
    - - "ER, PR, HER2: negative, negative, positive"
      - {er: negative, pr: negative, her2: positive}
    - - "ER and PR Allred scores are 8/8 and 0/8 respectively."
      - {er: positive, pr: negative}
    - - "ER, Ki-67 and PR are positive, high and negative, respectively."
      - {er: positive, pr: negative}
    - - "The invasive carcinoma and DCIS measure 12 mm and 30 mm, respectively."
      - {tumour_size_mm: 12, dcis_extent_mm: 30}
    - - "DCIS and invasive carcinoma measure 30 and 12 mm respectively."
      - {tumour_size_mm: 12, dcis_extent_mm: 30}
    - - "Margins clear. The anterior and posterior margins are 5 mm and 2 mm away, respectively."
      - {invasive_margin_mm: 2, invasive_margin_closest: posterior}
    - - "Carcinoma is 2 mm and 7 mm from the superior and medial margins respectively."
      - {invasive_margin_mm: 2, invasive_margin_closest: superior}
    - - "Tubule, nuclear and mitotic scores are 3, 2 and 1, respectively."
      - {glandular_score: 3, nuclear_score: 2, mitotic_score: 1}
    - - "DCIS and lymphovascular invasion are present and absent, respectively."
      - {in_situ: present, lymphovascular_invasion: absent}
    - - "Two tumours measure 12 mm and 21 mm, respectively."
      - {tumour_size_mm: 21}
    - - "Estrogen receptor and progesterone receptor are positive (95%) and negative (<1%), respectively."
      - {er: positive, pr: negative}
    - - "Receptors: ER and PR are positive and negative, respectively."
      - {er: positive, pr: negative}
    - - "ER and PR: positive and negative, respectively"
      - {er: positive, pr: negative}
    - - "ER, PR, HER2 are positive, positive, negative respectively."
      - {er: positive, pr: positive, her2: negative}
    - - "ER & PR are negative & positive respectively."
      - {er: negative, pr: positive}
    - - "ER and HER2 were performed and are negative and positive (3+), respectively."
      - {er: negative, her2: positive}
    - - "ER and PR are +ve and -ve respectively."
      - {er: positive, pr: negative}
    - - "Margins clear. Distances to the superior, inferior and deep margins are 4, 1 and 8 mm, respectively."
      - {invasive_margin_mm: 1, invasive_margin_closest: inferior}
    - - "ER and PR are positive and negative resp."
      - {pr: negative}

- kind: respectively
  codebook: breast-pathology
  opening: &axilla "FINAL DIAGNOSIS\nA. Left breast, lumpectomy:\nInvasive ductal carcinoma, grade 2.\nB. Left axillary lymph nodes, dissection:\n"
  sentences:
    - - "Sentinel and non-sentinel lymph nodes show metastases in 1/2 and 3/10, respectively."
      - {nodes_positive: 4, nodes_examined: 12, sentinel_nodes_examined: 2}
    - - "Levels I and II contain 2/8 and 0/4 positive nodes, respectively."
      - {nodes_positive: 2, nodes_examined: 12}

- kind: included and remaining nodes, and other diseases
  codebook: breast-pathology
  opening: *axilla
  sentences:
    - - "Four lymph nodes involved by toxoplasmosis. No metastatic carcinoma."
      - {nodes_positive: 0}
    - - "One lymph node contains metastatic carcinoma; the other nine nodes are benign."
      - {nodes_positive: 1, nodes_examined: 10}
    - - "Metastatic carcinoma in one lymph node, with 7 other nodes free of tumour."
      - {nodes_positive: 1, nodes_examined: 8}
    - - "Fourteen lymph nodes, including three sentinel nodes, are negative for carcinoma."
      - {nodes_positive: 0, nodes_examined: 14, sentinel_nodes_examined: 3}
    - - "Metastatic carcinoma in 5/18 lymph nodes, inclusive of 1/1 apical node."
      - {nodes_positive: 5, nodes_examined: 18}
    - - "Eighteen lymph nodes, including two nodes with metastatic carcinoma."
      - {nodes_positive: 2, nodes_examined: 18}
    - - "Eleven lymph nodes are negative and one is positive for metastatic carcinoma."
      - {nodes_positive: 1, nodes_examined: 12}
    - - "Ten of twelve lymph nodes are negative; the remaining two contain metastatic carcinoma."
      - {nodes_positive: 2, nodes_examined: 12}
    - - "Four lymph nodes positive for follicular lymphoma (4/4). No carcinoma."
      - {nodes_positive: 0, nodes_examined: 4}
    - - "Two of 9 lymph nodes contain silicone granulomas."
      - {nodes_positive: 0, nodes_examined: 9}
    - - "Lymphoma involving 3 of 3 lymph nodes."
      - {nodes_positive: 0, nodes_examined: 3}
    - - "One of 6 lymph nodes involved by metastatic carcinoma and CLL/SLL."
      - {nodes_positive: 1, nodes_examined: 6}
    - - "One of three lymph nodes involved by isolated tumor cells."
      - {nodes_positive: 0, nodes_examined: 3}
    - - "2/12 nodes +ve"
      - {nodes_positive: 2, nodes_examined: 12}
    - - "Two of twenty lymph nodes are involved (2/20), including one of three sentinel nodes (1/3)."
      - {nodes_positive: 2, nodes_examined: 20, sentinel_nodes_examined: 3}
    - - "One lymph node is positive for carcinoma. The other nine show no tumour."
      - {nodes_positive: 1, nodes_examined: 10}
    - - "Ten lymph nodes are negative. The remaining two lymph nodes contain metastatic carcinoma."
      - {nodes_positive: 2, nodes_examined: 12}
    - - "Two nodes contain carcinoma, while the remaining twelve do not."
      - {nodes_positive: 2, nodes_examined: 14}
    - - "Five lymph nodes, positive for low-grade B-cell lymphoma."
      - {nodes_positive: 0}
    - - "Two of three lymph nodes are partially involved by mantle cell lymphoma."
      - {nodes_positive: 0, nodes_examined: 3}
    - - "Lymph nodes: involved by follicular lymphoma (3/5)"
      - {nodes_positive: 0}
    - - "Granulomatous inflammation involves 3 of 9 lymph nodes."
      - {nodes_positive: 0}

- kind: included and remaining nodes, and other diseases
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "B. Left sentinel node, biopsy: One node negative (0/1).\n\nFROZEN SECTION DIAGNOSIS\nLeft sentinel lymph node: negative (0/1)."
      - {nodes_positive: 0, nodes_examined: 1}

- kind: an involved margin among clear ones
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "All margins are negative except the anterior."
      - {invasive_margin: positive, invasive_margin_closest: anterior}
    - - "All margins are clear by 10 mm except the deep margin, which is 2 mm."
      - {invasive_margin: negative, invasive_margin_mm: 2, invasive_margin_closest: posterior}
    - - "Superior and inferior margins negative; deep margin positive."
      - {invasive_margin: positive, invasive_margin_closest: posterior}
    - - "Peripheral margins are clear; however, carcinoma is present on ink posteriorly."
      - {invasive_margin: positive, invasive_margin_closest: posterior}
    - - "No tumour at the anterior or medial margins, but tumour extends to the deep margin."
      - {invasive_margin: positive, invasive_margin_closest: posterior}
    - - "Excision appears incomplete."
      - {invasive_margin: positive}
    - - "The tumour is not completely excised at the deep margin. Other margins clear."
      - {invasive_margin: positive, invasive_margin_closest: posterior}
    - - "Ink on tumour at the medial margin. All other margins negative."
      - {invasive_margin: positive, invasive_margin_closest: medial}
    - - "Carcinoma is 2 mm from the deep margin. Other margins are clear."
      - {invasive_margin: negative, invasive_margin_mm: 2}
    - - "Except for the anterior margin, all margins are negative."
      - {invasive_margin: positive, invasive_margin_closest: anterior}
    - - "Margins are negative with the exception of the superior margin, which is positive."
      - {invasive_margin: positive, invasive_margin_closest: superior}
    - - "Margins are negative except as noted above."
      - {invasive_margin: marked}
    - - "Margins are widely clear except the deep margin, which is close."
      - {invasive_margin: negative}
    - - "Superior and medial margins are clear. Inferiorly, the tumour reaches the ink."
      - {invasive_margin: positive, invasive_margin_closest: inferior}
    - - "Margins: superior 5 mm, inferior 3 mm, deep involved."
      - {invasive_margin: positive, invasive_margin_closest: posterior}
    - - "Radial margins are free, and carcinoma is present at the deep margin."
      - {invasive_margin: positive, invasive_margin_closest: posterior}
    - - "The lateral margin shows tumour; the other margins are free."
      - {invasive_margin: positive, invasive_margin_closest: lateral}

- kind: a finding beside a stock phrase
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "ER is negative (0%) using a validated antibody (clone SP1)."
      - {er: negative}
    - - "HER2: Positive (3+), FDA cleared Ventana 4B5"
      - {her2: positive}
    - - "Using the manufacturer's protocol, the tumour is HER2 negative."
      - {her2: negative}
    - - "PR is negative, with appropriate staining of control tissue."
      - {pr: negative}
    - - "Margins negative (positive is defined as tumour on ink)."
      - {invasive_margin: negative}
    - - "ER positive, 95% (positive is defined as 1% or more)."
      - {er: positive, er_percent: 95}
    - - "HER2 is scored as positive when more than 10% of cells stain."
      - {her2: ""}
    - - "The FDA-approved test is positive when HER2 is 3+."
      - {her2: ""}
    - - "HER2 testing uses an FDA-approved kit; 3+ is positive, 2+ is equivocal, 0 and 1+ are negative."
      - {her2: ""}
    - - "HER2 (FDA approved HercepTest): Negative (1+)"
      - {her2: negative}
    - - "HER2 immunostain (FDA-cleared, clone 4B5) is positive, score 3+."
      - {her2: positive}
    - - "By an FDA-approved assay, HER2 is positive (3+)."
      - {her2: positive}
    - - "HER2 3+ (FDA-approved)."
      - {her2: positive}
    - - "HER2 is 3+ by an FDA-approved assay."
      - {her2: positive}
    - - "ER is negative and control tissue stains appropriately."
      - {er: negative}
    - - "HER2 is amplified by FDA-approved FISH."
      - {her2: positive}
    - - "ER is negative; a false negative result cannot be excluded."
      - {er: negative}
    - - "HER2 by FDA-approved assay: Positive"
      - {her2: positive}

- kind: HER2
  codebook: breast-pathology
  opening: *breast
  sentences:
    - - "HER2 IHC: 1+\nHER2 FISH: amplified"
      - {her2: positive}
    - - "HER2 IHC: 2+\nHER2 FISH: amplified"
      - {her2: positive}
    - - "HER2 IHC: 2+\nHER2 FISH: equivocal"
      - {her2: equivocal}
    - - "HER2 IHC: 1+\nHER2 FISH: equivocal"
      - {her2: negative}
    - - "HER2 FISH: not amplified"
      - {her2: negative}
    - - "HER2 IHC: 2+\nHER2 FISH: amplified by ratio (Group 2)\nOverall HER2 interpretation: Negative"
      - {her2: negative}
    - - "HER2 IHC 2+. FISH group 3, not amplified by ratio. Taken together, HER2 is positive."
      - {her2: positive}
    - - "HER2 IHC: 2+\nHER2 ISH: not amplified\nHER2 status, integrated result: positive"
      - {her2: positive}
    - - "HER2 positive by immunohistochemistry (3+); FISH is negative."
      - {her2: positive}
    - - "HER2: negative by IHC (1+), positive by FISH."
      - {her2: positive}
    - - "HER2 (IHC): 2+\nHER2 (FISH): Not amplified\nHER2 final result: Negative"
      - {her2: negative}
    - - "HER2 IHC 3+; ISH ratio 1.2, not amplified. Overall: HER2-positive."
      - {her2: positive}
    - - "HER2 IHC: Positive (3+)\nHER2 ISH: Negative"
      - {her2: positive}
    - - "HER2 IHC: Negative (0)\nHER2 ISH: Positive"
      - {her2: positive}
    - - "HER2 is positive by IHC but not amplified by FISH."
      - {her2: positive}
    - - "HER2 IHC: Equivocal\nHER2 FISH: Negative"
      - {her2: negative}

- kind: several tumours
  codebook: breast-pathology
  opening: &lumpectomy "FINAL DIAGNOSIS\nA. Left breast, lumpectomy:\n"
  sentences:
    - - "Invasive lobular carcinoma, 6 mm, ER positive, PR positive, HER2 negative.\nInvasive ductal carcinoma, 25 mm, ER negative, PR negative, HER2 positive."
      - {tumour_size_mm: 25, er: negative, her2: positive, histologic_type: ductal}
    - - "Focus A: invasive ductal carcinoma, 8 mm.\nFocus B: invasive ductal carcinoma, 22 mm.\nFocus A: ER positive, HER2 negative.\nFocus B: ER negative, HER2 positive."
      - {er: negative, her2: positive}
    - - "Two invasive ductal carcinomas, 22 mm and 8 mm.\nThe smaller focus is ER positive."
      - {er: marked}
    - - "Tumor 1: Invasive ductal carcinoma, 4 mm.\nTumor 2: Invasive ductal carcinoma, 32 mm.\nER (tumor 1): Positive\nER (tumor 2): Negative"
      - {er: negative}
    - - "Invasive ductal carcinoma, 5 mm.\nER positive. HER2 negative.\nB. Left breast, second lumpectomy:\nInvasive ductal carcinoma, 28 mm.\nER negative. HER2 negative."
      - {er: negative, her2: negative}
    - - "Tumor 1: Invasive ductal carcinoma, 4 mm.\nER: Positive\nTumor 2: Invasive ductal carcinoma, 32 mm."
      - {er: marked}
    - - "Invasive ductal carcinoma, 6 mm, within a 25 mm region of ductal carcinoma in situ."
      - {tumour_size_mm: 6, dcis_extent_mm: 25}
    - - "Invasive ductal carcinoma, 6 mm, within a 25 mm zone of fibrosis."
      - {tumour_size_mm: 6}
    - - "1. Invasive ductal carcinoma, 0.6 cm, ER+, PR+, HER2-.\n2. Invasive lobular carcinoma, 2.4 cm, ER-, PR-, HER2+."
      - {er: negative, her2: positive}
    - - "Tumor 1 (0.5 cm): ER positive, HER2 negative.\nTumor 2 (2.5 cm): ER negative, HER2 positive."
      - {er: negative, her2: positive, tumour_size_mm: 25}
    - - "Two foci of invasive ductal carcinoma, 21 mm and 5 mm.\nSmaller tumour: ER positive, HER2 negative.\nLarger tumour: ER negative, HER2 positive."
      - {er: negative, her2: positive}
    - - "Invasive ductal carcinoma, 21 mm.\nER negative.\nSecond focus: invasive ductal carcinoma, 5 mm.\nER positive."
      - {er: negative}

- kind: converted, abandoned and feared operations
  codebook: breast-operative
  opening: &operation "OPERATIVE REPORT\n\nPREOPERATIVE DIAGNOSIS: Invasive ductal carcinoma, left breast.\nPROCEDURE PERFORMED: "
  sentences:
    - - "Left lumpectomy, failed sentinel node mapping, axillary clearance."
      - {axillary_surgery: dissection}
    - - "Left lumpectomy and sentinel node biopsy.\nDESCRIPTION: The node was negative, so axillary dissection was not performed."
      - {axillary_surgery: sentinel_biopsy}
    - - "Left lumpectomy and sentinel node biopsy.\nDESCRIPTION: We had feared that an axillary dissection was inevitable. Two sentinel nodes were removed."
      - {axillary_surgery: sentinel_biopsy}
    - - "Left lumpectomy; aborted sentinel node biopsy."
      - {axillary_surgery: none}
    - - "Left mastectomy, injection of iron oxide tracer for possible future sentinel node biopsy."
      - {axillary_surgery: none}
    - - "Attempted left nipple-sparing mastectomy, completed as a total mastectomy."
      - {procedure: total_mastectomy}
    - - "Left skin-sparing mastectomy (converted from nipple-sparing mastectomy)."
      - {procedure: skin_sparing_mastectomy}
    - - "Left non-skin-sparing mastectomy."
      - {procedure: total_mastectomy}
    - - "Left skin-sparing mastectomy with tissue expander.\nDESCRIPTION: The expander will be exchanged for a silicone implant in six months."
      - {reconstruction_type: expander}
    - - "Left wire-localized lumpectomy; port placement.\nDESCRIPTION: The jugular vein was punctured and a guidewire was passed."
      - {wire_localization: yes}
    - - "Left lumpectomy, sentinel node biopsy attempted but no node identified, axillary dissection."
      - {axillary_surgery: dissection}
    - - "Left lumpectomy and sentinel node biopsy.\nDESCRIPTION: Frozen section was positive and we converted to a full axillary dissection."
      - {axillary_surgery: both}
    - - "Left lumpectomy and sentinel node biopsy.\nDESCRIPTION: Had the node been positive, an axillary dissection would have followed."
      - {axillary_surgery: sentinel_biopsy}
    - - "Left lumpectomy and sentinel node biopsy.\nDESCRIPTION: Axillary dissection was unnecessary."
      - {axillary_surgery: sentinel_biopsy}
    - - "Left lumpectomy and sentinel node biopsy.\nDESCRIPTION: Axillary dissection was carried down through the clavipectoral fascia to the blue node."
      - {axillary_surgery: sentinel_biopsy}
    - - "Left NSM converted intraoperatively to SSM."
      - {procedure: skin_sparing_mastectomy}
    - - "Left mastectomy (not nipple-sparing)."
      - {procedure: total_mastectomy}
    - - "Left mastectomy.\nINDICATIONS: She will undergo implant reconstruction next year."
      - {immediate_reconstruction: no, reconstruction_type: ""}
    - - "Left mastectomy with immediate implant reconstruction.\nDESCRIPTION: Perfusion was poor and reconstruction was deferred. The skin was closed flat."
      - {immediate_reconstruction: marked}
    - - "Left mastectomy with immediate reconstruction.\nDESCRIPTION: Although an implant was planned, an expander was used."
      - {reconstruction_type: expander}

- kind: converted, abandoned and feared operations
  codebook: breast-operative
  opening: &diagnosis "OPERATIVE REPORT\n\nPROCEDURE PERFORMED: Left lumpectomy.\nPREOPERATIVE DIAGNOSIS: "
  sentences:
    - - "Non-invasive left breast cancer."
      - {preop_diagnosis: dcis}
    - - "Left breast carcinoma, in situ."
      - {preop_diagnosis: dcis}
    - - "Left breast cancer (Tis N0)."
      - {preop_diagnosis: dcis}
    - - "Left breast cancer with associated DCIS."
      - {preop_diagnosis: invasive}
    - - "Left breast cancer, invasive ductal with DCIS."
      - {preop_diagnosis: invasive}
    - - "Left breast cancer - high-grade DCIS."
      - {preop_diagnosis: dcis}
    - - "Left breast cancer: intermediate grade ductal carcinoma in situ."
      - {preop_diagnosis: dcis}
    - - "Left breast DCIS, suspicious for invasion."
      - {preop_diagnosis: dcis}
    - - "Left breast mass, rule out carcinoma."
      - {preop_diagnosis: undiagnosed}
    - - "Left breast mass, suspicious for carcinoma."
      - {preop_diagnosis: undiagnosed}
