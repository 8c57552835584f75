# Colon biopsies, polyps and resections, in English, Italian or Dutch: one row for each report. docs/concepts.md explains the notation.
# Concept names and identifiers: the ExaMode ontology. The labels are those of Marchesin et al. 2022 (SKET).
format: 2
name: colon-concepts
title: Colon concepts and labels
version: 1
rows: report
parts: multilingual

recognition:
  needs:
    - >
      colon; colonic; colorectal; rectum; rectal; sigmoid; cecum; cecal; large (bowel|intestine); (hepatic|splenic) flexure; (tubular|tubulovillous|villous|serrated) adenoma;
      adenoma (tubular|tubulo|tubulovillous|villous); adenomatous polyp; polyp adenomatous;
      retto; rettale; sigma; cieco; grosso intestino; mucosa colica; emicolectomia; adenoma (tubulare|tubulovilloso|tubulo villoso|villoso|serrato); polipo adenomatoso;
      coecum; colonbiopt; colonbiopten; colonslijmvlies; colonmucosa; rectumbiopt; rectumbiopten; (tubulair|tubulovilleus|villeus) adenoom; adenomateuze poliep;
      colonpoliep; rectumpoliep; sigmoidpoliep; rectumtumor; coloncarcinoom; rectumcarcinoom; hemicolectomie; sigmoidresectie; flexura (hepatica|lienalis)
    - >
      adenoma; polyp; dysplasia; adenocarcinoma; mucosa; colitis; polipo; displasia; colite; adenoom; poliep; dysplasie; adenocarcinoom; slijmvlies;
      carcinoom; coloncarcinoom; rectumcarcinoom; colonslijmvlies; colonmucosa
  suggests: >
    adenoma; adenoom; polyp; polipo; poliep; dysplasia; displasia; dysplasie; adenocarcinoma; adenocarcinoom; colitis; colite; mucosa; slijmvlies;
    carcinoom; coloncarcinoom; rectumcarcinoom; colonslijmvlies; colonmucosa

sections:
  - key: history
    headings: >
      endoscopy; colonoscopy; endoscopia; colonscopia; endoscopie; coloscopie; colonoscopie; scopie

terms:
  grade: grade; degree; grado; graad; gradig; gradige
  dysplasia: >
    dysplasia; dysplastic; atypia dysplasia; intraepithelial neoplasia; displasia; displasie; displastico; displastica; displastici; displastiche;
    neoplasia (intraepiteliale|intraghiandolare); dysplasie; dysplastisch; dysplastische; epitheeldysplasie; (intra epitheliale|intraepitheliale) neoplasie; lgd; hgd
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
  low: >
    <low_to_high>; (low|lower) <grade>; lowgrade; <grade> [of dysplasia] low; <dysplasia> [<grade>] (low|basso|bassa|laag); lg; lgd; basso grado; grado basso; displasia bassa;
    laaggradig; laaggradige; laaggradigheid; (laag|lage) <grade>
  high: >
    <low_to_high>; (high|higher|elevated) <grade>; highgrade; <grade> [of dysplasia] high; <dysplasia> [<grade>] (high|alto|alta|hoog); hg; hgd; (alto|elevato) grado; grado (alto|elevato);
    hooggradig; hooggradige; (hoog|hoge) <grade>
  mild: >
    (mild|slight|light|minimal) [<grade>]; (mildly|slightly) dysplastic; [grado] (lieve|lievi|leggera|leggero) [grado]; lievemente (displastico|displastica|displastiche);
    gering; geringe; licht; lichte; milde
  moderate: >
    (moderate|medium|intermediate) [<grade>]; moderately dysplastic; [grado] (moderata|moderato|media|medio|intermedio) [grado];
    moderatamente (displastico|displastica|displastiche); matig; matige
  severe: >
    (severe|serious|marked) [<grade>]; (severely|markedly) dysplastic; [grado] (severa|severo|grave|gravi|marcata) [grado];
    (gravemente|severamente) (displastico|displastica|displastiche); ernstig; ernstige; sterke
  adenoma: >
    adenoma; adenomata; adenomatous; microadenoma; adenomi; adenomatoso; adenomatosa; adenomatosi; adenomatose; adenoom; adenomen; adenomateus; adenomateuze;
    ta; tva; ssa; tsa; ssl; ssp; restadenoom
  tubulovillous: >
    tubulovillous; (tubulo|tubular|tubule) villous; villotubular; (villo|villous) tubular; villoglandular; tva; tubulovilloso; tubulovillosa; tubulovillosi;
    (tubulo|tubulare) (villoso|villosa|villosi); tubulovilleus; tubulovilleuze; tubulo (villeus|villeuze)
  tubular: ta; tubular; tubule; tubulo; tubulare; tubulari; tubolare; tubolari; tubulair; tubulaire
  villous: villous; villoso; villosa; villosi; villeus; villeuze
  # Machines translate the Italian "serrato" as "tight", which a stricture or a bend can be too.
  serrated: >
    serrated; (tight|tightened) (type|aspect|sessile|adenoma|polyp); (type|sessile|adenoma|adenomatous|polyp) ["] (tight|tightened);
    ssa; tsa; ssl; ssp; serrato; serrata; serrati; dentellato; geserreerd; geserreerde
  polyp: >
    polyp; polypoid (lesion|formation|neoformation|fragment); micropolyp; pseudopolyp; polipo; polipi; pseudopolipo; (lesione|formazione|neoformazione|frammento) polipoide; (lesioni|formazioni|neoformazioni|frammenti) polipoidi; hp;
    micropolipo; polipetto; polipetti; poliep; poliepen; poliepje; poliepjes; colonpoliep; rectumpoliep; sigmoidpoliep
  hyperplastic: hp; hyperplasic; hyperplast; hyperplastic; metaplastic; iperplastico; iperplastica; iperplastici; iperplastiche; iperplasico; metaplastico; hyperplastisch; hyperplastische
  hyperplastic_change: >
    hyperplastic (change|feature|aspect|mucosa|crypt|gland|epithelium); (aspetti|modificazioni|alterazioni|mucosa|cripte|ghiandole) (iperplastici|iperplastiche|iperplastica);
    (hyperplastisch|hyperplastische) (veranderingen|kenmerken|slijmvlies|crypten|mucosa)
  inflammatory: inflammatory; pseudopolyp; infiammatorio; infiammatori; flogistico; pseudopolipo; inflammatoir; inflammatoire
  carcinoma: >
    adenocarcinoma; carcinoma; adeno carcinoma; adenoca; adeno ca; adk; adc; (invasive|colon|colonic|rectal) ca; ca [.] (invasivo|infiltrante|del|in situ); cancer; cancerous; cancerized; cancerization; carcinomatous; adenocarcinomatous; malignant (polyp|epithelial neoplasm);
    adenocarcinomi; carcinomi; cancro; cancerizzato; cancerizzata; cancerizzazione; carcinomatosa; carcinomatoso; adenocarcinomatosa; adenocarcinomatoso; neoplasia epiteliale maligna;
    adenocarcinoom; carcinoom; adenocarcinomen; carcinomen; coloncarcinoom; rectumcarcinoom; sigmoidcarcinoom; coecumcarcinoom; zegelringcelcarcinoom; darmkanker
  in_situ: in situ; intramucosal; intraepithelial; intramucoso; intramucosale; intramucosaal
  invasive: >
    invasive; invading; invades; invaded; (submucosal|stromal) invasion; invasion (of|into) [the] submucosa; infiltrating the submucosa;
    invasivo; invasiva; infiltrante la sottomucosa; invasief; invasieve
  metastatic: metastatic; metastasis; metastatico; metastasi; metastase; metastasen; gemetastaseerd
  # Graded like dysplasia, so their grade must not pass to it.
  other_graded: >
    inflammation; inflammatory infiltrate; infiltrate; activity; atypia; edema; fibrosis; hyperplasia; distortion; congestion; differentiation; budding; instability; melanosis; <grade> of differentiation;
    flogosi; infiammazione; infiltrato; attività; atipia; atipie; fibrosi; iperplasia; distorsione; differenziazione;
    ontsteking; ontstekingsinfiltraat; activiteit; atypie; oedeem; fibrose; hyperplasie; gedifferentieerd; gedifferentieerde
  colitis: rectocolitis; colitis; proctitis; sigmoiditis; proctocolitis; colite; proctite; rettocolite; sigmoidite
  other_tumour: >
    lymphoma; neuroendocrine (tumor|neoplasm); carcinoid; sarcoma; melanoma; gist; gastrointestinal stromal tumor; malignant (neoplasm|tumor);
    linfoma; tumore neuroendocrino; carcinoide; neoplasia maligna; lymfoom; (neuro endocriene|neuroendocriene) tumor; melanoom; sarcoom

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
  never_alone: low, high, mild, moderate, severe, hyperplastic, hyperplastic_change, invasive
  fusions:
    - {heads: dysplasia, parts: "low, high, mild, moderate, severe, focal", distance: 0}
    - {heads: dysplasia, parts: "low, high", direction: after, distance: 2}
    - {heads: dysplasia, parts: "low, high, mild, moderate, severe", direction: after, distance: 5, check: The grade stands apart from the dysplasia.}
    - {heads: dysplasia, parts: "low, high", direction: before, distance: 3, check: The grade stands apart from the dysplasia.}
    - {heads: adenoma, parts: "low, high", distance: 3}
    - {heads: "carcinoma, other_tumour", parts: "low, high, moderate", distance: 5}
    - {heads: "other_graded, colitis", parts: "low, high, mild, moderate, severe", distance: 3}
    - {heads: "adenoma, polyp", parts: "tubular, villous, tubulovillous, serrated", distance: 4}
    - {heads: polyp, parts: "hyperplastic, hyperplastic_change", distance: 8}
    - {heads: polyp, parts: inflammatory, distance: 1}
    - {heads: carcinoma, parts: "in_situ, metastatic", distance: 3}
    - {heads: "carcinoma, other_tumour", parts: invasive, distance: 30}
  links:
    - {head: dysplasia, has: mild, concept: mild_dysplasia}
    - {head: dysplasia, has: low, lacks: "mild, moderate", concept: mild_dysplasia}
    - {head: dysplasia, has: moderate, concept: moderate_dysplasia}
    - {head: dysplasia, has: severe, concept: severe_dysplasia}
    - {head: dysplasia, has: high, concept: high_grade_dysplasia}
    - head: dysplasia
      lacks: low, high, mild, moderate, severe
      concept: dysplasia
      unless: mild_dysplasia, moderate_dysplasia, severe_dysplasia, high_grade_dysplasia
    - {head: adenoma, has: low, concept: mild_dysplasia}
    - {head: adenoma, has: high, concept: high_grade_dysplasia}
    - {head: adenoma, has: tubular, lacks: villous, concept: tubular_adenoma}
    - {head: adenoma, has: villous, lacks: tubular, concept: villous_adenoma}
    - {head: adenoma, has: "tubular, villous", concept: tubulovillous_adenoma}
    - {head: adenoma, has: tubulovillous, concept: tubulovillous_adenoma}
    - {head: adenoma, has: serrated, concept: serrated_adenoma}
    - head: adenoma
      lacks: tubular, villous, tubulovillous, serrated
      concept: adenoma
      unless: tubular_adenoma, villous_adenoma, tubulovillous_adenoma, serrated_adenoma
    - {head: polyp, has: hyperplastic, concept: hyperplastic_polyp}
    - {head: polyp, has: hyperplastic_change, concept: hyperplastic_polyp, check: Hyperplastic change in a polyp was taken for a hyperplastic polyp.}
    - {head: polyp, has: inflammatory, concept: inflammatory_polyp}
    - {head: polyp, has: serrated, lacks: hyperplastic, concept: serrated_adenoma}
    - {head: polyp, lacks: "hyperplastic, inflammatory, serrated", concept: polyp, unless: "hyperplastic_polyp, inflammatory_polyp"}
    - {head: carcinoma, lacks: "metastatic, in_situ, invasive", concept: adenocarcinoma}
    - {head: carcinoma, has: invasive, concept: adenocarcinoma}
    - {head: carcinoma, has: in_situ, concept: adenocarcinoma, check: Carcinoma within the mucosa is often classed as high grade dysplasia.}
    - {head: carcinoma, has: metastatic, concept: metastatic_adenocarcinoma}
    - {head: other_tumour, concept: other_malignancy, unless: adenocarcinoma, check: The tumour is not called a carcinoma.}
    - {head: colitis, concept: colitis}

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
      desmoplasia; desmoplastic; desmoplastisch; desmoplastica; desmoplastico; metaplasia; metaplasie; anaplastic; hypoplastic; ulcerative; ulcerosa; adenomyosis; adenosis
    exceptions: >
      (cancer|carcinoma) (screening|surveillance|protocol|checklist|staging|registry|center|centre|institute|syndrome|case summary); committee on cancer;
      (nonpolyposis|non polyposis) [colorectal|colon] cancer; against cancer; pre cancerous; adenomatous polyposis; poliposi adenomatosa;
      hyperplastic (lymphoid|lymph node|follicle); (follicoli|follicolo|linfonodi|linfoide|linfoidi|linfatico|linfatici) (iperplastico|iperplastici);
      hp [:] (positive|positivo|positiva|positief|infection|gastritis|organism); (positive for|ricerca [di|per|dell']) hp
    choices:
      - key: adenocarcinoma
        label: Colon adenocarcinoma
        code: 1
        iri: http://purl.obolibrary.org/obo/MONDO_0002271
      - key: metastatic_adenocarcinoma
        label: Metastatic adenocarcinoma
        code: 2
        iri: http://purl.obolibrary.org/obo/NCIT_C4124
      - key: other_malignancy
        label: Malignant neoplasm
        code: 3
        iri: http://purl.obolibrary.org/obo/NCIT_C9305
      - key: high_grade_dysplasia
        label: High grade dysplasia
        code: 4
        iri: http://purl.obolibrary.org/obo/NCIT_C156083
      - key: severe_dysplasia
        label: Severe colon dysplasia
        code: 5
        iri: https://w3id.org/examode/ontology/SevereColonDysplasia
      - key: moderate_dysplasia
        label: Moderate colon dysplasia
        code: 6
        iri: http://purl.obolibrary.org/obo/NCIT_C4849
      - key: mild_dysplasia
        label: Mild colon dysplasia
        code: 7
        iri: http://purl.obolibrary.org/obo/NCIT_C4848
      - key: dysplasia
        label: Colon dysplasia
        code: 8
        iri: http://purl.obolibrary.org/obo/NCIT_C4847
      - key: precancerous_dysplasia
        label: Pre-cancerous dysplasia
        code: 9
        iri: http://linkedlifedata.com/resource/umls/id/C0521191
        phrases: >
          (precancerous|pre cancerous) (dysplasia|lesion); (displasia|lesione) precancerosa; premaligne (dysplasie|laesie)
      - key: tubular_adenoma
        label: Colon tubular adenoma
        code: 10
        iri: http://purl.obolibrary.org/obo/NCIT_C7041
      - key: tubulovillous_adenoma
        label: Colon tubulovillous adenoma
        code: 11
        iri: http://purl.obolibrary.org/obo/NCIT_C5496
      - key: villous_adenoma
        label: Colon villous adenoma
        code: 12
        iri: http://purl.obolibrary.org/obo/MONDO_0021271
      - key: serrated_adenoma
        label: Serrated adenoma
        code: 13
        iri: http://purl.obolibrary.org/obo/NCIT_C38458
        phrases: serrated [sessile] (lesion|laesie); lesione [sessile] serrata; (geserreerde|serrata) (laesie|lesie)
      - key: adenoma
        label: Adenoma
        code: 14
        iri: http://purl.obolibrary.org/obo/MONDO_0006498
      - key: hyperplastic_polyp
        label: Colon hyperplastic polyp
        code: 15
        iri: http://purl.obolibrary.org/obo/NCIT_C4930
      - key: inflammatory_polyp
        label: Colon inflammatory polyp
        code: 16
        iri: http://purl.obolibrary.org/obo/MONDO_0006152
        phrases: ontstekingspoliep
      - key: polyp
        label: Polyp of colon
        code: 17
        iri: http://purl.obolibrary.org/obo/MONDO_0021400
      - key: colitis
        label: Colitis
        code: 18
        iri: http://purl.obolibrary.org/obo/MONDO_0005292
      - key: ulcer
        label: Ulcer
        code: 19
        iri: http://purl.obolibrary.org/obo/NCIT_C3426
        phrases: ulcer; ulceration; ulcerated; ulcera; ulcerazione; ulcerato; ulcerata; ulcus; ulceratie; ulcererend
      - key: granuloma
        label: Granuloma
        code: 20
        iri: http://purl.obolibrary.org/obo/OAE_0001850
        phrases: granuloma; granulomata; granulomatous; granulomi; granulomatosa; granuloom; granulomen; granulomateuze

  - key: sites
    label: Sites
    group: Concepts
    help: Where the tissue comes from.
    several: true
    pick: all
    across_sections: true
    similarity_threshold: 0.75
    choices:
      - key: ileum
        label: Ileum
        code: 1
        iri: http://purl.obolibrary.org/obo/UBERON_0002116
        phrases: ileum; ileal; ileo; ileale; ileumbiopt; ileumbiopten
      - key: caecum
        label: Caecum
        code: 2
        iri: http://purl.obolibrary.org/obo/UBERON_0001153
        phrases: cecum; cecal; cieco; ciecale; cecale
        hints: blind # "cieco", translated by machine
      - key: ascending_colon
        label: Ascending colon
        code: 3
        iri: http://purl.obolibrary.org/obo/UBERON_0001156
        phrases: ascending [colon]; colon ascending; [colon] ascendente; [colon] ascendens
      - key: right_colon
        label: Right colon
        code: 4
        iri: http://purl.obolibrary.org/obo/UBERON_0008972
        phrases: >
          right (colon|hemicolon); colon (right|destro|dx|rechts); hepatic flexure; flessura epatica; flexura hepatica; rechter
          colon
      - key: transverse_colon
        label: Transverse colon
        code: 5
        iri: http://purl.obolibrary.org/obo/UBERON_0001157
        phrases: transverse colon; colon transverse; [colon] trasverso; [colon] transversum
      - key: left_colon
        label: Left colon
        code: 6
        iri: http://purl.obolibrary.org/obo/UBERON_0008971
        phrases: >
          left (colon|hemicolon); colon (left|sinistro|sx|links); splenic flexure; flessura splenica; flexura lienalis; linker
          colon
      - key: descending_colon
        label: Descending colon
        code: 7
        iri: http://purl.obolibrary.org/obo/UBERON_0001158
        phrases: descending [colon]; colon descending; [colon] discendente; [colon] descendens
      - key: sigmoid_colon
        label: Sigmoid colon
        code: 8
        iri: http://purl.obolibrary.org/obo/UBERON_0001159
        phrases: sigmoid [colon]; colon (sigmoid|sigmoideo|sigmoideum); sigma; sigmoidbiopt; sigmoidbiopten
      - key: rectosigmoid_junction
        label: Rectosigmoid junction
        code: 9
        iri: http://purl.obolibrary.org/obo/UBERON_0036214
        phrases: >
          (rectosigmoid|recto sigmoid) [colon]; retto (sigma|sigmoidea); rettosigma; rettosigmoidea; sigma retto;
          rectosigmoidale
      - key: rectum
        label: Rectum
        code: 10
        iri: http://purl.obolibrary.org/obo/UBERON_0001052
        phrases: rectum; rectal; retto; rettale; rectumbiopt; rectumbiopten
      - key: rectal_mucosa
        label: Rectal mucous membrane
        code: 11
        iri: http://purl.obolibrary.org/obo/UBERON_0003346
        phrases: rectal mucosa; mucosa rettale; rectumslijmvlies; rectummucosa
      - key: colorectum
        label: Colorectum
        code: 12
        iri: http://purl.obolibrary.org/obo/UBERON_0012652
        phrases: colorectum; colorectal; colon retto; colorettale; colorectaal; colorectale
      - key: colon
        label: Colon
        code: 13
        iri: http://purl.obolibrary.org/obo/UBERON_0001155
        phrases: >
          colon; colonic; large (bowel|intestine); colica; grosso intestino; colonbiopt; colonbiopten; colonslijmvlies;
          colonmucosa; dikke darm
      - key: abdomen
        label: Abdomen
        code: 14
        iri: http://purl.obolibrary.org/obo/UBERON_0000916
        phrases: abdomen; abdominal wall; addome; parete addominale; buik; buikwand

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
        phrases: biopsy; bx; bioptic; biopsia; biopsie; bioptico; bioptici; bioptica; biopt; biopten
      - key: colon_biopsy
        label: Biopsy of colon
        code: 2
        iri: http://purl.obolibrary.org/obo/NCIT_C51678
        phrases: >
          (colon|colonic) biopsy; biopsy of [the] colon; (biopsia|biopsie) (del colon|colica|coliche); colonbiopt; colonbiopten;
          rectumbiopt; rectumbiopten; sigmoidbiopt; sigmoidbiopten
      - key: endoscopic_biopsy
        label: Endoscopic biopsy
        code: 3
        iri: http://purl.obolibrary.org/obo/NCIT_C15389
        phrases: >
          (endoscopic|colonoscopic) biopsy; (biopsia|biopsie) (endoscopica|endoscopiche); (endoscopisch|endoscopische)
          (biopt|biopten)
      - key: polypectomy
        label: Polypectomy
        code: 4
        iri: http://purl.obolibrary.org/obo/NCIT_C25349
        phrases: polypectomy; polipectomia; polipectomie; poliepectomie
      - key: colonoscopic_polypectomy
        label: Colonoscopic polypectomy
        code: 5
        iri: http://purl.obolibrary.org/obo/NCIT_C51688
        phrases: (endoscopic|colonoscopic|snare) polypectomy; polipectomia endoscopica; endoscopische poliepectomie
      - key: hemicolectomy
        label: Hemicolectomy
        code: 6
        iri: http://purl.obolibrary.org/obo/NCIT_C86074
        phrases: hemicolectomy; emicolectomia; hemicolectomie
      - key: resection
        label: Resection
        code: 7
        iri: http://purl.obolibrary.org/obo/NCIT_C158758
        phrases: >
          resection; colectomy; sigmoidectomy; proctectomy; proctocolectomy; mucosectomy; resezione; colectomia; sigmoidectomia;
          mucosectomia; resectie; colectomie; sigmoidresectie; rectumresectie
      - key: anastomosis
        label: Anastomosis
        code: 8
        iri: http://purl.obolibrary.org/obo/NCIT_C15609
        phrases: anastomosis; anastomotic; anastomosi; anastomose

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
          immuunhistochemische; immunohistochemie; immunohistochemisch
      - key: immunoprecipitation
        label: Immunoprecipitation
        code: 2
        iri: http://purl.obolibrary.org/obo/NCIT_C16724
        phrases: immunoprecipitation; immunoprecipitazione; immunoprecipitatie

  - key: labels
    label: Labels
    group: Labels
    help: They follow from the diagnoses. Mild and moderate dysplasia are low grade.
    several: true
    pick: all
    across_sections: true
    choices:
      - {key: cancer, label: Cancer, code: 1}
      - {key: high_grade_dysplasia, label: High grade dysplasia, code: 2}
      - {key: low_grade_dysplasia, label: Low grade dysplasia, code: 3}
      - {key: hyperplastic_polyp, label: Hyperplastic polyp, code: 4}
      - {key: non_informative, label: Non-informative, code: 5}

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
          hyperplasie; <dysplasia>; <carcinoma>; lipoma; lipoom; melanosis; melanosi; lymphoid (aggregate|follicle)
      - {key: denied, label: Denied, code: 0, polarity: no}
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
  - {field: labels, adds: true, value: cancer, when: {diagnoses: "adenocarcinoma, metastatic_adenocarcinoma, other_malignancy"}}
  - {field: labels, adds: true, value: high_grade_dysplasia, when: {diagnoses: "high_grade_dysplasia, severe_dysplasia"}}
  - {field: labels, adds: true, value: low_grade_dysplasia, when: {diagnoses: "mild_dysplasia, moderate_dysplasia"}}
  - {field: labels, adds: true, value: hyperplastic_polyp, when: {diagnoses: hyperplastic_polyp}}
  - {field: labels, adds: true, value: non_informative, only_if_empty: true}

checks:
  - {message: The report speaks of a neoplasm that was not linked., when: {neoplasm: filled}, expect: {labels: not non_informative}, marks: labels}
  - {message: No finding in this report is known to the codebook., when: {diagnoses: empty}, expect: {understood: filled}, marks: labels}
  - message: The report has an adenoma or dysplasia, but no grade was found.
    when: {diagnoses: "dysplasia, precancerous_dysplasia, adenoma, tubular_adenoma, tubulovillous_adenoma, villous_adenoma"}
    expect: {labels: "cancer, high_grade_dysplasia, low_grade_dysplasia"}
    marks: labels
