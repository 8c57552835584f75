# The margins' status. A codebook that wants the distance or the closest margin lists those clues among its fields.
needs: tumour

same_in_labels:
  closest: nearest; minimum
  margin: (surgical|surg|resection|excision) margin; margin of (resection|excision)

other_labels: "[invasive] margin; [distance [from]] closest margin; distance from margin"

fields:
  - key: margin
    label: Margins
    group: Margins
    help: Final status, counting separately submitted margins. Close is negative.
    critical: true
    about: invasive
    pick: listed
    topics: margin
    choices:
      - {key: positive, label: Positive, code: 1, polarity: yes, stages: "R1, R2"}
      - {key: negative, label: Negative, code: 0, polarity: no, stages: R0}

clues:
  - key: margin_mm
    label: Distance to margin
    group: Margins
    kind: length
    unit: mm
    signed: true
    maximum: 500
    about: invasive
    pick: smallest
    only_if: {margin: not positive}

  - key: margin_closest
    label: Closest margin
    group: Margins
    help: The closest or involved margin.
    several: true
    about: invasive
    pick: smallest
    choices:
      - key: anterior
        label: Anterior
        code: 1
        answers: >
          anterior; anteriorly; superficial; ventral; ventrally; anterosuperior; anteroinferior; anteromedial; anterolateral;
          ventrocranial; ventrocaudal
      - key: posterior
        label: Posterior
        code: 2
        answers: >
          posterior; posteriorly; deep; dorsal; dorsally; basal; basally; base; posterosuperior; posteroinferior; posteromedial;
          posterolateral; dorsocranial; dorsocaudal
      - key: superior
        label: Superior
        code: 3
        answers: >
          superior; superiorly; cranial; cranially; cephalad; anterosuperior; posterosuperior; superomedial; superolateral;
          dorsocranial; ventrocranial
      - key: inferior
        label: Inferior
        code: 4
        answers: >
          inferior; inferiorly; caudal; caudally; anteroinferior; posteroinferior; inferomedial; inferolateral; dorsocaudal;
          ventrocaudal
      - {key: medial, label: Medial, code: 5, answers: medial; medially; anteromedial; posteromedial; superomedial; inferomedial}
      - {key: lateral, label: Lateral, code: 6, answers: lateral; laterally; anterolateral; posterolateral; superolateral; inferolateral}

  - key: margin_set_apart
    label: A margin that is set apart from the others
    choices:
      - {key: present, label: Present, code: 1, phrases: "(other|remaining) [resection|surgical] <margin>; <margin> ... except"}

checks:
  - message: The report sets one margin apart from the others, and its status was not found.
    when: {margin: negative, margin_set_apart: present, margin_closest: empty}
    expect: {margin_mm: filled}
    marks: margin

margins:
  - edge: margin
    any_lesion: tumour
    other_lesions: deposit
    specimen: margin
    targets:
      - {subject: invasive, status: margin, distance: margin_mm, direction: margin_closest}
    involved: >
      positive; involved; involves; involving; involvement; affected; transected; reaches; reaching; touches; abuts; abutting;
      compromised;
      (present|seen|identified|is|tumor|<cancer>) [focally] (at|on) [the|any] [inked|cauterized|surgical|resection|new|final] [<direction>] [and <direction>] [inked|surgical|resection] <margin>;
      (extends|extending|extend|extension) [focally] (to|into) [the] [inked|cauterized|surgical|resection|new|final] (<direction>|<margin>);
      (at|on) [the] ink; incompletely (excised|resected); (excision|resection) [is|was|appears] (incomplete|not complete);
      incomplete (excision|resection); not (clear|free); <margin> [is|are] infiltrated; cut through;
      <margin> (contains|shows) [residual] (<invasive>|<cancer>|tumor); (present|seen|identified) in the <direction> <margin>
    clear: >
      negative; free; clear; uninvolved; close; clean; healthy; unremarkable; benign; (completely|fully) excised;
      excision [is|appears] complete; no [evidence of] (tumor|<cancer>|malignancy|residual)
    nearest: distance; width; closest; nearest; close; approaches; minimum; which; (other|remaining) <margin> ... <length>
    distances: >
      {length} [away|<direction>] from; {length} away; (free|negative) ... {length}; within {length};
      {length} [away] (to|of) ... <margin>; <margin> ... {length}; {length} ... <margin>; is {length} and ... ... from;
      {length} [to] <direction>; <direction> ... {length}; (distance|clearance|clear) ... {length}
    apart_from: except; excepting; exception of; (apart|aside) from; other than; all but; save
    exceptions: >
      (over|along|for) [a] [(distance|length|span|front|area) of] <length> (front|span|length);
      (involves|involved|positive|transected) ... (over|along|for|spanning) ... <length>;
      <length> (front|span|in length|in greatest); extent <length>; <length> from <direction> to;
      <length> from [the] (biopsy|other|main|second|first)

examples:
  - text: All margins are free of tumour.
    values: {margin: negative}
  - text: Carcinoma extends to the inked posterior margin.
    values: {margin: positive, margin_closest: posterior}
  - text: Margins are negative. Invasive carcinoma is 0.3 cm from the deep margin.
    values: {margin: negative, margin_mm: 3, margin_closest: posterior}
  - text: pT3 N0 R1
    values: {margin: positive}
