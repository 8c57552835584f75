# The tumour's size, told from distances and from the sizes of other things.
needs: tumour

same_in_labels:
  size: (greatest|largest|maximum|maximal|max) (dimension|diameter|size|extent); diameter; dimension

other_labels: >
  specimen size; specimen weight; specimen integrity; [tumor] aggregate size; tumor bed [size];
  size of (additional|other|second|individual|smaller) (focus|foci|tumor); additional size; field diameter

fields:
  - key: tumour_size_mm
    label: Tumour size
    group: Tumour
    help: Greatest dimension of the largest invasive tumour.
    kind: length
    unit: mm
    signed: true
    maximum: 400
    about: invasive, tumour
    signposts: >
      [largest|microscopic|pathologic] (tumor|invasive) size; size of largest (focus|tumor focus); invasive extent;
      tumor size invasive
    shared_signposts: size
    shared_phrases: "{length}"
    exceptions: >
      <length> but ... <length>; but not more than <length>; <stage> (:|-) ... ... <length>; <length> [away|<direction>] from;
      within <length>; <length> (apart|away|deep|beneath|below|above); separated by <length>; <length> (to|of) ... <margin>;
      <margin> [at|by|is|of|over] <length>; <length> <direction>; <direction> <length>; distance ... <length>;
      <length> (thick|in thickness); depth of <length>; (per|/) <length>; <length> [free|clear] <margin>;
      (clear|free) ... by <length>; <margin> of ... <length>; (sum|aggregate) ... <length>
    pick: largest
    not_in_specimens: node, other

examples:
  - text: "Tumor size: 2.4 x 3.1 x 1.0 cm"
    values: {tumour_size_mm: 31}
  - text: The carcinoma measures 12 mm and lies 30 mm from the margin.
    values: {tumour_size_mm: 12}
  - text: "Specimen size: 8 cm"
    values: {tumour_size_mm: ""}
  - text: "Size of invasive carcinoma: less than 1 mm"
    values: {tumour_size_mm: <1}
