# Cervical biopsies, cones and hysterectomies, in English, Italian or Dutch: one row for each report. docs/concepts.md explains the notation.
# Concept names and identifiers: the ExaMode ontology. The labels are those of Marchesin et al. 2022 (SKET).
format: 2
name: cervix-concepts
title: Cervix concepts and labels
version: 1
rows: report
parts: multilingual

recognition:
  needs:
    - >
      cervix; endocervix; ectocervix; exocervix; endocervical; ectocervical; exocervical; cervical (biopsy|cone|mucosa|polyp|intraepithelial|squamous); cervicitis; cin; hsil; lsil;
      conization; leep; lletz; transformation zone; cervice; portio; esocervice; endocervice; esocervicale; endocervicale; cervicite; collo [dell'] (utero|uterino); biopsia cervicale; conizzazione;
      cervixbiopt; cervixbiopten; cervixslijmvlies; portiobiopt; portiobiopten; transformatiezone; endocervicaal; conisatie
  suggests: >
    cin; hsil; lsil; hpv; dysplasia; displasia; dysplasie; squamous; squamoso; squamosa; plaveiselepitheel; carcinoma; scc; carcinoom; plaveiselcelcarcinoom;
    adenocarcinoma; adenocarcinoom; condyloma; condiloma; polyp; polipo; poliep;
    cervicitis; cervicite; metaplasia; metaplasie; koilocytosis; coilocitosi; koilocytose; epithelium; epitelio; epitheel; mucosa; slijmvlies

sections:
  - key: history
    headings: >
      smear; [last|recent] (pap|cytology) [test|smear|result] [precedente];
      (precedente|ultimo) (pap test|citologia|biopsia); (citologia|biopsia) precedente; (eerdere|vorige) (cytologie|uitstrijk); colposcopy; citologia; colposcopia; striscio; uitstrijk; uitstrijkje; cytologie; colposcopie

terms:
  grade: grade; degree; grado; graad; gradig; gradige
  cin: >
    cin; cervical [squamous] (intraepithelial|intra epithelial) neoplasia [cin]; neoplasia (intraepiteliale cervicale|cervicale intraepiteliale) [cin];
    cervicale (intra epitheliale|intraepitheliale) neoplasie [cin]
  to: ", focally; , focalmente; , plaatselijk; -; /; to; and; or; &; a; e; o; tot; en; of; à"
  cin_1_2: <cin> [,] [[di] <grade>] (1|i|one) <to> [focal|focally|focalmente|focaal|plaatselijk|deels|a tratti|in places] [[di] <grade>] (2|ii|two)
  cin_2_3: <cin> [,] [[di] <grade>] (2|ii|two) <to> [focal|focally|focalmente|focaal|plaatselijk|deels|a tratti|in places] [[di] <grade>] (3|iii|three)
  cin_1_3: <cin> [,] [[di] <grade>] (1|i|one) [(<to>|,) (2|ii|two)] <to> (3|iii|three)
  dysplasia: >
    dysplasia; dysplastic; atypia dysplasia; dyskaryosis; sil; [squamous] (intraepithelial|intra epithelial) (lesion|neoplasia); squamous lesion; <cin>;
    displasia; displasie; displastico; displastica; displastiche; (lesione|lesioni|neoplasia) [squamosa|squamose] (intraepiteliale|intraepiteliali) [squamosa]; lesione squamosa;
    dysplasie; dysplastisch; dysplastische; [squameuze] (intra epitheliale|intraepitheliale) (laesie|lesie|neoplasie|afwijking); plaveiselceldysplasie
  # These may stand between a grade and what it grades.
  focal: >
    focal; focally; locally; [small|rare|some] (area|focus|foci|outbreak|zone) [of]; in (part|places|some areas); at times; partly; predominantly; mainly; mostly; sometimes;
    also; both; even; only; type; epithelial; epithelium; glandular; squamous; cervical; cytologic; cytological; to; from; of; the; up to; ranging; entity;
    focale; focali; focalmente; a tratti; in (parte|alcuni punti); talora; (aree|area|focolai|focolaio); prevalentemente; anche; sia; epiteliale; epitelio; ghiandolare;
    squamosa; cervicale; di; da; a; ad; dell; fino; entità; focaal; plaatselijk; deels; overwegend; ook; zowel; als; tot; squameuze; haarden; gebieden
  low_to_high: >
    low [<grade>] [,] (and|to|or|but|with|/|-|,) [,] [<focal>] [,] [of] high <grade>; high [<grade>] (and|/) [<focal>] low <grade>;
    basso [,] (e|ed|a|ad|o|né|ma|con|/|-|,) [,] [<focal>] [,] [di] alto grado; alto (e|ed) [<focal>] [di] basso grado;
    laag [,] (en|tot|of|maar|/|,) [<focal>] (hooggradig|hooggradige|hoog <grade>); hoog en [<focal>] (laaggradig|laaggradige)
  low: <low_to_high>; low <grade>; lowgrade; <grade> low; <dysplasia> [<grade>] (low|basso|laag); lg; basso grado; grado basso; laaggradig; laaggradige; (laag|lage) <grade>
  high: <low_to_high>; high <grade>; highgrade; <grade> high; <dysplasia> [<grade>] (high|alto|hoog); hg; (alto|elevato) grado; grado (alto|elevato); hooggradig; hooggradige; (hoog|hoge) <grade>
  mild: (mild|slight|light) [<grade>]; mildly dysplastic; [grado] (lieve|lievi|leggera) [grado]; gering; geringe; licht; lichte; milde
  moderate: (moderate|medium) [<grade>]; moderately dysplastic; [grado] (moderata|moderato|media|medio) [grado]; matig; matige
  severe: (severe|serious|marked) [<grade>]; severely dysplastic; [grado] (severa|severo|grave|gravi) [grado]; ernstig; ernstige; sterke
  lesion: lesion; change; abnormality; disease; lesione; lesioni; laesie; lesie; afwijking; afwijkingen
  other_graded: >
    inflammation; infiltrate; atypia; edema; fibrosis; hyperplasia; atrophy; cervicitis; koilocytosis; differentiation;
    flogosi; infiammazione; infiltrato; atipia; atipie; iperplasia; atrofia; cervicite; coilocitosi; differenziazione;
    ontsteking; ontstekingsinfiltraat; atypie; hyperplasie; atrofie; koilocytose; gedifferentieerd
  carcinoma: >
    carcinoma; cancer; scc; cis; epithelioma; epitelioma; (squamous [cell]|invasive) ca;
    ca [.] (squamoso|squamocellulare|spinocellulare|epidermoide|in situ|invasivo|infiltrante|microinvasivo); carcinomi; cancro; microcarcinoma; carcinoom; cervixcarcinoom; plaveiselcelcarcinoom; plaveiselcelcarcinoma; plaveiselcarcinoom; plaveiselcelca; pcc; baarmoederhalskanker
  adenocarcinoma: adenocarcinoma; adeno carcinoma; adenoca; ais; acis; adenocarcinomi; adenocarcinoom; (clear cell|endometrioid|mucinous|serous|mesonephric) carcinoma
  squamous: >
    squamous [cell]; scc; epidermoid; squamocellular; keratinizing; nonkeratinizing; squamoso; squamosa; squamose; squamocellulare; spinocellulare; spinocellulair; epidermoide; cheratinizzante;
    plaveiselcel; plaveiselcelcarcinoom; plaveiselcelcarcinoma; plaveiselcarcinoom; plaveiselcelca; pcc; planocellulair; planocellulare; squameus; verhoornend
  adenosquamous: adenosquamous; adeno squamous; adenosquamoso; adenosquameus; adenosquameuze
  in_situ: in situ; insitu; cis; ais; acis; intraepiteliale; non (invasive|invasivo|invasief)
  invasive: >
    invasive; microinvasive; infiltrating; infiltrative; invading; invades; microinvasion; invasion;
    invasivo; invasiva; microinvasivo; infiltrante; microinfiltrante; microinvasione; microinfiltrazione; invasione; infiltrazione (stromale|dello stroma); microcarcinoma;
    invasief; invasieve; microinvasief; microinvasieve; infiltrerend; infiltratief; invasie; microinvasie; invasiediepte
  hpv: >
    hpv; hrhpv; wart virus; [human] (papillomavirus|papilloma virus); papillomavirus umano; virus del papilloma; humaan papillomavirus; papillomaviral
  viral_change: viral (cytopathic|change|effect); (citopatiche|citopatico|citopatia|alterazioni|infezione) (virali|virale); virale (veranderingen|kenmerken)
  other_tumour: >
    lymphoma; sarcoma; melanoma; malignant (neoplasm|tumor); linfoma; neoplasia maligna; lymfoom; melanoom; sarcoom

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
  never_alone: low, high, mild, moderate, severe, invasive, in_situ
  fusions:
    - {heads: dysplasia, parts: "low, high, mild, moderate, severe, focal", distance: 0}
    - {heads: dysplasia, parts: "low, high", direction: after, distance: 2}
    - {heads: dysplasia, parts: "low, high, mild, moderate, severe", direction: after, distance: 5, check: The grade stands apart from the dysplasia.}
    - {heads: dysplasia, parts: "low, high", direction: before, distance: 3, check: The grade stands apart from the dysplasia.}
    - {heads: lesion, parts: "low, high", distance: 0}
    - {heads: other_graded, parts: "mild, moderate, severe", distance: 3}
    - {heads: "carcinoma, adenocarcinoma", parts: "low, high", distance: 2}
    - {heads: carcinoma, parts: "squamous, adenosquamous", distance: 5}
    - {heads: "carcinoma, adenocarcinoma", parts: in_situ, distance: 5}
    - {heads: "carcinoma, adenocarcinoma", parts: invasive, distance: 10}
  links:
    - {head: dysplasia, has: low, concept: lsil}
    - {head: dysplasia, has: mild, concept: lsil}
    - {head: dysplasia, has: moderate, concept: cin2}
    - {head: dysplasia, has: severe, concept: hsil}
    - {head: dysplasia, has: high, concept: hsil}
    - {head: dysplasia, lacks: "low, high, mild, moderate, severe", concept: cin, unless: "lsil, cin2, hsil, squamous_in_situ"}
    - {head: lesion, has: low, concept: lsil, check: The lesion is not called squamous or intraepithelial.}
    - {head: lesion, has: high, concept: hsil, check: The lesion is not called squamous or intraepithelial.}
    - {head: carcinoma, has: in_situ, concept: squamous_in_situ}
    - {head: carcinoma, has: "squamous, invasive", concept: squamous_carcinoma}
    - {head: carcinoma, has: squamous, lacks: "in_situ, invasive", concept: squamous_carcinoma, unless: squamous_in_situ}
    - {head: carcinoma, has: "in_situ, invasive", lacks: squamous, concept: squamous_carcinoma, check: The invasive carcinoma is not called squamous.}
    - {head: carcinoma, has: adenosquamous, concept: squamous_carcinoma, check: Adenosquamous carcinoma was given both types.}
    - {head: carcinoma, has: adenosquamous, concept: adenocarcinoma, check: Adenosquamous carcinoma was given both types.}
    - {head: carcinoma, has: invasive, lacks: "squamous, adenosquamous, in_situ", concept: carcinoma, unless: "squamous_carcinoma, adenocarcinoma"}
    - head: carcinoma
      lacks: squamous, adenosquamous, in_situ, invasive
      concept: carcinoma
      unless: squamous_carcinoma, adenocarcinoma, squamous_in_situ, adenocarcinoma_in_situ
    - {head: adenocarcinoma, has: in_situ, concept: adenocarcinoma_in_situ}
    - {head: adenocarcinoma, has: invasive, concept: adenocarcinoma}
    - {head: adenocarcinoma, lacks: "in_situ, invasive", concept: adenocarcinoma, unless: adenocarcinoma_in_situ}
    - {head: other_tumour, concept: other_malignancy, unless: "squamous_carcinoma, adenocarcinoma"}
    - {head: hpv, concept: hpv_infection}
    - {head: viral_change, concept: hpv_infection, check: The virus is not named.}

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
      (cancer|carcinoma) (screening|surveillance|protocol|checklist|staging|registry|center|centre|institute); committee on cancer;
      hpv (independent|unrelated|indipendente|onafhankelijk|negative|negativo|negatief|vaccine|vaccination|vaccinated|vaccinatie); (vaccino|vaccinazione) [anti|per] hpv;
      <hpv> [test|testing|dna|rna|pcr|ish|status|typing|ad alto rischio|high risk] [<number> [<to>] [<number>]] (negative|negativo|negativa|negatief);
      <hpv> (test|dna|rna|pcr|ish) ... (negative|negativo|negativa|negatief); non hpv; in situ hybridization; ibridazione in situ; in situ hybridisatie; asc h; (lymphovascular|vascular|lymphatic|perineural) [space] invasion;
      invasione (linfovascolare|vascolare|linfatica|perineurale); (vaso|angio|lymfangio|lymfovasculaire|perineurale) invasie
    choices:
      - key: squamous_carcinoma
        label: Cervical squamous cell carcinoma
        code: 1
        iri: http://purl.obolibrary.org/obo/MONDO_0006143
      - key: adenocarcinoma
        label: Cervical adenocarcinoma
        code: 2
        iri: http://purl.obolibrary.org/obo/MONDO_0005153
      - key: carcinoma
        label: Cervical carcinoma
        code: 3
        iri: http://purl.obolibrary.org/obo/MONDO_0005131
      - key: other_malignancy
        label: Malignant neoplasm
        code: 4
        iri: http://purl.obolibrary.org/obo/NCIT_C9305
      - key: squamous_in_situ
        label: Squamous carcinoma in situ
        code: 5
        iri: http://purl.obolibrary.org/obo/MONDO_0004693
      - key: adenocarcinoma_in_situ
        label: Cervical adenocarcinoma in situ
        code: 6
        iri: http://purl.obolibrary.org/obo/NCIT_C4520
        phrases: >
          high grade (cgin|[cervical] glandular intraepithelial neoplasia); hg cgin; stratified mucin producing intraepithelial
          lesion
      - key: hsil
        label: Cervical intraepithelial neoplasia grade 2/3
        code: 7
        iri: http://purl.obolibrary.org/obo/MONDO_0006137
        phrases: hsil; h sil; hgsil; <cin> [[,] [di] <grade>] (3|iii|three); <cin_2_3>; <cin_1_3>; ciniii
      - key: cin2
        label: Cervical squamous intraepithelial neoplasia 2
        code: 8
        iri: http://purl.obolibrary.org/obo/NCIT_C40198
        phrases: >
          <cin> [[,] [di] <grade>] (2|ii|two); <cin_1_2>; <cin_2_3>; cinii
      - key: lsil
        label: Low grade cervical squamous intraepithelial neoplasia
        code: 9
        iri: http://purl.obolibrary.org/obo/NCIT_C40196
        phrases: lsil; l sil; lgsil; <cin> [[,] [di] <grade>] (1|i|one); <cin_1_2>; <cin_1_3>; cini
      - key: cin
        label: Cervical intraepithelial neoplasia
        code: 10
        iri: http://purl.obolibrary.org/obo/MONDO_0022394
      - key: hpv_infection
        label: Human papilloma virus infection
        code: 11
        iri: http://purl.obolibrary.org/obo/MONDO_0005161
      - key: condyloma
        label: Condyloma
        code: 12
        iri: http://purl.obolibrary.org/obo/NCIT_C2960
        phrases: >
          condyloma; condylomata; condylomatous; condylomatosis; genital wart; condiloma; condilomi; condilomatosi;
          condilomatosa; condilomatoso; condilomatose; condyloom; condylomen; condylomateus; condylomateuze
      - key: koilocytes
        label: Koilocytotic squamous cell
        code: 13
        iri: http://purl.obolibrary.org/obo/NCIT_C36808
        phrases: >
          koilocyte; koilocytosis; koilocytic; koilocytotic; coilocyte; coilocytosis; coilocytic; coilocita; coilociti;
          coilocitosi; coilocitica; coilocitico; coilocitiche; coilocitici; coilocitosica; coilocitosiche; coilocitotica;
          coilocitotiche; koilociti; koilocitosi; koilocitica; koilocitiche; koilocyt; koilocyten; koilocytose; koilocytair;
          koilocytaire; koilocytotisch; koilocytotische
      - key: chronic_cervicitis
        label: Chronic cervicitis
        code: 14
        iri: http://purl.obolibrary.org/obo/NCIT_C27057
        phrases: >
          chronic [active|and acute|follicular|nonspecific|non specific] (cervicitis|endocervicitis);
          (cervicite|endocervicite|esocervicite) cronica; chronische [actieve] (cervicitis|endocervicitis)
      - key: cervicitis
        label: Cervicitis
        code: 15
        iri: http://purl.obolibrary.org/obo/NCIT_C26716
        phrases: cervicitis; endocervicitis; cervicite; endocervicite; esocervicite
      - key: acute_inflammation
        label: Focal acute inflammation
        code: 16
        iri: http://purl.obolibrary.org/obo/NCIT_C82967
        phrases: acute inflammation; (flogosi|infiammazione) acuta; acute ontsteking
      - key: squamous_metaplasia
        label: Squamous metaplasia
        code: 17
        iri: http://purl.obolibrary.org/obo/NCIT_C3237
        phrases: >
          squamous [cell] metaplasia; metaplastic squamous; metaplasia (squamosa|pavimentosa);
          (squameuze|plaveiselcellige|plaveiselcel) metaplasie; plaveiselcelmetaplasie
      - key: metaplasia
        label: Metaplasia
        code: 18
        iri: http://purl.obolibrary.org/obo/NCIT_C3236
        phrases: metaplasia; metaplastic; metaplastico; metaplasie; metaplastisch
      - key: polyp
        label: Cervical polyp
        code: 19
        iri: http://purl.obolibrary.org/obo/MONDO_0000751
        phrases: polyp; polipo; polipi; poliep; cervixpoliep
      - key: acanthosis
        label: Acanthosis
        code: 20
        iri: http://purl.obolibrary.org/obo/NCIT_C35265
        phrases: acanthosis; acanthotic; acantosi; acantosico; acanthose
      - key: hyperkeratosis
        label: Hyperkeratosis
        code: 21
        iri: http://purl.obolibrary.org/obo/NCIT_C35541
        phrases: hyperkeratosis; hyperkeratotic; ipercheratosi; hyperkeratose
      - key: dyskeratosis
        label: Dyskeratosis
        code: 22
        iri: http://purl.obolibrary.org/obo/NCIT_C62570
        phrases: dyskeratosis; dyskeratotic; discheratosi; dyskeratose
      - key: atrophic_vulva
        label: Atrophic vulva
        code: 23
        iri: http://purl.obolibrary.org/obo/MONDO_0001932
        phrases: atrophic vulva; vulvar atrophy; atrofia vulvare; vulva atrofica; atrofische vulva

  - key: sites
    label: Sites
    group: Concepts
    help: Where the tissue comes from.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    choices:
      - key: cervix
        label: Cervix epithelium
        code: 1
        iri: http://purl.obolibrary.org/obo/UBERON_0004801
        phrases: >
          cervix; cervical; cervice; cervicale; collo [dell'] (utero|uterino); cervixbiopt; cervixbiopten; cervixslijmvlies;
          baarmoederhals
      - key: exocervix
        label: Exocervical epithelium
        code: 2
        iri: http://purl.obolibrary.org/obo/UBERON_0012251
        phrases: >
          ectocervix; exocervix; ectocervical; exocervical; portio; esocervice; esocervicale; ectocervice; ectocervicale;
          ectocervicaal; portiobiopt; portiobiopten
      - key: endocervix
        label: Cervix glandular epithelium
        code: 3
        iri: http://purl.obolibrary.org/obo/UBERON_0012250
        phrases: >
          endocervix; endocervical; (glandular|columnar) epithelium; endocervice; endocervicale; endocervicali; canale
          cervicale; epitelio (ghiandolare|cilindrico); endocervicaal; cilinderepitheel; cilindrisch epitheel
      - key: junction
        label: Cervical squamo-columnar junction
        code: 4
        iri: http://purl.obolibrary.org/obo/UBERON_0012253
        phrases: >
          transformation zone; (squamocolumnar|squamo columnar) junction; zona di (trasformazione|transizione); giunzione
          (squamocolonnare|squamo colonnare); transformatiezone; overgangszone
      - key: squamous_epithelium
        label: Cervix squamous epithelium
        code: 5
        iri: http://purl.obolibrary.org/obo/UBERON_0006922
        phrases: squamous (epithelium|mucosa); epitelio squamoso; plaveiselepitheel; plaveiselcelepitheel
      - key: pavement_epithelium
        label: Pavement epithelium
        code: 6
        iri: http://purl.obolibrary.org/obo/BTO_0002073
        phrases: pavement epithelium; epitelio pavimentoso
      - key: simple_epithelium
        label: Simple epithelium
        code: 7
        iri: http://purl.obolibrary.org/obo/NCIT_C33554
        phrases: simple epithelium; epitelio (semplice|monostratificato); eenlagig epitheel
      - key: mucosa
        label: Mucosa
        code: 8
        iri: http://purl.obolibrary.org/obo/NCIT_C13166
        phrases: mucosa; slijmvlies
      - key: lamina_propria
        label: Lamina propria
        code: 9
        iri: http://purl.obolibrary.org/obo/NCIT_C32918
        phrases: lamina propria; corion; tonaca propria
      - key: mucus
        label: Cervical mucus
        code: 10
        iri: http://purl.obolibrary.org/obo/UBERON_0000316
        phrases: mucus; muco; slijm
      - key: endometrium
        label: Endometrium
        code: 11
        iri: http://purl.obolibrary.org/obo/UBERON_0001295
        phrases: endometrium; endometrial; endometrio; endometriale
      - key: uterus
        label: Uterus
        code: 12
        iri: https://w3id.org/examode/ontology/uterusNOS
        phrases: uterus; uterine corpus; utero; baarmoeder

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
        label: Cervical biopsy
        code: 1
        iri: http://purl.obolibrary.org/obo/NCIT_C51628
        phrases: >
          biopsy; bx; bioptic; biopsia; biopsie; bioptico; bioptici; bioptica; biopt; biopten; cervixbiopt; cervixbiopten;
          portiobiopt; portiobiopten
      - key: curettage
        label: Endocervical curettage
        code: 2
        iri: http://purl.obolibrary.org/obo/NCIT_C15403
        phrases: curettage; curetting; ecc; raschiamento; courettage; curettement
      - key: loop_excision
        label: Loop electrosurgical excision
        code: 3
        iri: http://purl.obolibrary.org/obo/NCIT_C51760
        phrases: >
          leep; lletz; letz; loop [electrosurgical] excision; (escissione|conizzazione) (con|ad) ansa; ansa diatermica;
          lisexcisie; lis excisie; lisconisatie
      - key: conization
        label: Conization
        code: 4
        iri: http://purl.obolibrary.org/obo/NCIT_C15402
        phrases: conization; cone [biopsy]; conizzazione; cono; conisatie; conus; exconisatie
      - key: hysterectomy
        label: Hysterectomy
        code: 5
        iri: http://purl.obolibrary.org/obo/NCIT_C15256
        phrases: hysterectomy; isterectomia; istero annessiectomia; isteroannessiectomia; hysterectomie; uterusextirpatie
      - key: abdominal_hysterectomy
        label: Total abdominal hysterectomy
        code: 6
        iri: http://purl.obolibrary.org/obo/NCIT_C51695
        phrases: >
          total abdominal hysterectomy; tah; isterectomia (totale addominale|addominale totale); abdominale
          (hysterectomie|uterusextirpatie)
      - key: radical_hysterectomy
        label: Radical hysterectomy
        code: 7
        iri: http://purl.obolibrary.org/obo/NCIT_C94470
        phrases: radical hysterectomy; wertheim; isterectomia radicale; radicale (hysterectomie|uterusextirpatie)

  - key: tests
    label: Tests
    group: Concepts
    help: Tests that were done, whatever their result.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    choices:
      - key: immunohistochemistry
        label: Immunohistochemical test
        code: 1
        iri: http://purl.obolibrary.org/obo/NCIT_C51944
        phrases: >
          immunohistochemistry; immunohistochemical; immunostain; immunostaining; immunoperoxidase; ihc; immunoistochimica;
          immunoistochimico; immunoistochimiche; immunoistochimici; immuunhistochemie; immuunhistochemisch;
          immuunhistochemische; immunohistochemie; immunohistochemisch; p 16
      - key: ki67
        label: Proliferation marker protein Ki-67
        code: 2
        iri: https://www.uniprot.org/uniprot/P46013
        phrases: ki 67; mib 1

  - key: labels
    label: Labels
    group: Labels
    help: They follow from the diagnoses. CIN1 is low grade; CIN2 and CIN3 are high grade.
    several: true
    pick: all
    across_sections: true
    choices:
      - {key: adenocarcinoma_in_situ, label: Adenocarcinoma in situ, code: 1}
      - {key: adenocarcinoma_invasive, label: Invasive adenocarcinoma, code: 2}
      - {key: squamous_in_situ, label: Squamous carcinoma in situ, code: 3}
      - {key: squamous_invasive, label: Invasive squamous carcinoma, code: 4}
      - {key: high_grade_dysplasia, label: High grade dysplasia, code: 5}
      - {key: low_grade_dysplasia, label: Low grade dysplasia, code: 6}
      - {key: hpv, label: HPV infection, code: 7}
      - {key: koilocytes, label: Koilocytes, code: 8}
      - {key: normal, label: Normal, code: 9}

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
          hyperplasie; <dysplasia>; <carcinoma>; atrophy; atrophic; atrofia; atrofico; atrofica; atrofie; atrofisch; nabothian;
          naboth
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
  - {field: labels, adds: true, value: adenocarcinoma_in_situ, when: {diagnoses: adenocarcinoma_in_situ}}
  - {field: labels, adds: true, value: adenocarcinoma_invasive, when: {diagnoses: adenocarcinoma}}
  - {field: labels, adds: true, value: squamous_in_situ, when: {diagnoses: squamous_in_situ}}
  - {field: labels, adds: true, value: squamous_invasive, when: {diagnoses: squamous_carcinoma}}
  - {field: labels, adds: true, value: high_grade_dysplasia, when: {diagnoses: "hsil, cin2"}}
  - {field: labels, adds: true, value: low_grade_dysplasia, when: {diagnoses: lsil}}
  - {field: labels, adds: true, value: hpv, when: {diagnoses: "hpv_infection, condyloma"}}
  - {field: labels, adds: true, value: koilocytes, when: {diagnoses: koilocytes}}
  - {field: labels, adds: true, value: normal, only_if_empty: true, when: {diagnoses: "not carcinoma, other_malignancy, cin", inadequate: empty}}
  - {field: labels, adds: true, value: normal, only_if_empty: true, when: {diagnoses: "not carcinoma, other_malignancy, cin", understood: filled}}

checks:
  - {message: The report speaks of a neoplasm that was not linked., when: {neoplasm: filled}, expect: {labels: not normal}, marks: labels}
  - {message: The report calls a sample inadequate., when: {inadequate: filled}, expect: {labels: "not normal, empty"}, marks: labels}
  - {message: No finding in this report is known to the codebook., when: {diagnoses: empty}, expect: {understood: filled}, marks: labels}
  - {message: The report has a malignancy of a type that has no label., expect: {diagnoses: "not carcinoma, other_malignancy"}, marks: labels}
  - {message: "The report has dysplasia, but no grade was found.", expect: {diagnoses: not cin}, marks: labels}
