# Lymphovascular and perineural invasion.
needs: tumour

terms:
  vessel: >
    lymphovascular; lymphvascular; angiolymphatic; lymphatic; lymphangio; vascular; venous; lymph vascular; lympho vascular;
    angio lymphatic; lymphatic vascular; capillary lymphatic; (lymph|blood|small|lymphatic) vessel; vessel
  vessels: <vessel> [[and] [or] <vessel>] [space|channel]

same_in_labels:
  lymphovascular: >
    lymph vascular; lympho vascular; lymphvascular; angiolymphatic; lymphatic; vascular; venous; lymphovascular space;
    (lymphatic|lymph|blood|small|large) vessel; capillary; (lymphatic|vascular) space

fields:
  - key: lymphovascular_invasion
    label: Lymphovascular invasion
    group: Tumour
    help: Suspicious, possible and probable are indeterminate.
    signposts: "[peritumoral] lymphovascular (invasion|involvement|permeation); [local] lymphovascular; lvi; lvsi"
    pick: listed
    topics: lymphovascular; angiolymphatic; lvi; lymphatic; emboli
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        stages: L1
        answers: focal; extensive
        phrases: >
          <vessels> [tumor] (invasion|involvement|permeation|emboli|embolus|infiltration|spread); lvi; lvsi; angioinvasion;
          (invasion|permeation|involvement) (of|into) <vessels>; tumor (emboli|thrombi); lymphangiosis;
          (intralymphatic|intravascular|endolymphatic) (tumor|<cancer>); <vessels> (or|and) (perineural|neural) invasion;
          (tumor|<cancer>) ... (in|within|involving|involves) ... (<vessel> (space|channel)|lymphatic)
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no, stages: L0}

  - key: perineural_invasion
    label: Perineural invasion
    group: Tumour
    signposts: perineural (invasion|involvement|infiltration); pni
    pick: listed
    topics: perineural
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        stages: Pn1
        phrases: >
          perineural [(or|and|/) <vessels>] [space] (invasion|involvement|infiltration|spread|growth); pni;
          perineural , <vessels> ... invasion; (invasion|infiltration) of [the] (nerve|perineural space|perineurium)
        answers: focal; extensive
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no, stages: Pn0}

checks:
  - {message: The report is unsure of this., expect: {lymphovascular_invasion: not indeterminate}}
  - {message: The report is unsure of this., expect: {perineural_invasion: not indeterminate}}

examples:
  - text: No lymphovascular or perineural invasion is seen.
    values: {lymphovascular_invasion: absent, perineural_invasion: absent}
  - text: "Tumour emboli are present. Perineural invasion: not identified"
    values: {lymphovascular_invasion: present, perineural_invasion: absent}
  - text: Suspicious for angiolymphatic invasion.
    values: {lymphovascular_invasion: indeterminate}
  - text: pT2 N0 L1
    values: {lymphovascular_invasion: present}
