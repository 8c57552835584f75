# Italian as reports use it, for codebooks with `language: {also: italian}`.
# A bare "non" denies only the next word, as in English; with a verb it denies the clause.

in_english: {e: and, ed: and, o: or, od: or, oppure: or, né: nor, con: with, sono: are, risulta: is, risultano: are}

negates_next: >
  senza; assenza di; assente per; né; nessun; nessuna; nessuno; (negativo|negativa|negativi|negative|negatività) per;
  (privo|priva|privi|prive) di; (esente|esenti|indenne|indenni|libero|libera|liberi|libere|scevro|scevra|scevri) (da|di);
  non si [osserva|osservano|rileva|rilevano|evidenzia|evidenziano|reperta|repertano|riscontra|riscontrano|documenta|documentano|apprezzano];
  non [vi|ci] (è|sono); non (va|vanno|deve|devono); da non confondere con; contro; non (soddisfatti|soddisfa|soddisfano|raggiunge|raggiungono|configura|configurano);
  insufficienti per; non (sufficiente|sufficienti) per; non c'è; non (evidenza|evidenze|segni|aspetti|elementi|immagini|focolai|reperti|presenza|cellule|alterazioni|atipie|lesioni
  |residui|residuo|tracce|recidiva|ulteriori|altri|altre|sicuri|sicure|chiari|chiare|franchi|franche|significative|significativi|aree|foci|modificazioni|componente);
  (negativa|negativo) (la|il) ricerca (di|per); ricerca negativa (di|per); (assenti|assente) (segni|aspetti) di; mai;
  non (mostra|mostrano|presenta|presentano|contiene|contengono|comprendente|comprendenti); non (sede|interessato|interessata|interessati|interessate|coinvolto|coinvolti|infiltrato|infiltrati|infiltrata) (da|di|dalla|dal);
  (esclude|escludono|escludendo); (ha|hanno|abbiamo) escluso; (consente|consentono|permette|permettono) di escludere;
  non si (osserva|rileva|evidenzia|reperta|riscontra|documenta|apprezza) presenza di; (senza|nessuna) presenza di; non presenza di; mancanza di; anziché; piuttosto che
negates_either: >
  non [è|sono] [stato|stata|stati|state] (osservato|osservata|osservati|osservate|osservabile|osservabili|evidente|evidenti|evidenziato|evidenziata
  |evidenziati|evidenziate|evidenziabile|evidenziabili|presente|presenti|rilevato|rilevata|rilevati|rilevate|rilevabile|rilevabili|identificato
  |identificata|identificati|identificate|identificabile|identificabili|documentato|documentata|documentati|documentabile|documentabili
  |riscontrato|riscontrata|riscontrati|repertato|repertata|repertati|apprezzabile|apprezzabili|riconoscibile|riconoscibili|dimostrato|dimostrata
  |dimostrabile|dimostrabili|confermato|confermata|valutabile); assente; assenti
negates_previous: negativo; negativa; negativi; (è|viene|è stato|è stata) [pertanto|quindi] (escluso|esclusa); (risultato|risultata|risulta) (negativo|negativa)
hedges_next: >
  (sospetto|sospetta|sospetti|sospette) [per|di]; (suggestivo|suggestiva|suggestivi|suggestive) (per|di); probabile; probabili; probabilmente;
  verosimile; verosimili; verosimilmente; possibile; possibili; (dubbio|dubbia|dubbi|dubbie) [per|di]; (indefinito|indefinita|indefiniti) per;
  non [si può|si puo|è possibile|potendosi|consente di|consentono di|permette di|permettono di] escludere; non si esclude; non (escludibile|escludibili);
  clinicamente; colposcopicamente; non (diagnostico|diagnostica|diagnostici|conclusivo|conclusivi) (per|di)
hedges_previous: non (può|possono) essere (escluso|esclusa|esclusi|escluse); non (è|sono) (escludibile|escludibili|escluso|esclusa)
past_next: >
  (pregresso|pregressa|pregressi|pregresse|precedente|precedenti); (storia|anamnesi) [clinica] [positiva] (di|per); in anamnesi; (esiti|esito) di;
  già (operato|operata|trattato|trattata|diagnosticato|diagnosticata|sottoposto|sottoposta) [per|a]; (operato|operata|trattato|trattata) per; pregressa (asportazione|diagnosi|resezione|exeresi) [endoscopica] (di|per);
  follow up (di|per); controllo (dopo|post|per|in|di); nel <year>; (invio|inviata|inviato|giunge|giunta) (per|con diagnosi di);
  (pap test|citologia|citologico|striscio) [positivo|positiva] (per|con|di); (nota|noto) per; sorveglianza (per|dopo|post);
  (dopo|post) (intervento|resezione|lobectomia|conizzazione|isterectomia|polipectomia|emicolectomia|terapia|trattamento) ... per; screening (per|del|di)
past_previous: >
  nel <year>; (anni|mesi) (fa|orsono|prima); in anamnesi; in passato; (pregresso|pregressa); (nella|nel|alla|sulla) precedente (biopsia|esame|prelievo)
unreal_next: >
  [per|da] escludere; ricerca di; (clinicamente|endoscopicamente|radiologicamente) (sospetto|sospetta); sospetto (clinico|endoscopico|radiologico|citologico) di; al fine di escludere; si (consiglia|raccomanda|suggerisce); (consigliabile|opportuna|opportuno); familiarità per; rischio di;
  diagnosi differenziale; (simula|simulante|simulanti); in attesa di; quesito; dd
unreal_previous: in corso; da escludere
affirms_previous: (è|sono) (presente|presenti)
false_cues: la presenza di; non altrimenti (specificato|specificata|specificabile); non solo; senza dubbio; non (vi è|c'è) dubbio; (nessun|alcun) dubbio
clause_breaks: >
  ma; però; tuttavia; mentre; sebbene; eccetto; salvo; tranne; con; che; (associato|associata|associati|associate); (insorto|insorta);
  si (osserva|osservano|segnala|segnalano|associa|associano); presenza di; attualmente; attuale; ora; coesiste; coesistono; concomita;
  (e|ed) (un|uno|una|due|tre|sono|è|risulta|risultano|mostra|mostrano|presenta|presentano|appare|appaiono); bensì; invece; solo; soltanto; unicamente;
  (occupato|occupati|occupata|sede) (da|di); si tratta di; trattasi di

affirmative: sì; presente; presenti; positivo; positiva; positivi
negative: >
  assente; assenti; negativo; negativa; negativi; nessuna; nessuno;
  non (presente|presenti|evidente|evidenti|osservata|osservato|rilevata|rilevato|identificata|identificato|evidenziata|evidenziato)
uncertain: dubbio; dubbia; sospetto; sospetta
no_answer: non (valutabile|applicabile|eseguito|eseguita); in corso
abbreviations: sup; inf; sn; dx; sx; br; sec; cfr; pz
conjunctions: e; ed; oppure
prepositions: del; della; dello; dei; delle; degli; su
locating: nel; nella; nei; nelle; sul; sulla; sui; sulle; al; alla; ai
unfinished: di; del; della; dello; dei; delle; con; senza; per; da; ed; non; né; alto; basso
page_furniture: pagina (1|2|3|4|5|6|7|8|9) di (1|2|3|4|5|6|7|8|9)
