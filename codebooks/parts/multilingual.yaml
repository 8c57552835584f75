# The sections, denials, hedges and history of a short pathology report in English, Italian or Dutch.
language:
  also: italian, dutch
  hedges_next: >
    (cannot|can not) be (excluded|ruled out) (a|an|the presence of); not (possible|allow|allowing|permit) to (exclude|rule out); not excludable;
    clinically; colposcopically; endoscopically (suspected|consistent with); vs; versus
  hedges_previous: vs; versus
  past_previous: <year>
  negates_previous: >
    (is|are|was|were) not (met|fulfilled|reached|supported|favored); (has|have) been (excluded|ruled out); (is|are) [therefore|thus] (excluded|unlikely); (both|all) (excluded|ruled out);
    (looked|searched) for [,] but [is|was] not (found|seen|identified)
  negates_next: >
    against; (ruling|rules) out; excluding; negative the (research|search) (of|for); not to be (confused with|mistaken for);
    nothing (to suggest|to indicate|suggests|suggestive of); pertinent negatives; exempt from; (unscathed|spared|unaffected) (by|from); (insufficient|not sufficient) for
  # Text translated by machine keeps the Italian order: "not observed dysplasia".
  negates_either: >
    not (observed|evident|seen|detected|detectable|documented|found|present|identified|appreciable|highlighted
    |documentable|observable|recognizable|demonstrable|identifiable|noted|evidenced|shown|visible|reported); absent
  past_next: >
    (follow up|followup|surveillance|control) (of|for|after); (treated|operated|resected) for; outcome of; in <year>; (after|following|post) <treatment> [biopsy] (for|of|showing|[that|which] showed); (referred|sent) (for|with); referral; hx [of];
    (smear|cytology|pap [test|smear]) (showed|was|had shown|reported as)
  unreal_next: >
    differential (includes|included|is|was|lies); (can|may) resemble; (approved|validated|licensed) (for|in);
    ddx; clinically (suspected|suspicious for); clinical (suspicion|impression|diagnosis) of; screening for; (submitted|sent|labeled|labelled|received) as
  unreal_previous: (is|was) suspected clinically; (is|was) clinically suspected
  clause_breaks: and (a|an|one|two|three); plus; only; instead; it is; this is; current; currently; present (biopsy|specimen|sample)
  false_cues: >
    no . <number>; (no|without|little) (doubt|question); not (in doubt|unusual|uncommon);
    (margin|edge|node|stalk|base|stain|immunostain|marker) [is|are] [all] (negative|free|absent); not (otherwise|further) (specified|specifiable|classifiable);
    not (completely|fully|radically) (excised|removed); (margine|margini|linfonodi|linfonodo) [di resezione|di exeresi] [sono|risultano] (negativo|negativi);
    (snijvlak|snijvlakken|resectievlak|resectievlakken|snijranden|lymfeklieren|lymfklieren) [is|zijn] negatief; niet radicaal

# In order of precedence.
sections:
  - key: diagnosis
    label: diagnosis
    headings: >
      [final] [pathologic|pathological|histologic|histological|histopathological|microscopic|cytologic|cytological] diagnosis;
      conclusion; [diagnostic] summary; opinion;
      diagnosi [finale|definitiva|istologica|istopatologica|citologica|anatomopatologica|microscopica]; conclusione; conclusioni; risposta;
      conclusie; diagnose; eindconclusie; besluit
  - key: addendum
    label: addendum
    headings: addendum; amendment; (amended|corrected|revised|supplementary) (report|diagnosis); referto (integrativo|aggiuntivo); aanvulling; aanvullend (verslag|onderzoek)
  - key: synoptic
    label: synoptic section
    headings: "[cap] synoptic [report|summary]; [case] synopsis; [cap] [surgical pathology] cancer case summary; (case|tumor|staging|cancer) summary"
  - key: microscopic
    label: microscopic description
    headings: >
      (microscopic|histologic|histological) [description|examination|findings]; microscopy; histology; immunohistochemistry; report; findings; result; interpretation;
      referto [istologico]; reperto; esito; verslag; uitslag; bevindingen;
      (descrizione|esame|reperto) (microscopica|microscopico|istologico); microscopia; immunoistochimica; microscopie; immuunhistochemie
  - {key: opening, label: opening lines, opening: true, weak_beside: diagnosis}
  - key: comment
    label: comment
    interjection: true
    headings: comment; note; discussion; commento; nota; osservazioni; opmerking; opmerkingen; commentaar; toelichting
  - key: specimens
    label: list of specimens
    one_entry: true
    headings: (specimen|tissue|material) (received|submitted|removed|source); materiale [inviato|in esame]; aard [van het] materiaal; ingezonden materiaal
  - key: gross
    label: gross description
    trust: weak
    by_part: true
    headings: (gross|macroscopic) [description|examination|findings]; macroscopy; (descrizione|esame|reperto) (macroscopica|macroscopico); macroscopia; macroscopie
  - key: history
    label: clinical history
    trust: weak
    historical: true
    one_paragraph: true
    one_entry: true
    headings: >
      [clinical|patient] (history|information|data|details|notes); clinical [diagnosis|impression|question|indication]; indication; question;
      reason for (referral|biopsy|examination|request); request; referral; hx; pmh; past [medical] history; (endoscopic|colposcopic|radiologic|radiological) (findings|impression|diagnosis);
      (pre|post) (operative|op) diagnosis; (preoperative|postoperative) diagnosis; (previous|prior|referral) (cytology|smear|pap|histology|biopsy|diagnosis);
      (notizie|informazioni) cliniche; dati clinici; anamnesi; storia clinica; (quesito|sospetto) [clinico|diagnostico]; diagnosi clinica; indicazione; precedenti;
      richiesta; motivo [della richiesta|dell' esame]; (reperto|diagnosi) (endoscopico|endoscopica|colposcopico|colposcopica); clinica;
      klinische (gegevens|informatie|diagnose|vraagstelling); kliniek; klinisch; vraagstelling; vraag; voorgeschiedenis; anamnese; indicatie;
      vg; aanvraag; reden [van] (aanvraag|verwijzing|onderzoek); klinische inlichtingen; inlichtingen;
      (clinical|biopsy|histology|cytology|frozen section) request; sospetto (endoscopico|radiologico)
  - key: aside
    label: method or frozen section
    trust: none
    headings: >
      intraoperative (consultation|diagnosis); frozen section diagnosis; methodology; (method|technical|assay) (note|comment); disclaimer; references;
      (block|cassette|section|slide) (key|summary|code|legend)

boilerplate: (is|are) defined as; has not been (cleared|approved); performance characteristics

terms:
  treatment: >
    [left|right|upper|lower|sigmoid|anterior|wedge|loop|cone|endoscopic] (surgery|resection|excision|removal|treatment|therapy|radiotherapy|chemotherapy
    |lobectomy|pneumonectomy|conization|cone|leep|lletz|hysterectomy|polypectomy|colectomy|hemicolectomy)

examples:
  - text: |
      Notizie cliniche: pT2.
      Diagnosi: pT3 pN0.
    values: {pt: T3, pn: N0}
  - text: "Conclusie: geen lvi."
    values: {lymphovascular_invasion: absent}
  - text: Not observed perineural invasion.
    values: {perineural_invasion: absent}
