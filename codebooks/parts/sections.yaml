# The sections of a pathology report, in order of precedence.
sections:
  - key: addendum
    label: addendum
    headings: >
      addendum; addenda; amendment;
      (amended|corrected|revised|supplementary|supplemental|additional|addendum) (report|diagnosis|comment|findings|discussion);
      (follow up|complementary) report; supplementary; final addendum diagnosis
  - key: synoptic
    label: synoptic section
    synoptic: true
    names_sides: true
    headings: >
      [cap] synoptic; [case|[pathologic] [tumor] staging] synopsis; (rcpath|rcpa|iccr|cap) ... (dataset|protocol|report|proforma);
      structured [pathology] report; [cap] [surgical pathology] cancer case summary;
      [cap] [invasive|non invasive|noninvasive] [cancer|carcinoma|tumor] (checklist|template|protocol|proforma|dataset|worksheet);
      (case|tumor|staging|cancer|pathology) summary; [cancer|tumor] (staging|summary) (table|form|parameters);
      summary of (findings|pathologic findings); minimum dataset
  - key: diagnosis
    label: diagnosis
    names_sides: true
    headings: >
      [final] [pathologic|pathological|histologic|histological|histopathologic|histopathological|anatomic|microscopic |pathology|surgical pathology|tissue|anatomopathological|morphologic|morphological] (diagnosis|dx);
      conclusion; [diagnostic|in] summary; diagnosis and (staging|interpretation|comment) [summary]; impression; opinion;
      assessment
  - key: ancillary
    label: special studies
    within_forms: true
    headings: >
      (special|ancillary|biomarker|receptor|immunohistochemical|prognostic) (studies|tests|testing|results|stains|markers|panel);
      biomarkers; immunohistochemistry; (immunohistochemistry|ihc|immunoperoxidase|biomarker|prognostic marker) (report|results);
      results of immunohistochemical (examination|studies|stains); [hormone] receptor (status|analysis|expression analysis)
  - key: microscopic
    label: microscopic description
    by_part: true
    headings: >
      (microscopic|histologic|histological) [description|examination|exam|evaluation|findings|discussion]; microscopy; histology;
      micro
  - {key: opening, label: opening lines, opening: true, weak_beside: diagnosis, names_sides: true}
  - key: comment
    label: comment
    interjection: true
    headings: comment; note; diagnosis comment; discussion; remarks
  - key: specimens
    label: list of specimens
    one_paragraph: true
    within_forms: true
    trust: weak
    headings: >
      (specimen|tissue|material) [received|submitted|removed|source|list|details]; source of specimen; nature of specimen;
      (operation|procedure) performed; operative procedure; operation
  - key: gross
    label: gross description
    by_part: true
    trust: weak
    headings: >
      (gross|macroscopic) [description|examination|exam|findings|pathology|appearance]; macroscopy; macro; specimen description
  - key: history
    label: clinical history
    trust: weak
    historical: true
    one_paragraph: true
    headings: >
      [clinical|patient|relevant|pertinent|brief clinical] (history|hx|information|indication);
      clinical [data|details|notes|statement]; clinical (diagnosis|impression|summary) [and history];
      (pre|post) (operative|op) diagnosis; (preoperative|postoperative|preop|postop) diagnosis; reason for (procedure|surgery)
  - key: method
    label: note on methods
    trust: weak
    one_paragraph: true
    headings: methodology; disclaimer; references
  - key: aside
    label: frozen section or block key
    trust: none
    one_paragraph: true
    headings: >
      intraoperative (consultation|consult|diagnosis) [diagnosis]; intra operative consultation; frozen section [diagnosis]; legend;
      (block|cassette|section|slide) (key|summary|code|legend); summary of (sections|cassettes|blocks)

examples:
  - text: |
      CLINICAL HISTORY: Carcinoma with lymphovascular invasion.

      DIAGNOSIS: Scar.
    values: {lymphovascular_invasion: ""}
  - text: |
      DIAGNOSIS
      Tumour size: 18 mm

      ADDENDUM
      Tumour size: 21 mm
    values: {tumour_size_mm: 21}
  - text: |
      GROSS DESCRIPTION
      The tumour measures 30 mm.

      DIAGNOSIS
      Invasive carcinoma, 26 mm.
    values: {tumour_size_mm: 26}
  - text: |
      FROZEN SECTION DIAGNOSIS: Poorly differentiated carcinoma.

      FINAL DIAGNOSIS: Invasive carcinoma.
    values: {histologic_grade: ""}
