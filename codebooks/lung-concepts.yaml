# Lung and bronchial biopsies and resections, in English, Italian or Dutch: one row for each report. docs/concepts.md explains the notation.
# Concept names and identifiers: the ExaMode ontology. The labels are those of Marchesin et al. 2022 (SKET).
format: 2
name: lung-concepts
title: Lung concepts and labels
version: 1
rows: report
parts: multilingual

recognition:
  needs:
    - >
      lung [,] (biopsy|core|left|right|wedge|parenchyma|tissue|adenocarcinoma|carcinoma|cancer|resection|rul|rml|rll|lul|lll); (left|right) lung; pulmonary (adenocarcinoma|parenchyma); bronchus; bronchial;
      transbronchial; endobronchial; ebus; tbna; pneumonectomy; lingula; lingular; bronchiolitis; (upper|middle|lower) (lobe|lobectomy); non small cell; nsclc;
      polmone; polmonare; bronco; bronchiale; transbronchiale; non a piccole cellule; pneumonectomia; (lobo|lobectomia) (superiore|inferiore); lobo medio;
      longbiopt; longbiopten; longweefsel; longparenchym; bronchusbiopt; bronchusbiopten; bronchusslijmvlies; bovenkwab; onderkwab; middenkwab; kleincellig; longcarcinoom; pneumonectomie
  suggests: >
    carcinoma; cancer; microcitoma; carcinoom; adenocarcinoma; adenocarcinoom; plaveiselcelcarcinoom; longcarcinoom;
    carcinoid; carcinoide; ttf; mucosa; slijmvlies; parenchyma; parenchima; hamartoma; amartoma; hamartoom; pneumonia; polmonite; pneumonie; emphysema;
    malignancy; neoplasia; maligniteit; granuloma; inflammation; flogosi; ontsteking

sections:
  - key: history
    headings: >
      imaging; radiology; bronchoscopy findings; radiologia; beeldvorming; radiologie

terms:
  adenocarcinoma: >
    adenocarcinoma; adeno carcinoma; adenoca; adeno ca; adk; adc; (bronchioloalveolar|bronchiolo alveolar|bronchoalveolar) carcinoma; adenocarcinomi; adenocarcinomatosa; adenocarcinomatoso;
    carcinoma (bronchioloalveolare|bronchiolo alveolare); adenocarcinoom; adenocarcinomen; longadenocarcinoom
  carcinoma: >
    carcinoma; cancer; epithelioma; (squamous [cell]|small cell|large cell) ca;
    ca [.] (squamoso|squamocellulare|spinocellulare|epidermoide|polmonare|[non] a (piccole|grandi) cellule); nsclc; nscc; sclc; scc; sqcc; lcnec; carcinomi; cancro; microcitoma; microcytoma; carcinomatosa;
    carcinoom; longcarcinoom; bronchuscarcinoom; longkanker; plaveiselcelcarcinoom; plaveiselcelcarcinoma; plaveiselcarcinoom; plaveiselcelca; pcc
  non_small: >
    (non|not) small [cell]; nonsmall [cell]; nsclc; nscc; non [a] piccole cellule; a cellule non piccole; non microcitoma; non microcitico; niet (kleincellig|kleincellige); nietkleincellig
  small_and_large: small (and|/) large cell; large (and|/) small cell; piccole e [a] grandi cellule; klein en (grootcellig|grootcellige)
  small_cell: <small_and_large>; small cell; oat cell; sclc; microcytoma; piccole cellule; cellule piccole; microcitoma; microcitico; kleincellig; kleincellige
  large_cell: <small_and_large>; large cell; lcnec; grandi cellule; cellule grandi; grootcellig; grootcellige
  squamous: >
    squamous [cell]; scc; sqcc; epidermoid; squamocellular; squamoso; squamosa; squamose; squamocellulare; spinocellulare; spinocellulair; epidermoide;
    plaveiselcel; plaveiselcellig; plaveiselcellige; plaveiselcelcarcinoom; plaveiselcelcarcinoma; plaveiselcarcinoom; plaveiselceldifferentiatie; plaveiselcelca; pcc; planocellulair; squameus; squameuze
  adenosquamous: adenosquamous; adeno squamous; adenosquamoso; adeno squamoso; adenosquameus; adenosquameuze
  glandular: (glandular|adeno) (differentiation|type|phenotype); (differenziazione|fenotipo) ghiandolare; glandulaire differentiatie
  clear_cell: clear cell; cellule chiare; heldercellig
  in_situ: in situ
  elsewhere: >
    colorectal; colonic; colon; rectal; breast; mammary; renal; kidney; prostate; prostatic; pancreatic; gastric; ovarian; endometrial; thyroid (origin|primary|carcinoma); urothelial;
    colica; colico; colorettale; intestinale; mammella; mammario; mammaria; renale; prostatico; prostatica; colorectaal; colorectale; mamma
  metastatic: metastatic; metastasis; secondary; metastatico; metastatica; metastasi; metastase; metastasen; gemetastaseerd
  other_tumour: >
    carcinoid; neuroendocrine (tumor|neoplasm); mesothelioma; lymphoma; sarcoma; melanoma; 
    carcinoide; (tumore|neoplasia) (neuroendocrino|neuroendocrina); mesotelioma; linfoma;
    (neuro endocriene|neuroendocriene) tumor; mesothelioom; lymfoom; melanoom; sarcoom;
    coloncarcinoom; mammacarcinoom; niercelcarcinoom; prostaatcarcinoom
  malignancy: >
    malignant [epithelial] (neoplasm|tumor|cell); malignancy; neoplasia [epiteliale] maligna; cellule (maligne|tumorali maligne|neoplastiche); malignità;
    maligniteit; maligne (tumor|cellen|proces)

concepts:
  credit: >-
    Concept names and identifiers are those of the ExaMode ontology (https://w3id.org/examode/ontology/).
  labels: labels
  fields:
    - {key: diagnoses, relation: "https://w3id.org/examode/ontology/hasOutcome"}
    - {key: sites, deniable: false}
    - {key: procedures, deniable: false}
    - {key: tests, deniable: false}
  mere_suspicion: >
    clinically; colposcopically; endoscopically; vs; versus; clinicamente; colposcopicamente; klinisch; endoscopisch; colposcopisch; radiologisch;
    suspicious; suspicion; suspected; questionable; equivocal; indeterminate; indefinite; worrisome; concern; concerning; query;
    exclude; excludable; excluded; rule out; ruled out; diagnostic; determined; assessed; possible; possibly;
    sospetto; sospetta; sospetti; sospette; dubbio; dubbia; dubbi; dubbie; indefinito; indefinita; possibile; possibili; escludere; esclude;
    escluso; esclusa; esclusi; escluse; escludibile; escludibili; diagnostico; conclusivo;
    verdacht; verdachte; verdenking; suspect; dubieus; dubieuze; onbepaald; mogelijk; mogelijke; sluiten; uitgesloten; diagnostisch; bewijzend
  never_alone: small_cell, large_cell, squamous, adenosquamous, non_small
  fusions:
    - {heads: carcinoma, parts: "non_small, small_cell, large_cell, adenosquamous, squamous, glandular", distance: 4}
    - {heads: carcinoma, parts: "non_small, small_cell, large_cell, squamous, glandular", distance: 12, check: The type stands apart from the carcinoma.}
    - {heads: adenocarcinoma, parts: "squamous, glandular", distance: 6}
    - {heads: adenocarcinoma, parts: "non_small, clear_cell", distance: 4}
    - {heads: adenocarcinoma, parts: "small_cell, large_cell", distance: 2, check: The size of the cells was taken for a second type.}
    - {heads: "other_tumour, malignancy", parts: "small_cell, large_cell, non_small", distance: 2}
    - {heads: "carcinoma, adenocarcinoma", parts: in_situ, distance: 2}
    - {heads: "carcinoma, adenocarcinoma, other_tumour", parts: "metastatic, elsewhere", distance: 8}
  links:
    - {head: adenocarcinoma, lacks: "clear_cell, elsewhere", concept: adenocarcinoma}
    - {head: adenocarcinoma, has: clear_cell, concept: clear_cell_adenocarcinoma}
    - {head: adenocarcinoma, has: elsewhere, concept: adenocarcinoma, check: The tumour may come from another organ.}
    - {head: adenocarcinoma, has: squamous, concept: squamous_carcinoma, check: The adenocarcinoma is also called squamous.}
    - {head: adenocarcinoma, has: small_cell, concept: small_cell_carcinoma}
    - {head: adenocarcinoma, has: large_cell, concept: large_cell_carcinoma}
    - {head: adenocarcinoma, has: metastatic, concept: metastatic_neoplasm}
    - {head: carcinoma, has: squamous, lacks: in_situ, concept: squamous_carcinoma}
    - {head: carcinoma, has: "squamous, in_situ", concept: squamous_carcinoma, check: The carcinoma is in situ.}
    - {head: carcinoma, has: glandular, concept: adenocarcinoma, check: Glandular differentiation was taken for adenocarcinoma.}
    - {head: carcinoma, has: adenosquamous, concept: adenocarcinoma}
    - {head: carcinoma, has: adenosquamous, concept: squamous_carcinoma}
    - {head: carcinoma, has: small_cell, concept: small_cell_carcinoma}
    - {head: carcinoma, has: large_cell, lacks: squamous, concept: large_cell_carcinoma}
    - {head: carcinoma, has: non_small, concept: non_small_cell_carcinoma}
    - {head: carcinoma, has: metastatic, concept: metastatic_neoplasm}
    - head: carcinoma
      lacks: squamous, adenosquamous, small_cell, large_cell, non_small, elsewhere
      concept: carcinoma
      unless: adenocarcinoma, squamous_carcinoma, small_cell_carcinoma, large_cell_carcinoma, non_small_cell_carcinoma
    - {head: carcinoma, has: elsewhere, concept: metastatic_neoplasm}
    - {head: malignancy, has: small_cell, concept: small_cell_carcinoma, check: The tumour is not called a carcinoma.}
    - head: malignancy
      concept: malignant_neoplasm
      unless: adenocarcinoma, squamous_carcinoma, small_cell_carcinoma, large_cell_carcinoma, non_small_cell_carcinoma, carcinoma
      check: The report has a malignancy, but no type was found.
    - {head: other_tumour, has: metastatic, concept: metastatic_neoplasm}
    - head: other_tumour
      lacks: metastatic
      concept: malignant_neoplasm
      unless: adenocarcinoma, squamous_carcinoma, small_cell_carcinoma, large_cell_carcinoma, non_small_cell_carcinoma, carcinoma

fields:
  - key: diagnoses
    label: Diagnoses
    group: Concepts
    help: What the report diagnoses now. Denied, earlier and merely suspected findings do not count.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    never_similar: >
      desmoplasia; desmoplastic; desmoplastisch; desmoplastica; desmoplastico; metaplasia; metaplasie; anaplastic; hypoplastic; ulcerative; adenomyosis; adenosis
    exceptions: >
      (cancer|carcinoma) (screening|surveillance|protocol|checklist|staging|registry|center|centre|institute); committee on cancer; in situ hybridization;
      squamous [cell] (metaplasia|dysplasia|epithelium|mucosa|papilloma|marker); (metaplasia|displasia|epitelio|marcatori) (squamosa|squamoso|squamosi);
      (squameuze|plaveiselcel|plaveiselcellige) (metaplasie|dysplasie|markers); secondary to;
      secondary [acute|chronic|obstructive|post obstructive|organizing|reactive|inflammatory] (inflammation|infection|pneumonia|pneumonitis|abscess|change|necrosis|ulceration|hemorrhage|fibrosis|atelectasis|collapse|bronchiectasis)
    choices:
      - key: adenocarcinoma
        label: Lung adenocarcinoma
        code: 1
        iri: http://purl.obolibrary.org/obo/MONDO_0005061
      - key: clear_cell_adenocarcinoma
        label: Clear cell adenocarcinoma
        code: 2
        iri: http://purl.obolibrary.org/obo/MONDO_0005004
      - key: squamous_carcinoma
        label: Non-small cell squamous lung carcinoma
        code: 3
        iri: http://purl.obolibrary.org/obo/MONDO_0056806
      - key: large_cell_carcinoma
        label: Lung large cell carcinoma
        code: 4
        iri: http://purl.obolibrary.org/obo/MONDO_0003050
      - key: small_cell_carcinoma
        label: Small cell lung carcinoma
        code: 5
        iri: http://purl.obolibrary.org/obo/MONDO_0008433
      - key: non_small_cell_carcinoma
        label: Non-small cell lung carcinoma
        code: 6
        iri: http://purl.obolibrary.org/obo/MONDO_0005233
      - key: carcinoma
        label: Lung carcinoma
        code: 7
        iri: http://purl.obolibrary.org/obo/MONDO_0005138
      - key: malignant_neoplasm
        label: Malignant lung neoplasm
        code: 8
        iri: http://purl.obolibrary.org/obo/NCIT_C7377
      - key: metastatic_neoplasm
        label: Metastatic neoplasm
        code: 9
        iri: http://purl.obolibrary.org/obo/MONDO_0024883
      - key: metastasis
        label: Metastasis
        code: 10
        iri: http://purl.obolibrary.org/obo/NCIT_C19151
        phrases: >
          (lymph node|nodal|pleural|lung|pulmonary) metastasis; metastasi (linfonodale|linfonodali|pleurica|polmonare);
          lymfekliermetastase; lymfkliermetastase; longmetastase
      - key: necrosis
        label: Necrosis
        code: 11
        iri: http://purl.obolibrary.org/obo/GO_0070265
        phrases: >
          necrosis; necrotic; necrotizing; necrosi; necrotico; necrotica; necrotizzante; necrose; necrotisch; necrotiserende
      - key: lymphadenitis
        label: Lymphadenitis
        code: 12
        iri: http://purl.obolibrary.org/obo/MONDO_0002052
        phrases: lymphadenitis; linfoadenite; linfadenite; lymfadenitis
      - key: sarcoidosis
        label: Sarcoidosis
        code: 13
        iri: http://purl.obolibrary.org/obo/MONDO_0019338
        phrases: sarcoidosis; sarcoid; sarcoidosi; sarcoidea; sarcoideo; sarcoidose
      - key: elastofibroma
        label: Elastofibroma
        code: 14
        iri: http://purl.obolibrary.org/obo/NCIT_C4245
        phrases: elastofibroma; elastofibroom

  - key: sites
    label: Sites
    group: Concepts
    help: Where the tissue comes from.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    choices:
      - key: lung
        label: Lung
        code: 1
        iri: http://purl.obolibrary.org/obo/UBERON_0002048
        phrases: >
          lung; pulmonary; (upper|middle|lower) lobe; lingula; rul; rml; rll; lul; lll; polmone; polmonare; polmonari; lobo
          (superiore|medio|inferiore); longbiopt; longbiopten; longweefsel; longparenchym; long (links|rechts); (linker|rechter)
          long; linkerlong; rechterlong; bovenkwab; middenkwab; onderkwab; linkerbovenkwab; rechterbovenkwab; linkeronderkwab;
          rechteronderkwab
      - key: bronchus
        label: Bronchus
        code: 2
        iri: http://purl.obolibrary.org/obo/UBERON_0002185
        phrases: >
          bronchus; bronchi; bronchial; endobronchial; bronco; bronchiale; bronchiali; bronchusbiopt; bronchusbiopten;
          bronchusslijmvlies
      - key: main_bronchus
        label: Main bronchus
        code: 3
        iri: http://purl.obolibrary.org/obo/NCIT_C12284
        phrases: (main|mainstem|main stem) bronchus; bronco principale; hoofdbronchus
      - key: left_main_bronchus
        label: Left main bronchus
        code: 4
        iri: http://purl.obolibrary.org/obo/NCIT_C32968
        phrases: >
          left (main|mainstem|main stem) bronchus; bronco principale (sinistro|sx|di sinistra); linker hoofdbronchus;
          hoofdbronchus links
      - key: right_main_bronchus
        label: Right main bronchus
        code: 5
        iri: http://purl.obolibrary.org/obo/NCIT_C33486
        phrases: >
          right (main|mainstem|main stem) bronchus; bronco principale (destro|dx|di destra); rechter hoofdbronchus;
          hoofdbronchus rechts
      - key: lobar_bronchus
        label: Lobar bronchus
        code: 6
        iri: http://purl.obolibrary.org/obo/NCIT_C32998
        phrases: (lobar|lobe) bronchus; bronco lobare; kwabbronchus
      - key: right_upper_bronchus
        label: Right superior lobar bronchus
        code: 7
        iri: http://purl.obolibrary.org/obo/FMA_7397
        phrases: >
          right (upper|superior) (lobe|lobar) bronchus; bronchus [,] right upper lobe; bronco [lobare|del lobo] superiore
          (destro|dx|di destra); bronchus rechter bovenkwab
      - key: left_upper_bronchus
        label: Left superior lobar bronchus
        code: 8
        iri: http://purl.obolibrary.org/obo/FMA_7423
        phrases: >
          left (upper|superior) (lobe|lobar) bronchus; bronchus [,] left upper lobe; bronco [lobare|del lobo] superiore
          (sinistro|sx|di sinistra); bronchus linker bovenkwab
      - key: left_lower_bronchus
        label: Left inferior lobar bronchus
        code: 9
        iri: http://purl.obolibrary.org/obo/FMA_7432
        phrases: >
          left (lower|inferior) (lobe|lobar) bronchus; bronchus [,] left lower lobe; bronco [lobare|del lobo] inferiore
          (sinistro|sx|di sinistra); bronchus linker onderkwab
      - key: pleura
        label: Pleura
        code: 10
        iri: http://purl.obolibrary.org/obo/UBERON_0000977
        phrases: pleura; pleural; pleurica; pleurico; pleurabiopt; pleuravocht
      - key: mediastinum
        label: Mediastinum
        code: 11
        iri: http://purl.obolibrary.org/obo/UBERON_0003728
        phrases: mediastinum; mediastinal; mediastino; mediastinica; mediastinico; mediastinaal; mediastinale
      - key: thoracic_node
        label: Thoracic lymph node
        code: 12
        iri: http://purl.obolibrary.org/obo/UBERON_0007644
        phrases: >
          (thoracic|mediastinal|subcarinal|paratracheal) [lymph] node; lymph node [,] (station|level); (linfonodo|linfonodi)
          (mediastinico|mediastinici|sottocarenale|sottocarenali|paratracheale|paratracheali|stazione);
          (mediastinale|subcarinale) (lymfeklier|lymfklier|lymfeklieren); (lymfeklier|lymfklier) station
      - key: pulmonary_node
        label: Pulmonary lymph node
        code: 13
        iri: http://purl.obolibrary.org/obo/UBERON_0035764
        phrases: >
          (pulmonary|hilar|peribronchial|interlobar) [lymph] node; (linfonodo|linfonodi)
          (ilare|ilari|peribronchiale|peribronchiali); hilaire (lymfeklier|lymfklier|lymfeklieren)

  - key: procedures
    label: Procedures
    group: Concepts
    help: How the tissue was taken.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    choices:
      - key: biopsy
        label: Biopsy
        code: 1
        iri: http://purl.obolibrary.org/obo/NCIT_C15189
        phrases: >
          biopsy; bx; bioptic; biopsia; biopsie; bioptico; bioptici; bioptica; biopt; biopten; agobiopsia; naaldbiopt;
          naaldbiopten
      - key: lung_biopsy
        label: Lung biopsy
        code: 2
        iri: http://purl.obolibrary.org/obo/NCIT_C51748
        phrases: >
          (lung|pulmonary|transbronchial|transthoracic) [core|needle|core needle|wedge] biopsy; biopsy of [the] lung;
          (biopsia|biopsie|agobiopsia) (polmonare|polmonari|transbronchiale|transbronchiali|transtoracica); longbiopt;
          longbiopten; (transbronchiaal|transbronchiale) (biopt|biopten)
      - key: bronchial_biopsy
        label: Bronchial biopsy
        code: 3
        iri: http://purl.obolibrary.org/obo/NCIT_C51782
        phrases: >
          (bronchial|endobronchial|bronchus) [,] biopsy; (biopsia|biopsie) (bronchiale|bronchiali|endobronchiale);
          bronchusbiopt; bronchusbiopten

  - key: tests
    label: Tests
    group: Concepts
    help: Tests that were done, whatever their result.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    choices:
      - key: ttf1
        label: TTF-1
        code: 1
        iri: https://www.uniprot.org/uniprot/Q15361
        phrases: ttf [1]; thyroid transcription factor
      - key: napsin_a
        label: Napsin A
        code: 2
        iri: https://www.uniprot.org/uniprot/O96009
        phrases: napsin; napsina; napsine
      - key: p40
        label: p40
        code: 3
        iri: https://w3id.org/examode/ontology/C0909069
        phrases: p 40
      - key: p63
        label: p63
        code: 4
        iri: http://purl.obolibrary.org/obo/NCIT_C128298
        phrases: p 63
      - key: ck5_6
        label: Cytokeratin 5/6
        code: 5
        iri: http://purl.obolibrary.org/obo/NCIT_C80497
        phrases: (ck|cytokeratin|citocheratina|citocheratine|cytokeratine|keratine) 5 [/ 6]
      - key: ck7
        label: Cytokeratin 7
        code: 6
        iri: https://www.uniprot.org/uniprot/P08729
        phrases: (ck|cytokeratin|citocheratina|cytokeratine|keratine) 7
      - key: ck19
        label: Cytokeratin 19
        code: 7
        iri: https://www.uniprot.org/uniprot/P08727
        phrases: (ck|cytokeratin|citocheratina|cytokeratine|keratine) 19
      - key: ck20
        label: Cytokeratin 20
        code: 8
        iri: https://www.uniprot.org/uniprot/P35900
        phrases: (ck|cytokeratin|citocheratina|cytokeratine|keratine) 20
      - key: ck34be12
        label: Cytokeratin 34bE12
        code: 9
        iri: https://w3id.org/examode/ontology/C0908867
        phrases: 34 (be|βe|betae|beta e) 12
      - key: krtap5_9
        label: Keratin-associated protein 5-9
        code: 10
        iri: https://www.uniprot.org/uniprot/P26371
        phrases: krtap 5; keratin associated protein
      - key: synaptophysin
        label: Synaptophysin
        code: 11
        iri: https://www.uniprot.org/uniprot/P08247
        phrases: synaptophysin; sinaptofisina; synaptofysine
      - key: chromogranin
        label: Chromogranin A
        code: 12
        iri: https://www.uniprot.org/uniprot/P10645
        phrases: chromogranin; cromogranina; chromogranine
      - key: ki67
        label: Ki-67
        code: 13
        iri: https://www.uniprot.org/uniprot/P46013
        phrases: ki 67; mib 1
      - key: cd10
        label: CD10
        code: 14
        iri: https://www.uniprot.org/uniprot/P08473
        phrases: cd 10; neprilysin
      - key: cd45
        label: CD45
        code: 15
        iri: https://www.uniprot.org/uniprot/P08575
        phrases: cd 45; lca
      - key: vimentin
        label: Vimentin
        code: 16
        iri: https://www.uniprot.org/uniprot/P08670
        phrases: vimentin; vimentina; vimentine
      - key: desmocollin
        label: Desmocollin 3
        code: 17
        iri: https://www.uniprot.org/uniprot/Q14574
        phrases: desmocollin; desmocollina; desmocolline
      - key: surfactant_b
        label: Surfactant protein B
        code: 18
        iri: https://www.uniprot.org/uniprot/P07988
        phrases: surfactant [protein]; surfattante

  - key: labels
    label: Labels
    group: Labels
    help: They follow from the diagnoses. Carcinoid, and non-small cell carcinoma without a subtype, get none.
    several: true
    pick: all
    across_sections: true
    choices:
      - {key: adenocarcinoma, label: Adenocarcinoma, code: 1}
      - {key: large_cell, label: Large cell carcinoma, code: 2}
      - {key: squamous, label: Squamous cell carcinoma, code: 3}
      - {key: small_cell, label: Small cell carcinoma, code: 4}
      - {key: no_cancer, label: No cancer, code: 5}

clues:
  - key: understood
    label: A known finding
    sections: diagnosis, addendum, synoptic, microscopic, opening, comment, specimens
    counts_history: true
    across_sections: true
    choices:
      - key: stated
        label: Stated
        code: 1
        polarity: yes
        phrases: >
          normal; benign; unremarkable; reactive; inflammation; inflammatory; inflamed; fibrosis; edema; congestion;
          abnormality; atypia; malignancy; malignant; neoplasia; neoplasm; tumor; pathologic (change|alteration); significant
          (change|alteration|lesion|pathology); granulation; regenerative; hyperplasia; normale; normali; nella norma; nei
          limiti; benigno; benigna; reattivo; reattiva; reattive; reattivi; flogosi; flogistico; infiammazione; infiammatorio;
          fibrosi; alterazioni; atipie; atipia; malignità; neoplastiche; neoplastica; iperplasia; indenne; normaal; benigne;
          reactief; reactieve; ontsteking; ontstoken; fibrose; afwijking; afwijkingen; bijzonderheden; atypie; maligniteit;
          hyperplasie; <carcinoma>; <other_tumour>; <malignancy>; pneumonia; pneumonitis; granuloma; granulomatous; hamartoma;
          metaplasia; emphysema; anthracosis; polmonite; granulomi; granulomatosa; amartoma; antracosi; pneumonie; granulomen;
          granulomateuze; hamartoom; metaplasie
      - {key: denied, label: Denied, code: 0, polarity: no}
  - key: inadequate
    label: An inadequate sample
    sections: diagnosis, addendum, synoptic, microscopic, opening, comment
    choices:
      - key: stated
        label: Stated
        code: 1
        phrases: >
          insufficient; inadequate; unsatisfactory; non diagnostic; nondiagnostic; not (representative|evaluable|assessable|suitable|adequate); too (scant|small); no diagnosis; did not survive; no (tissue|epithelium);
          insufficiente; inadeguato; inadeguati; non (idoneo|adeguato|diagnostico|valutabile|rappresentativo|significativo);
          onvoldoende; te weinig; niet (te beoordelen|beoordeelbaar|representatief|diagnostisch)
  - key: neoplasm
    label: A neoplasm
    exceptions: non (neoplastic|tumor|neoplastica|neoplastico|neoplastiche|tumorale); tumor (free|vrij|bed)
    sections: diagnosis, addendum, synoptic, microscopic, opening
    choices:
      - key: stated
        label: Stated
        code: 1
        phrases: >
          tumor; neoplasm; neoplasia; neoplastic; malignant; malignancy; atypical [glandular|squamous] cell; tumore; tumorale; tumorali; neoplastica; neoplastiche;
          neoplastico; maligna; maligno; cellule atipiche; maligne; maligniteit; tumorcellen; tumorweefsel; neoplasie; atypische cellen

derivations:
  - {field: labels, adds: true, value: adenocarcinoma, when: {diagnoses: "adenocarcinoma, clear_cell_adenocarcinoma"}}
  - {field: labels, adds: true, value: large_cell, when: {diagnoses: large_cell_carcinoma}}
  - {field: labels, adds: true, value: squamous, when: {diagnoses: squamous_carcinoma}}
  - {field: labels, adds: true, value: small_cell, when: {diagnoses: small_cell_carcinoma}}
  - field: labels
    adds: true
    value: no_cancer
    only_if_empty: true
    when: {diagnoses: "not non_small_cell_carcinoma, carcinoma, malignant_neoplasm, metastatic_neoplasm, metastasis"}

checks:
  - {message: The report speaks of a neoplasm that was not linked., when: {neoplasm: filled}, expect: {labels: not no_cancer}, marks: labels}
  - {message: The report calls a sample inadequate., when: {inadequate: filled}, expect: {labels: not no_cancer}, marks: labels}
  - {message: No finding in this report is known to the codebook., when: {diagnoses: empty}, expect: {understood: filled}, marks: labels}
  - {message: "The report has a carcinoma, but no type was found.", when: {diagnoses: "carcinoma, metastatic_neoplasm, metastasis"}, expect: {labels: filled}, marks: labels}
