# The date of surgery, as a pathology report gives it.
other_labels: date of (birth|report|receipt); (report|received|birth) date

fields:
  - key: surgery_date
    label: Date of surgery
    whole_patient: true
    group: Specimen
    kind: date
    topics: date of (surgery|operation|procedure)
    signposts: >
      date of (surgery|procedure|operation|collection|excision); date [specimen] (collected|obtained|taken);
      [specimen|material] (collected|obtained|taken); specimen date
    sections: opening, specimens, history, diagnosis, synoptic, gross

examples:
  - text: |
      Date collected: 14 March 2021
      Date of report: 19 March 2021
    values: {surgery_date: 2021-03-14}
  - text: "Date of birth: 2 May 1950"
    values: {surgery_date: ""}
