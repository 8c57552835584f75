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
titles:
  addendum: addendum; addenda; (supplementary|supplemental|amended|corrected|revised|additional) [pathology|histopathology|histology] report
  pathology: >
    (pathology|tissue|histology|cytology|biopsy) [examination] (report|consultation|checklist); histopathology; (surgical|anatomical|anatomic|cellular) pathology;
    (department|division) of pathology; pathology (department|laboratory|services); referto istologico; pathologie verslag
  operative: >
    (operative|operation|op|ot|or|procedure|theatre|surgery|surgeon s) (report|note|notes|record|summary|sheet); (report|record) of (operation|procedure);
    (department|division) of surgery
institutions: hospital; hospitals; infirmary; clinic; institute; (medical|health|cancer|surgery|sciences) (center|centre); nhs; laboratories
not_names: id; no; number; details; information; label; demographics
name_titles: mr; mrs; ms; miss; dr; md; jr; sr; female; male
# Headings in a cohort list.
study_ids:
  - (study|subject|participant|research|trial) (id|no|number|code|#); record id; studyid
  - (case|patient|pt) (id|code); id; subject; participant
# Parts of a file's or folder's name that are not its study id: those that name a kind of report, and others.
report_words: op; ops; oper; operative; operation; surgery; surg; path; patho; pathology; histo; histology; histopathology; addendum
file_words: report; reports; note; notes; scan; scans; copy; final; left; right; page
