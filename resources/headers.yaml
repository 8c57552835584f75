# The labels and titles in a report's header, in the notation of signposts. Within a list, earlier entries are preferred.
record_numbers:
  - >
    mrn; mr (no|number|#); m r n; (medical|med|health|hospital|patient) (record|rec) [no|number|num|nbr|#];
    (hospital|hosp|unit|chart|record|rec|ur|file|folder|pas|cr|c r|reg|u|casenote|case note|district|board|registration|patient|pt) (no|number|num|nbr|#|id);
    urn; umrn; uhid [no]; ur; hrn; crn; pid; patient identifier; record; chart; numero cartella; cartella [clinica]; patientnummer
  - (nhs|chi|nhi|ihi|phn|ohip|hcn|bsn|health card|h&c) [no|number|#]
accessions: >
  accession [no|number|id|#]; acc (no|#); (case|specimen|spec|biopsy|histo|lab|laboratory|path|pathology|histology|report|request|episode|surgical) (no|number|id|ref|reference|#);
  case; specimen; report; our ref
names: patient [name]; pt [name]; name [of patient]; surname; family name; last name; re; paziente; naam
given_names: forename; forenames; (given|first) (name|names)
births: dob; d o b; date of birth; birth date; born; data di nascita; geboortedatum
operation_dates:
  - >
    date [time] of (surgery|operation|procedure|op|excision); (surgery|operation|operative|procedure|op|proc|theatre|or|session) date [time];
    operated [on]; (operation|surgery|procedure) [performed] on; performed [on]; d o s; data intervento; operatiedatum
  - >
    date [time] of (collection|service|specimen|sample|sampling); date [time] [specimen] (collected|obtained|taken|sampled); (collection|service|specimen|sample|coll) date [time];
    collected [on|date|date time]; coll; obtained; taken [on]; sampled; data prelievo; afnamedatum
# These are near the operation, but are not its date.
later_dates:
  - date [time] (received|of receipt|accessioned); received [date|on]; recd; rec d; accessioned; (receipt|accession) date
  - date (reported|of report|dictated|of dictation); report date; reported [on]; dictated [on]; signed [out]; authorised; authorized; issued
plain_dates: date
# A label after one of these is about something else.
earlier: previous; prior; last; related; biopsy; birth; admission; discharge; referring
# A header after one of these is quoted from another report.
quoting: previous; previously; prior; earlier; outside; original; related; history; comparison; compared; correlation; see; refer
# Labels that stand in a letterhead or header, and hold no finding.
header_words: >
  tel; telephone; phone; fax; email; e mail; www; http; https; address; director; sex; gender; age; ward; room; bed; location; printed; run; page; from; to;
  account; acct; visit; encounter; physician; consultant; clinician; surgeon; copy; cc; status; clia
# The last lines of a report.
endings: end of report; signed; electronically signed; authorised; authorized; verified; reported by; dictated by; yours (sincerely|faithfully); sincerely
signers: md; dr; mr; miss; mrs; ms; prof; frcs; frcpath; facs; consultant; surgeon; pathologist; dictated
# An operative report has this heading once, at its start.
openings: (preoperative|pre operative|preop|pre op) (diagnosis|diagnoses|dx)
# A pathology report has this heading over its findings.
diagnoses: "[final|pathologic|pathological|histologic|histological|microscopic] (diagnosis|diagnoses)"
# A page with one of these is a letter, unless it has more of a report's headings.
greetings: dear; yours (sincerely|faithfully|truly); sincerely; (kind|best) regards
# `other` is the rest of a chart, which is set aside.
titles:
  addendum: addendum; addenda; (supplementary|supplemental|amended|corrected|revised|additional) [pathology|histopathology|histology] report
  pathology: >
    (pathology|tissue|histology|cytology|biopsy) [examination] (report|consultation|checklist); histopathology; (surgical|anatomical|anatomic|cellular) pathology;
    referto istologico; pathologie verslag
  operative: >
    (operative|operation|op|ot|or|procedure|theatre|surgery|surgeon s) (report|note|notes|record|summary|sheet); (report|record) of (operation|procedure)
  other: >
    (progress|clinic|office|outpatient|inpatient|ward|ward round|nursing|nurse s|nurses|admission|telephone|follow up|visit|consult|oncology|physiotherapy|physical therapy|social work|nutrition|dietitian|pharmacy|infusion|chemotherapy|radiotherapy|treatment|emergency department|ed|pacu|recovery|recovery room|discharge|transfer|soap|daily|mdt|tumor board|tumour board)
    (note|notes|letter|visit|record|summary|encounter);
    (oncology|outpatient|inpatient|office|clinic|initial|new patient|cardiology|genetics) consultation; consultation (note|letter); (referral|gp) letter; letter of referral;
    history [and] physical; discharge (instructions|medications|report); after visit summary; (multidisciplinary|mdt) [team] (meeting|outcome);
    (pre|post|peri) (operative|op) (note|notes|record|assessment|evaluation|checklist|orders|instructions); (preoperative|postoperative|perioperative) (note|notes|record|assessment|evaluation|checklist|orders|instructions);
    [pre] (anesthesia|anaesthesia|anesthetic|anaesthetic) (record|note|report|chart|assessment|evaluation); (intraoperative|operating room|theatre) nursing; nursing (assessment|care plan|operative record|flowsheet);
    consent (form|for|to); (informed|surgical|patient) consent; safety checklist;
    (radiology|imaging|mammography|mammogram|ultrasound|mri|ct|pet ct|x ray|bone scan|nuclear medicine|echocardiogram|ecg|ekg|microbiology|haematology|hematology|biochemistry|chemistry) (report|results);
    (diagnostic|screening) (mammogram|mammography); (laboratory|lab|blood test|blood) results; (full|complete) blood count; metabolic panel;
    medication (list|chart|administration record|reconciliation); drug chart; (observation|fluid balance) chart; flowsheet; problem list; (physician|physician s|doctor s) orders;
    face sheet; facesheet; (fax|facsimile) (cover|transmittal); cover sheet; registration form; release of information
# These count on a page that has no title.
departments:
  pathology: (department|division) of pathology; pathology (department|laboratory|services)
  operative: (department|division) of surgery
  other: (department|division) of (radiology|anesthesia|anaesthesia|anesthesiology|nursing); (radiology|emergency) department; diagnostic imaging
# Two of these at the start of lines tell what a page is.
headings:
  pathology: >
    (final|pathologic|pathological|microscopic) diagnosis; gross [description|examination]; (macroscopic|microscopic) [description|examination]; macroscopy; microscopy;
    (specimen|specimens) (received|submitted); synoptic [report]; frozen section; histologic (type|grade); pathologic (stage|staging)
  operative: >
    (preoperative|postoperative|pre operative|post operative|pre op|post op) (diagnosis|diagnoses); (description|details) of [the] (procedure|operation); (procedure|operation) (performed|in detail);
    operative (findings|technique|procedure); estimated blood loss; incision; closure; assistant; drains
  other: >
    history of present illness; hpi; chief complaint; interval history; review of systems; physical (exam|examination); on examination; subjective; objective; assessment; plan; vital signs; vitals;
    (social|family) history; [current] medications; allergies; hospital course; (admission|discharge) (diagnosis|date); date of (admission|discharge); follow up;
    technique; comparison; impression; bi rads; birads; reference (range|interval); haemoglobin; hemoglobin; platelets; sodium; creatinine;
    i (consent|understand|agree|authorize); witness; asa; airway; induction
institutions: hospital; hospitals; infirmary; clinic; institute; (medical|health|cancer|surgery|sciences) (center|centre); nhs; laboratories
not_names: id; no; number; details; information; label; demographics; the; this; she
name_titles: mr; mrs; ms; miss; dr; md; jr; sr; female; male
# Headings in a cohort list.
study_ids:
  - (study|subject|participant|research|trial) (id|no|number|code|#); record id; studyid
  - (case|patient|pt) (id|code); id; subject; participant
# Parts of a file's or folder's name that are not its study id: those that name a kind of report, and others.
report_words: op; ops; oper; operative; operation; surgery; surg; path; patho; pathology; histo; histology; histopathology; addendum
file_words: report; reports; note; notes; scan; scans; copy; final; left; right; page
