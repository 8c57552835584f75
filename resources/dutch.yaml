# Dutch as reports use it, for codebooks with `language: {also: dutch}`.

in_english: {en: and, of: or, noch: nor, met: with, zijn: are, wordt: is, worden: are, werd: was, werden: were}

negates_word: niet
negates_next: >
  geen; zonder; noch; evenmin; vrij van; negatief voor; (afwezigheid|ontbreken) van; niet (passend|passende) bij; niet verdacht voor;
  onvoldoende [aanwijzingen|argumenten|kenmerken|criteria] voor; in plaats van; niet te verwarren met; (pleit|pleiten|pleitend) tegen; (past|passen) niet bij; niet (bij|op) [een]; (voldoet|voldoen) niet aan; geen (aanwijzing|aanwijzingen|argumenten|aanknopingspunten|sprake|tekenen|kenmerken) (voor|van)
negates_either: ontbreekt; ontbreken; geen (aanwijzing|aanwijzingen|argumenten|aanknopingspunten|sprake) [gevonden|gezien|aangetroffen|aanwezig]
negates_previous: >
  niet [met zekerheid|meer|overtuigend] (aangetroffen|aangetoond|aantoonbaar|gezien|aanwezig|gevonden|waargenomen|herkenbaar|zichtbaar|teruggevonden|bevestigd|vastgesteld);
  afwezig; ontbreekt; ontbreken; negatief; (is|zijn|wordt|werd) [hiermee|daarmee|dus|ook] uitgesloten
hedges_next: >
  (verdacht|verdachte|suspect|suggestief) [voor]; verdenking [op|van]; mogelijk; mogelijke; waarschijnlijk; waarschijnlijke; vermoedelijk; dubieus; dubieuze;
  onbepaald voor; klinisch; endoscopisch; colposcopisch; radiologisch; niet (diagnostisch|bewijzend) voor; (kan|zou kunnen) passen bij
hedges_previous: >
  niet [geheel|volledig|met zekerheid|zeker] (uit te sluiten|uitgesloten); (kan|kunnen) niet [geheel|volledig|met zekerheid] (worden uitgesloten|uitgesloten worden)
past_next: >
  (eerder|eerdere|vroeger|vroegere|voorgaand|voorgaande|vorige); voorgeschiedenis [van|met]; status na; st na; bekend met; in de (voorgeschiedenis|anamnese); in het verleden; anamnestisch; destijds;
  (controle|follow up) (na|van|wegens); behandeld (voor|wegens); (verwezen|verwijzing) (wegens|voor|met|vanwege);
  (uitstrijk|uitstrijkje|cytologie) (toonde|met|was); vg; bvo; bevolkingsonderzoek; surveillance (na|wegens);
  na (operatie|resectie|lobectomie|conisatie|lisexcisie|poliepectomie|behandeling|bestraling) (voor|van|wegens|vanwege)
past_previous: in de (voorgeschiedenis|anamnese); in het verleden; (jaar|jaren|maanden) geleden; in (het|de) (eerdere|vorige|voorgaande) (biopt|biopten|onderzoek)
unreal_next: >
  ter uitsluiting van; uitsluiten; indien; advies; geadviseerd; risico op; differentiaal (diagnose|diagnostisch); differentiaaldiagnose; familiair; familieanamnese; dd; vraagstelling
unreal_previous: volgt; volgen; (wordt|is) (geadviseerd|aanbevolen|ingezet|aangevraagd); uit te sluiten; uitsluiten; nabootsen; nabootst; nabootsend
affirms_previous: (is|zijn) [ook|wel] aanwezig
false_cues: niet nader (omschreven|gespecificeerd|te typeren|te classificeren); niet alleen; (geen|zonder) twijfel; endoscopisch (verwijderd|verwijderde|gereseceerd|gereseceerde)
clause_breaks: maar; echter; doch; wel; hoewel; terwijl; behalve; behoudens; met; waarin; waarbij; daarnaast; tevens; thans; nu; en (er|een|twee|drie|is|zijn|wordt|worden|toont|tonen|bevat|bevatten);
  histologisch; alleen; uitsluitend; slechts; dat; betreft

affirmative: ja; aanwezig; positief; aangetoond
negative: nee; neen; geen; afwezig; negatief; niet (aanwezig|aangetroffen|aangetoond|gezien)
uncertain: verdacht; onzeker; dubieus; mogelijk
no_answer: niet (te beoordelen|beoordeelbaar|van toepassing|verricht); nvt; volgt
prepositions: van; op; bij; voor; aan; uit
abbreviations: hyperplast; vd; evt; mn; wv; li; re
conjunctions: en; noch
unfinished: van; met; zonder; voor; geen; een; het; en; tot; niet; bij; noch
page_furniture: pagina (1|2|3|4|5|6|7|8|9) van (1|2|3|4|5|6|7|8|9)
