# What people and programs write where they have no record number or study id. Case and signs make no difference.
words: >
  na; nan; nat; none; null; nil; nd; nk; nr; nos; unk; unknown; missing; blank; empty; undefined; inf; error; true; false;
  not available; not applicable; not known; not given; not stated; not recorded; not provided; not assigned; not found;
  unavailable; unassigned; no mrn; no id; no number; no data; no record; tbd; tba; tbc; pending; temp; test; dummy;
  redacted; removed; anon; anonymous; anonymised; anonymized; deidentified; withheld; see report; see above; same; ditto
