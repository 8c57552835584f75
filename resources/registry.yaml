# The words of a registry's group headings. A space also stands for a hyphen, or for nothing.

# The columns under these hold the findings of the operation itself.
operation: >
  excision; excisional; resection; final; definitive; surgical; surgery; operation; operative; post op; post operative;
  mastectomy; lumpectomy; colectomy

# The columns under these hold another specimen's, or what was seen at another time or in another way.
other: >
  biopsy; biopsies; bx; core; cnb; ncb; vab; vacb; tru cut; needle; fna; fnac; aspirate; aspiration; cytology; curettage;
  frozen; endoscopy; colonoscopy; imaging; radiology; radiological; radiologic; mri; ct; pet; ultrasound; us; uss;
  sonography; mammogram; mammography; mammographic; clinical stage; clinical staging; clinical exam; clinical examination;
  clinical findings; clinical assessment; pre op; pre operative; pre surgery; pre surgical; pre treatment; pre therapy; pre nac;
  pre nact; pre chemo; pre chemotherapy; before; baseline; at diagnosis; diagnostic; initial; work up; screening; previous;
  prior; history; re excision; re operation; re resection; second; 2nd; completion; revision; recurrence; recurrent; relapse;
  distant; follow up; contralateral; left; right

# These have a word of `other` in them, and mean no other specimen.
not_other: >
  sentinel biopsy; node biopsy; sln biopsy; sn biopsy; excision biopsy; excisional biopsy; surgical biopsy; open biopsy;
  core data; core item; core field; core dataset; core variable
