# The pathologic stage, as stated. A codebook lists the categories of its organ as the choices of `pt`, `pn` and `pm`.
language:
  past_next: clinical (stage|staging|tnm)

other_labels: clinical stage

fields:
  - key: stage_prefix
    label: Stage descriptors
    group: Stage
    help: y after treatment, r recurrent, m multiple tumours.
    several: true
    signposts: tnm descriptor; modified classification; t suffix; stage (prefix|descriptor)
    pick: all
    choices:
      - key: y
        label: y (after treatment)
        code: 1
        stages: y
        answers: post (treatment|neoadjuvant); posttreatment
        phrases: (ypt|ypn|yptnm) [stage|category|classification] [t|n] (<stage>|<numeral>)
      - {key: r, label: r (recurrent), code: 2, stages: r, answers: recurrent; recurrence}
      - {key: m, label: m (multiple), code: 3, stages: m, answers: multiple}

  - key: pt
    label: pT
    group: Stage
    help: As stated, without prefix or suffix. Never worked out.
    signposts: "[pathologic] (pt|t|ypt) [stage|category|classification]"
    topics: pt
    choices:
      - {key: TX, label: TX, code: 99, stages: TX, answers: x}
      - {key: T0, label: T0, code: 0, stages: T0, answers: 0}
      - {key: Ta, label: Ta, code: 2, stages: Ta}
      - {key: Tis, label: Tis, code: 1, stages: Tis}
      - {key: T1, label: T1, code: 10, stages: T1, answers: 1}
      - {key: T1mi, label: T1mi, code: 11, stages: T1mi, answers: 1 mi}
      - {key: T1a, label: T1a, code: 12, stages: T1a, answers: 1a}
      - {key: T1a1, label: T1a1, code: 15, stages: T1a1, answers: 1a1}
      - {key: T1a2, label: T1a2, code: 16, stages: T1a2, answers: 1a2}
      - {key: T1b, label: T1b, code: 13, stages: T1b, answers: 1b}
      - {key: T1b1, label: T1b1, code: 17, stages: T1b1, answers: 1b1}
      - {key: T1b2, label: T1b2, code: 18, stages: T1b2, answers: 1b2}
      - {key: T1b3, label: T1b3, code: 19, stages: T1b3, answers: 1b3}
      - {key: T1c, label: T1c, code: 14, stages: T1c, answers: 1c}
      - {key: T2, label: T2, code: 20, stages: T2, answers: 2}
      - {key: T2a, label: T2a, code: 21, stages: T2a, answers: 2a}
      - {key: T2a1, label: T2a1, code: 25, stages: T2a1, answers: 2a1}
      - {key: T2a2, label: T2a2, code: 26, stages: T2a2, answers: 2a2}
      - {key: T2b, label: T2b, code: 22, stages: T2b, answers: 2b}
      - {key: T2c, label: T2c, code: 23, stages: T2c, answers: 2c}
      - {key: T3, label: T3, code: 30, stages: T3, answers: 3}
      - {key: T3a, label: T3a, code: 31, stages: T3a, answers: 3a}
      - {key: T3b, label: T3b, code: 32, stages: T3b, answers: 3b}
      - {key: T3c, label: T3c, code: 33, stages: T3c, answers: 3c}
      - {key: T4, label: T4, code: 40, stages: T4, answers: 4}
      - {key: T4a, label: T4a, code: 41, stages: T4a, answers: 4a}
      - {key: T4b, label: T4b, code: 42, stages: T4b, answers: 4b}
      - {key: T4c, label: T4c, code: 43, stages: T4c, answers: 4c}
      - {key: T4d, label: T4d, code: 44, stages: T4d, answers: 4d}

  - key: pn
    label: pN
    group: Stage
    help: As stated, without prefix or suffix. Never worked out.
    signposts: "[pathologic] (pn|n|ypn) [stage|category|classification]"
    topics: pn
    choices:
      - {key: NX, label: NX, code: 99, stages: NX, answers: x}
      - {key: N0, label: N0, code: 0, stages: N0, answers: 0}
      - {key: N1, label: N1, code: 10, stages: N1, answers: 1}
      - {key: N1mi, label: N1mi, code: 11, stages: N1mi, answers: 1 mi}
      - {key: N1a, label: N1a, code: 12, stages: N1a, answers: 1a}
      - {key: N1b, label: N1b, code: 13, stages: N1b, answers: 1b}
      - {key: N1c, label: N1c, code: 14, stages: N1c, answers: 1c}
      - {key: N2, label: N2, code: 20, stages: N2, answers: 2}
      - {key: N2mi, label: N2mi, code: 23, stages: N2mi, answers: 2mi}
      - {key: N2a, label: N2a, code: 21, stages: N2a, answers: 2a}
      - {key: N2b, label: N2b, code: 22, stages: N2b, answers: 2b}
      - {key: N3, label: N3, code: 30, stages: N3, answers: 3}
      - {key: N3a, label: N3a, code: 31, stages: N3a, answers: 3a}
      - {key: N3b, label: N3b, code: 32, stages: N3b, answers: 3b}
      - {key: N3c, label: N3c, code: 33, stages: N3c, answers: 3c}

  - key: pn_suffix
    optional: true
    label: pN suffix
    group: Stage
    several: true
    signposts: (n|pn|node) (suffix|modifier)
    pick: all
    choices:
      - {key: sn, label: sn (sentinel nodes only), code: 1, stages: sn, answers: sentinel}
      - {key: f, label: f (needle sample), code: 2, stages: f}
      - {key: i+, label: i+ (isolated tumour cells), code: 3, stages: i+}
      - {key: i-, label: i- (negative on staining), code: 4, stages: i-}
      - {key: mol+, label: mol+ (molecular finding), code: 5, stages: mol+}

  - key: pm
    label: pM
    group: Stage
    help: As stated. Not applicable is empty.
    signposts: "[pathologic] (pm|m) [stage|category|classification]"
    choices:
      - {key: MX, label: MX, code: 99, stages: MX, answers: x}
      - {key: M0, label: M0, code: 0, stages: M0, answers: 0}
      - {key: M1, label: M1, code: 1, stages: M1, answers: 1}
      - {key: M1a, label: M1a, code: 11, stages: M1a, answers: 1a}
      - {key: M1b, label: M1b, code: 12, stages: M1b, answers: 1b}
      - {key: M1c, label: M1c, code: 13, stages: M1c, answers: 1c}

joined:
  - key: stage
    label: Pathologic stage
    template: "[({stage_prefix}) ][p{pt} ][p{pn}][({pn_suffix})][ p{pm}]"

examples:
  - text: ypT3N1aM0
    values: {stage_prefix: y, pt: T3, pn: N1a, pm: M0}
  - text: "Stage: pTa pNX"
    values: {pt: Ta, pn: NX}
  - text: pT1b1 pN0(sn)
    values: {pt: T1b1, pn: N0, pn_suffix: sn}
  - text: Clinical stage cT2 cN1.
    values: {pt: "", pn: ""}
  - text: Block T1 holds the tumour.
    values: {pt: ""}
