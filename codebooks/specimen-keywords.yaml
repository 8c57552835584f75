# Keywords of a pathology report on any organ: one row for each specimen. docs/keywords.md explains the lists.
format: 1
name: specimen-keywords
title: Specimen keywords
version: 1
rows: specimen

fields:
  - key: specimen
    label: Specimen
    group: Keywords
    kind: text
    help: Organ, subsite and side, in the report's words. Not container numbers, "frozen", clock, distance, wall or curvature.
  - key: procedure
    label: Procedure
    group: Keywords
    kind: text
    help: The whole phrase, such as "ultrasound-guided core biopsy".
  - key: pathology
    label: Pathology
    group: Keywords
    kind: text
    several: true
    help: >
      The main diagnosis with the type or grade on its line; several where separate, each with its compartment.
      Not hedges, scores, secondary "with" findings, location, added negatives, notes or stains.
  - {key: specimen_concept, label: Specimen concept, group: Concepts, kind: text, help: The term that the specimen is linked to.}
  - {key: procedure_concept, label: Procedure concept, group: Concepts, kind: text, help: The term that the procedure is linked to.}
  - {key: pathology_concept, label: Pathology concept, group: Concepts, kind: text, several: true, help: The term that each diagnosis is linked to.}

sections:
  - key: addendum
    label: addendum
    headings: addendum [report|diagnosis]; addenda; amendment; (amended|corrected|revised|supplementary|supplemental|additional) (report|diagnosis)
  - key: diagnosis
    label: diagnosis
    headings: >
      [final] [surgical|anatomic|anatomical] [pathologic|pathological|pathology|histologic|histological|histopathologic
      |histopathological|microscopic|cytologic|cytological|permanent] (diagnosis|dx); conclusion; impression; interpretation;
      [diagnostic] (summary|opinion); final report; diagnosis and (comment|interpretation)
  - key: microscopic
    label: microscopic description
    headings: (microscopic|histologic|histological|micro) [description|examination|findings|appearance]; microscopy; histology
  - {key: opening, label: opening lines, opening: true}
  - key: comment
    label: note
    trust: weak
    interjection: true
    headings: >
      [diagnosis|diagnostic] (comment|note); nb; cf; discussion; remark; recommendation; reference;
      [result of|results of] (immunohistochemistry|ihc|immunostain|(immunohistochemical|special|ancillary|molecular) (stain|staining|study|test)) [result]
  - key: synoptic
    label: synoptic section
    trust: weak
    synoptic: true
    headings: "[cap] synoptic; [surgical pathology] cancer case summary; (case|tumor|staging|cancer) summary; [breast|colorectal|prostate|lung|skin] [cancer] (dataset|checklist|proforma)"
  - key: specimens
    label: list of specimens
    trust: weak
    within_forms: true
    headings: >
      [nature of|source of|type of] (specimen|tissue|material|sample) [received|submitted|removed|source|site|type|details];
      site [of biopsy]; biopsy site; organ; source; [surgical|operative] (procedure|operation) [performed]
  - key: gross
    label: gross description
    trust: weak
    by_part: true
    headings: (gross|macroscopic|macro) [description|examination|findings|appearance]; macroscopy
  - key: history
    label: clinical history
    trust: none
    historical: true
    one_paragraph: true
    headings: >
      [clinical|patient] (history|information|data|details|indication); clinical [diagnosis|impression|notes|summary];
      ((pre|post) (operative|op)|preoperative|postoperative|preop|postop) (diagnosis|dx); history and diagnosis
  - key: aside
    label: frozen section or signature
    trust: none
    interjection: true
    headings: >
      intraoperative (consultation [diagnosis]|diagnosis); frozen [section] (diagnosis|report); methodology; disclaimer;
      (block|cassette|section|slide) (key|summary|code|legend); [electronically] (signed|reported|authorized|verified) [out] [by]; pathologist

language:
  abbreviations: h; rt; lt; bx; c; r; incl
  hedges_next: favor; favoring; favored; r/o; rule out
  past_next: post; s/p; known; clinically
  unreal_next: recommend; advise; suggest

# A registry's coding note, which often stands beside or under the wrong specimen.
boilerplate: icd (o|0); nos [,] [c] <numeral>

terms:
  degree: low; high; intermediate; mild; moderate; severe; marked; minimal
  rank: 1; 2; 3; 4; 5; 6; 7; 8; i; ii; iii; iv
  digits: 1; 2; 3; 4; 5; 6; 7; 8; 9; 10; 11; 12; 13; 14
  level: <rank> [a|b|c]

keywords:
  fields: {specimen: specimen, procedure: procedure, pathology: pathology}
  diagnosis_sections: diagnosis
  listing_sections: specimens, gross
  amending_sections: addendum
  link_to: colon-concepts, cervix-concepts, lung-concepts
  links:
    - {field: specimen_concept, keyword: specimen}
    - {field: procedure_concept, keyword: procedure, by_last_word: true}
    - {field: pathology_concept, keyword: pathology, beside: specimen}

  endings:
    procedures: ectomy, otomy, ostomy, plasty, centesis, rrhaphy, pexy
    findings: oma, omata, itis, osis, iasis, plasia, pathy, trophy, cele, ectasia, ectasis, emia, malacia, topia, cytosis, penia, megaly
    approaches: scopic, scopically

keyword_words:
  sites: >
    abdomen; abdominal (wall|cavity); acetabulum; adenoid; adnexa; adnexum; adrenal [gland]; airway; alveolus; ampulla [of vater];
    anal (canal|verge); anastomosis; ankle; anus; anorectum; antrum; aorta; appendix; areola; arm; artery; ascites; atrium; auricle; axilla;
    back; bartholin [s] [gland]; bile duct; bladder; blood [vessel]; bone [marrow]; bowel; brain [stem]; brainstem; breast; bronchus; bronchi; brow;
    buccal mucosa; bulb; bursa; buttock; calf; canthus; cardia; carina; cartilage; cavity; cecum; cerebellum; cerebrum; cervix; cheek; chest [wall]; chin;
    choroid; clavicle; clitoris; coccyx; colon; colorectum; common (bile|hepatic) duct; cbd; conjunctiva; cord; cornea; corpus; cranium; csf; cul de sac; cystic duct;
    diaphragm; digit; disc; disk; duct; duodenum; dura [mater]; ear; ectocervix; elbow; endocervix; endometrium; endomyometrium; epididymis; epiglottis; esophagus;
    exocervix; extremity; eye; eyeball; eyebrow; eyelid; face; [fallopian|uterine] tube; fascia; fat; femur; femoral head; fetus; fetal membrane; fibula; finger;
    flank; flexure; floor of [the] mouth; fluid; phalanx; metatarsal; metacarpal; supraglottis; subglottis; foot; feet; forearm; forehead; foreskin; fornix; fossa; fundus; gall bladder; gallbladder; gb;
    (gastroesophageal|esophagogastric|gastro esophageal|ge|eg) junction; gej; gingiva; gland; glans; glottis; groin; gum; (inguinal|axillary|perianal|parotid|sellar|gluteal) (region|area); hand; head; heart; heel; hernia sac; hilum; hip;
    humerus; hypopharynx; ileocecum; ileum; ilium; iliac crest; intestine; iris; jaw; jejunum; joint; kidney; knee; labium; labia; larynx; leg; ligament; limb; lingula; lip;
    liver; lobe; lung; lymph node; lymphnode; ln; node; mandible; marrow; mastoid; maxilla; mediastinum; meninges; meninx; meniscus; mesentery; mesocolon; mouth; mucosa; muscle;
    myocardium; myometrium; nail [bed]; nares; nasal (cavity|septum); nasopharynx; neck; nerve; nipple; nose; nostril; occiput; omentum; oral cavity; orbit; oropharynx; ovary;
    palate; palm; pancreas; parametrium; parametria; parathyroid [gland]; parotid [gland]; patella; pelvis; pelvic (wall|cavity|sidewall); penis; pericardium; perineum; peritoneum; pharynx; pineal; pinna;
    pituitary [gland]; placenta; pleura; pons; pouch; prepuce; products of conception; prostate [gland]; pubis; pylorus; radius; rectosigmoid; rectum; renal pelvis; retina; retroperitoneum;
    rib; sacrum; salivary gland; salpinx; salpinges; scalp; scapula; sclera; scrotum; seminal vesicle; serosa; shin; shoulder; sigmoid; sinus; skin; skull; soft tissue; sole;
    spermatic cord; spinal cord; spine; spleen; sputum; sternum; stomach; subcutis; subcutaneous tissue; (submandibular|sublingual) gland; synovium; temple; tendon [sheath]; testicle; testis; testes;
    thalamus; thigh; thorax; throat; thumb; thymus; thyroid [gland]; tibia; toe; tongue; tonsil; tooth; teeth; trachea; trunk; turbinate; ulna; umbilical cord; umbilicus; urachus;
    ureter; urethra; urinary bladder; urine; uterine (cervix|corpus|contents); uterus; uvula; vagina; vallecula; valve; vas [deferens]; vein; ventricle; vertebra; vertebrae; vessel;
    vocal (cord|fold); vulva; wrist;
    gastric; colonic; rectal; duodenal; esophageal; ileal; jejunal; cecal; anal; hepatic; renal; pancreatic; pulmonary; bronchial; pleural; peritoneal; pericardial; omental;
    endometrial; endocervical; cervical; uterine; ovarian; vaginal; vulvar; vulval; prostatic; testicular; ureteral; urethral; nasal; laryngeal; oral; synovial; mediastinal; retroperitoneal;
    antral; appendiceal; splenic; scrotal; penile; conjunctival; gingival; tonsillar; cutaneous; placental
  subsites: >
    left; right; rt; lt; bilateral; both; upper; lower; middle; mid; low; high; inner; outer; anterior; posterior; superior; inferior; medial; lateral; proximal; distal; central; midline;
    ascending; descending; transverse; sigmoid; terminal; hepatic; splenic; small; large; body; base; apex; tail; tip; dome; trigone; isthmus; angle; angulus; incisura; prepylorus; prepyloric; pyloric; fundic;
    midbody; side; pole; quadrant; segment [<level>|v|vi|vii|viii]; zone; portion; part; third; (first|second|third|fourth|fifth|2 nd|3 rd|1 st|4 th|5 th); level [<level>|v|vi|vii]; station [<number> [r|l]];
    rul; rml; rll; lul; lll; sentinel; non sentinel; regional; axillary; inguinal; supraclavicular; infraclavicular; submandibular; submental; subcarinal; paratracheal; pretracheal; hilar; interlobar; jugular;
    pelvic; iliac; obturator; para aortic; paraaortic; periaortic; mesenteric; pericolic; perigastric; peripancreatic; perirectal; perianal; periumbilical; preauricular; postauricular; retroauricular; subareolar;
    frontal; parietal; temporal; occipital; frontotemporal; frontoparietal; cerebellar; cerebral; sellar; suprasellar; convexity; lumbar; thoracic; sacral; sacrococcygeal; presacral; spinal; intervertebral; epidural; subdural;
    maxillary; ethmoid; sphenoid; paranasal; palatine; lingual; buccal; soft; hard; external; internal; auditory; canal; main; common; true; false; aortic; mitral; tricuspid; carotid; coronary; femoral; popliteal; tibial; sural; saphenous;
    dorsal; ventral; dorsum; plantar; palmar; index; ring; great; little; deep; superficial; peripheral; transition; transitional; allograft; graft; explant; (tumor|ulcer) (base|bed); transplant; transplanted; native; remnant; stump; cuff; vault; bed; area; region;
    abdominal; facial; orbital; vermiform; urinary; subcutaneous; majus; majora; minus; minora; pyriform; piriform; ileocecal; greater; skeletal; deltoid; quadriceps; gluteal; (c|t|l|s) <digits> [[/] [c|t|l|s] <digits>]; <digits> (r|l);
    intramural; submucosal; subserosal; natal; cleft; random; cerebrospinal; ascitic; amniotic
  positions: >
    <time>; <length>; <number> [to <number>] (o clock|oclock|o|h|hr) [position|direction]; [at] [about] <length> [from|above|below] [the] (av|anal verge|incisor|upper incisor|ui|nipple|fn|anus|dentate line) [teeth];
    (av|ui) <length>; (anterior|posterior|lateral|medial|left|right|superior|inferior|left lateral|right lateral|anterolateral|posterolateral) wall [side]; aw; pw;
    (lesser|greater) (curvature|curve) [side]; lc; gc; frozen [section] [<number>]; fs [<number>]; permanent [section]; # <number> [[#] <number>]; x <number>; no <number>; no . <number>; <number> (piece|core|ea|fragment);
    voided; catheterized; site (unspecified|not specified|not stated); clinically
  targets: >
    mass; lesion; nodule; polyp; tumor; cyst; ulcer; tissue; calcification; microcalcification; stricture; erosion; plaque; patch; papule; lump; swelling; mole; growth; chips; content; material; fragment
  procedures: >
    biopsy; bx; excision; re excision; reexcision; resection; dissection; curettage; curetting; currettage; aspiration [cytology|biopsy]; aspirate; fna [cytology|biopsy]; fnab; fnac; cytology; smear; brushing; washing; lavage; bal;
    conization; cone; leep; lletz; loop; amputation; disarticulation; enucleation; evisceration; exenteration; extirpation; extraction; removal; debridement; debulking; ablation; evacuation; incision; drainage;
    excisional; surgery; operation; procedure; repair; revision; closure; reduction; ligation; stripping; sampling; scraping; shave; shaving; punch; trephine; explant; explantation; transplantation; replacement; circumcision;
    emr; esd; tur; turp; turb; turbt; tur (b|bt|p); tah; tlh; lavh; bso; lso; rso; fess; ess; cnb; tblb; tbna; pcnb; pcna; lar; pppd; whipple [s]; d & c; t & a; d and c; dilatation and curettage; dilation and curettage;
    delivery; cesarean [section]; c section; abortion; marsupialization; decortication; decompression; fusion; exploration; takedown; take down; mammotome; microsurgery; autopsy; cell block; clot section; imprint; avulsion; harvest; fenestration; unroofing; obliteration; cauterization; morcellation; tap; puncture; pap [test|smear]; swab; release; reconstruction
  approaches: >
    needle; core; fine; gun; tru cut; trucut; vacuum; assisted; guided; guidance; ultrasound; ultrasonography; us; usg; sono; ct; mri; eus; ebus; trus; image; stereotactic; wire; localized; localization; hookwire;
    percutaneous; transbronchial; endobronchial; transrectal; transperineal; transurethral; transanal; transvaginal; transsphenoidal; transthoracic; transjugular; transoral; endomyocardial;
    incisional; wide; local; simple; radical; modified; total; subtotal; partial; near; hemi; completion; extended; segmental; wedge; sleeve; en bloc; marginal; elliptical; ellipse; open; robotic; robot; video; vats; laser;
    cold; hot; snare; forceps; knife; electrosurgical; suction; fractional; pipelle; submucosal; mucosal; skin sparing; nipple sparing; nerve sparing; pylorus preserving; breast conserving; conserving; salpingo; adeno; abdominoperineal;
    low anterior; anterior; abdominal; diagnostic; surgical; functional; mohs; micrographic; liquid based; thinprep; thin prep; surepath; random; targeted; holmium; pap; brush; bronchoalveolar; spontaneous; emergency; elective; prophylactic; curative; palliative; repeat; re; below knee; above knee; hartmann [s]; miles
  grave_findings: >
    carcinoma; adenocarcinoma; microcarcinoma; cholangiocarcinoma; carcinosarcoma; cancer; sarcoma; lymphoma; melanoma; leukemia; myeloma; malignancy; malignant; metastasis; mesothelioma; glioblastoma; seminoma;
    (carcinoma|adenocarcinoma|melanoma) in situ; carcinoma [,] [of] no special type; dcis; lcis; scc; bcc; hcc; rcc; gist; carcinoid;
    (leiomyo|lipo|angio|osteo|chondro|rhabdomyo|fibro) sarcoma; leiomyosarcoma; liposarcoma; angiosarcoma; osteosarcoma; chondrosarcoma; rhabdomyosarcoma; fibrosarcoma
  findings: >
    tumor; (ectopic|heterotopic|accessory) ... (tissue|pancreas|spleen|mucosa|breast|thyroid|tragus); (preauricular|urachal|dermal) sinus; atrophy; hypertrophy; infestation; colonization; hernia sac; sarcoid; stasis; pigmentation; vegetation; callosity; cicatrix; comedone; hydrosalpinx; hematosalpinx; pyosalpinx; cholesterolosis; emphysema; empyema; effusion; exudate; laceration; contusion; positive for malignant cell; paget [s] disease [of [the] (nipple|breast|bone|vulva)]; (h|h .|helicobacter) [pylori] [associated] gastritis;
    <degree> [grade] dysplasia; atypical ... (cell|gland|epithelium); sebaceous cyst; adhesion; dilatation; dilation; prolapse; stricture; obliteration; maturation arrest; bone spur; loose body; neoplasm; neoplasia; polyp; cyst; pseudocyst; ulcer; ulceration; erosion; abscess; inflammation; infection; infarct; infarction; necrosis; hemorrhage; congestion; edema; thrombus; thrombi; embolus; calcification;
    lesion; nodule; disease; disorder; syndrome; change; reaction; degeneration; proliferation; atypia; atypical cell; rejection; injury; scar; keloid; nevus; nevi; wart; verruca; tag; lentigo; callus; corn;
    hemorrhoid; fistula; fissure; diverticulum; diverticula; hernia; perforation; rupture; torsion; stone; calculus; calculi; gallstone; goiter; ganglion; pneumonia; pneumothorax; bulla; bullae; bleb; aneurysm; varix; varices; malformation;
    barrett [s] [esophagus|mucosa]; crohn [s]; hashimoto [s]; graves; cin [<level>]; vin; vain; lsil; hsil; asc us; ascus; pin; asap; bph; mole; pregnancy; gestation; chorionic villi; villi; decidua; products of conception;
    (proliferative|secretory|menstrual|atrophic|inactive) (phase|endometrium); corpus luteum; corpora albicantia; granulation tissue; foreign body; gout; tophus; eczema; lichen; pemphigus; pemphigoid; lupus; molluscum; prurigo; urticaria; eruption;
    amyloid; fungal ball; fungus ball; aspergillus; candida; plaque; gynecomastia; fibroid; fracture; tear; pterygium; chalazion; pilonidal sinus; sinus tract; effect; infiltration; infiltrate; aggregate; deposit; deposition; involvement;
    steatosis; cirrhosis; cholestasis; ischemia; gangrene; intussusception; volvulus; obstruction; atresia; hypertension; koilocyte; uncertain malignant potential; unknown significance; undetermined significance; melanosis coli;
    (tumor|neoplasm|lesion|cell|atypia) of (uncertain|unknown|undetermined|low) (significance|malignant potential); (hypocellular|hypercellular) marrow; (first|second|third) trimester placenta; (term|preterm|mature|immature) placenta
  normal: >
    normal; ganglion cell [are] present; unremarkable; normocellular; within normal limits; no [significant|specific|diagnostic|remarkable|definite] [pathologic|pathological|histologic|histological|histopathologic|histopathological]
    (abnormality|alteration|change|finding|diagnosis|pathology|lesion) [recognized]; (insufficient|inadequate|unsatisfactory) [tissue|material|specimen|sample] [for (diagnosis|evaluation)]; non diagnostic; nondiagnostic;
    benign ... (tissue|mucosa|parenchyma|epithelium|node|gland|skin|cell); (free (of|from)|negative for|no evidence of|no) [residual|metastatic] (tumor|malignancy|carcinoma|metastasis|malignant cell|dysplasia)
  types: >
    type; subtype; variant; pattern; predominant; nos; not otherwise specified; [of] no special type; nst; invasive; non invasive; noninvasive; microinvasive; infiltrating; in situ; metastatic; recurrent; residual; benign; borderline; atypical;
    acute; chronic; subacute; active; inactive; classic; classical; conventional; usual; keratinizing; non keratinizing; nonkeratinizing; nodular; superficial; diffuse; papillary; follicular; tubular; villous; tubulovillous; serous; mucinous; endometrioid;
    clear cell; spindle cell; signet ring cell; poorly cohesive; acinar; lepidic; solid; micropapillary; cribriform; comedo; ductal; lobular; intradermal; compound; junctional; meningothelial; fibrous; mature; immature; cystic;
    wildtype; wild type; mutant; codeleted; favorable histology; suppurative; gangrenous; granulomatous; necrotizing; caseating; erosive; atrophic; reactive; complete; incomplete; simple; complex; mixed; cellular
  grades: >
    <degree> [to <degree>] [grade]; <degree> [to <degree>] (grade|risk) [dysplasia]; with <degree> [grade] dysplasia; (well|moderately|poorly|moderate) [to (moderately|poorly)] differentiated; undifferentiated; dedifferentiated;
    [cns] [who|figo|isup|fuhrman|nuclear|histologic|who / isup] grade <level>; g (1|2|3|4)
  hedges: >
    [highly|strongly|most|more] (suggestive of|suspicious (for|of)|consistent with|compatible with|in keeping with|likely|probably|probable|possibly|possible|favor|favoring|favored|suggesting|suspected|indicative of|diagnostic of);
    c / w; r / o; rule out; cannot (exclude|rule out); (feature|finding|appearance|change) (of|consistent with|compatible with|suggestive of); presumed; query
  secondary: >
    with; without; showing; associated; arising; involving; extending; invading; infiltrating the; confined; limited to; located; in; within; at; from; on; of the; due to; secondary to; and (associated|focal|adjacent); but; which; see; status post; s / p; background; plus; containing; accompanied; including; measuring; forming; up to; to <number>
  details: >
    size; dimension; diameter; weight; depth; thickness; extent; location; distance; number; count; score; index; stage; staging; <length>; <percent>; <number> / <number>; <number> x <number>; gleason [s]; grade group; nottingham; breslow; clark; ajcc; tnm; pt <number>; pn <number>;
    [resection|surgical|excision|biopsy] (margin|edge); invasion; extension; emboli; mitosis; mitotic; focality; gross type; borrmann; lauren; bethesda; category;
    stain; staining; immunostain; immunohistochemistry; immunohistochemical; ihc; giemsa; pas; gms; afb; pcr; fish; ki 67; er; pr; her 2; receptor; (h|h .|helicobacter) pylori; helicobacter; cellularity;
    (completely|incompletely|narrowly) (excised|removed); comment; note; correlation; recommended; follow up; (biopsy|excision|resection|operation|surgery) (site|cavity|scar|bed) [change]
  diagnosis_labels: (histologic|histological|tumor|cell) type; diagnosis
  part_names: specimen; part; container; jar; pot; sample; bottle; block; slide; site; procedure; operation; organ
  verbs: >
    is; are; was; were; show; showed; shown; reveal; revealed; demonstrate; demonstrated; contain; contained; confirm; confirmed; disclose; disclosed; exhibit; display; consist; yield; yielded; represent; has; have; harbor;
    penetrate; invade; involve; extend; measure; reach; abut; infiltrate into; appear; remain; identified; seen; noted; present; found; diagnosed as; received; removed; obtained; taken; performed; underwent; proved; resected; excised
  contrasts: while; whereas
  quoting: (labeled|labelled|designated|submitted|marked) [as]
  fillers: a few; after; the; a; an; of; from; for; by; via; and; or; as; this; these; there; section of; fragment of; piece of; portion of; area of; focus of; foci of; evidence of; only; also
  others: date of (surgery|operation|procedure|biopsy); (surgery|operation|procedure|biopsy) date; stoma; diagnosis of; prognosis; mitosis; anatomy; microscopic; macroscopic; microscopically; macroscopically
