# The sections of an operative report, in order of precedence.
sections:
  - {key: addendum, label: addendum, headings: addendum; amendment; correction}
  - key: synoptic
    label: synoptic section
    synoptic: true
    names_sides: true
    headings: synoptic [operative] [report|summary]
  - key: procedures
    label: list of procedures
    names_sides: true
    when_long: description
    headings: >
      [operative|surgical|actual] (procedure|operation|surgery|op) [performed|done|title|name|undertaken];
      (name|title) of [the] (operation|procedure); [op] title; performed; (procedure|operation) list
  - key: diagnosis
    label: preoperative diagnosis
    when_long: indications
    headings: "[preoperative|pre operative|preop|pre op|preprocedure|pre procedure|admitting|clinical] (diagnosis|dx) [before (operation|surgery)]"
  - key: indications
    label: indications
    historical: true
    headings: >
      indication [for [the] (procedure|surgery|operation)] [and (history|findings|consent)]; [brief|clinical] history [of present illness];
      [brief] (clinical|preoperative) (note|details|summary|information|background); background; pre op; hpi; reason for (surgery|operation)
  - key: description
    label: description
    headings: >
      (description|details) [of [the] [operative] (procedure|operation|surgery|technique)]; [operative|surgical] technique;
      (procedure|operation|operative|op) (in detail|details|description|course|summary|narrative); [brief] narrative; course;
      dictation; (operative|procedure) note; findings and (procedure|technique); (procedure|technique) and findings
  - key: findings
    label: findings
    headings: "[operative|intraoperative|gross] findings; specimen [removed|sent]; implants; implant details"
  - key: opening
    label: text without a heading
    opening: true
  - key: outcome
    label: postoperative diagnosis
    when_long: indications
    trust: weak
    headings: (postoperative|post operative|postop|post op|postprocedure|post procedure) (diagnosis|dx); diagnosis after (operation|surgery)
  - key: aside
    label: plan or aftercare
    trust: none
    headings: >
      (procedure|operation) (planned|proposed|scheduled|booked); (planned|proposed|scheduled|intended) [procedure|operation];
      post op; [postoperative|post operative|post op] (plan|instructions|orders|care); follow up; further procedure; disposition; after surgery; family history

examples:
  - text: |
      INDICATIONS: A biopsy showed lymphovascular invasion.
      DESCRIPTION OF PROCEDURE: The wound was closed.
    values: {lymphovascular_invasion: ""}
  - text: |
      PLAN: Excision of a 40 mm tumour.
      FINDINGS: The tumour measured 25 mm.
    values: {tumour_size_mm: 25}
