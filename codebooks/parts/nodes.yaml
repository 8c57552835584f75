# Lymph nodes, counted in each specimen and added up. A codebook names its groups of nodes in the term `node_site`.
needs: tumour

terms:
  node_site:
  latin_reactive: reactivus; reactiva; reactivum; reactivi; reactivae
  node_disease: >
    lymphoma; leukemia; cll; sll; lymphoproliferative; melanoma; sarcoid; sarcoidosis; granuloma; granulomatous; tuberculosis;
    lymphadenitis; nevus; nevi; endosalpingiosis; endometriosis; silicone; tattoo; amyloid; biopsy site
  disease_word: >
    a; an; the; patient s; known; small; large; diffuse; chronic; follicular; lymphocytic; hodgkin; mantle; marginal zone; b; cell;
    low grade; malignant; non; necrotizing; caseating; capsular; benign; classic; classical
  other_disease: "[<disease_word>] [<disease_word>] [<disease_word>] [<disease_word>] <node_disease>; metastatic [malignant] melanoma"

subjects:
  disease_in_node: >
    ((involved|involvement|positive|replaced|infiltrated) (by|for|with)|contain|containing|show|showing) <other_disease>;
    <other_disease> [inflammation] [is] [present] (in|involving|involves)
  above_size_class: >
    (too (large|big|extensive)|(larger|bigger|greater|more) than|exceeds|exceeding|exceeded|beyond|above)
    [to (be [called|considered|classified|regarded]|qualify|count) [as]|[the] [upper|lower] [size] (limit|threshold|cutoff|range|criteria|definition|size)]
    [for|of] [a] (micrometastasis|macrometastasis|micrometastatic|macrometastatic)
  below_size_class: >
    (too (small|few|scant|tiny)|(smaller|less|fewer) than|below|under|insufficient)
    [to (be [called|considered|classified|regarded]|qualify|count) [as]|[the] [upper|lower] [size] (limit|threshold|cutoff|range|criteria|definition|size)]
    [for|of] [a] (micrometastasis|macrometastasis|micrometastatic|macrometastatic)
  isolated_cells: isolated tumor cell; itc; individual tumor cell
  extension: >
    (extranodal|extracapsular|extra nodal|extra capsular|perinodal) [tumor] (extension|spread|invasion|involvement|growth); ene;
    ece

same_in_labels:
  examined: submitted; sampled; removed; retrieved; identified; present; evaluated; excised; found; harvested
  positive: involved; containing (tumor|metastasis); with (tumor|carcinoma|metastasis|metastatic carcinoma)
  sentinel: sln
  extranodal: extracapsular; extra nodal; extra capsular
  extension: spread
  micrometastasis: micro metastasis; micromet; micrometastatic
  macrometastasis: macro metastasis; macromet; macrometastatic

other_labels: number of nodes negative; response in nodes; size of largest node; node size; method of node examination

fields:
  - key: nodes_examined
    label: Nodes examined
    group: Lymph nodes
    kind: number
    maximum: 200
    about: node
    signposts: "[total] [number of] nodes examined; total [number of] nodes; number of nodes"
    shared_signposts: "[total] [number] examined; total [number]"
    answers: <number> (/|of|out of) {number}
    topics: <node>
    weak_sections: comment, addendum
    help: All regional nodes of this operation, added up over its specimens.

  - key: sentinel_nodes_examined
    optional: true
    label: Sentinel nodes examined
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    topics: <sentinel>
    weak_sections: microscopic, comment, addendum
    signposts: "[total] [number of] sentinel [nodes] examined; (total|number of|total number of) sentinel nodes"
    answers: <number> (/|of|out of) {number}

  - key: nodes_positive
    label: Nodes positive
    group: Lymph nodes
    help: Micro- plus macrometastases. Isolated tumour cells do not count.
    kind: number
    maximum: 200
    critical: true
    about: node
    signposts: >
      [total] [number of] nodes positive; number [of nodes] with (macro|macrometastasis) (or|and) (micro|micrometastasis);
      number [of nodes] with micro (or|and) macrometastasis
    shared_signposts: "[total] [number] positive"
    answers: "{number} (/|of|out of) <number>"
    topics: <node>
    only_if: {nodes_examined: not 0}

  - key: nodes_micro
    optional: true
    label: Nodes with micrometastases
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    signposts: "[number of] nodes with micrometastasis; number [with] micrometastasis"
    shared_signposts: micrometastasis
    only_if: {nodes_examined: not 0}

  - key: nodes_macro
    optional: true
    label: Nodes with macrometastases
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    signposts: "[number of] nodes with macrometastasis; number [with] macrometastasis"
    shared_signposts: macrometastasis
    only_if: {nodes_examined: not 0}

  - key: nodes_isolated_cells
    optional: true
    label: Nodes with isolated tumour cells
    group: Lymph nodes
    kind: number
    maximum: 99
    about: node
    signposts: "[number of] nodes with (isolated tumor cells|itc) [only]; number with (isolated tumor cells|itc)"
    shared_signposts: isolated tumor cells; itc
    only_if: {nodes_examined: not 0}

  - key: largest_deposit_mm
    optional: true
    label: Largest deposit
    group: Lymph nodes
    help: Of the deposit, not of the node.
    kind: length
    unit: mm
    signed: true
    maximum: 200
    about: deposit
    signposts: >
      [size of] largest [node] (deposit|metastasis|metastatic deposit|metastatic focus|tumor deposit|macrometastasis);
      size of [node] (deposit|metastasis|metastatic deposit|metastatic focus); [size of] largest focus in node
    shared_phrases: "{length}"
    exceptions: >
      <stage> (:|-) ... ... <length>; <length> (beyond|from|outside|into);
      <deposit> (>|<|≤|greater than|less than) <length> [(to|and) [<|≤] <length>]
    pick: largest
    only_if: {nodes_examined: not 0, nodal_metastasis: not absent}

  - key: extranodal_extension
    optional: true
    label: Extranodal extension
    group: Lymph nodes
    about: extension
    signposts: "[node metastasis with] extranodal (extension|invasion|involvement); ene; ece"
    pick: listed
    topics: extranodal; extracapsular; perinodal; <node> capsule
    only_if: {nodes_examined: not 0}
    choices:
      - key: present
        label: Present
        code: 1
        polarity: yes
        answers: focal; extensive
        phrases: >
          <extension>; (extranodal|extracapsular) (tumor|<cancer>);
          (extension|extends|extending|spread|invasion|infiltration|invades) (into|beyond|through|outside) [the] [<node>] (capsule|perinodal);
          (extend|extends|extending) (beyond|outside) the <node>; (breach|breaches|penetrate|penetrates) the [<node>] capsule;
          (capsular|capsule) (perforation|penetration|breach|breakthrough|rupture);
          (infiltration|infiltratio) ... (perinodal|perinodalis)
      - {key: indeterminate, label: Indeterminate, code: 2, polarity: unsure}
      - {key: absent, label: Absent, code: 0, polarity: no, phrases: "confined (to|within|by) the [<node>] capsule; capsule [is] intact"}

  - key: extranodal_extension_mm
    optional: true
    label: Extent of extranodal extension
    group: Lymph nodes
    kind: length
    unit: mm
    signed: true
    maximum: 100
    about: extension
    signposts: (size|extent) of extranodal extension
    shared_signposts: extent
    shared_phrases: "{length}"
    pick: largest
    only_if: {extranodal_extension: present}

clues:
  - key: nodal_metastasis
    label: Nodal metastasis
    group: Lymph nodes
    help: Worked out from the number of positive nodes where that is known.
    about: node
    signposts: node [metastasis|involvement]
    only_if: {nodes_examined: not 0}
    choices:
      - {key: present, label: Present, code: 1, polarity: yes, answers: positive; involved; tumor present; <deposit>}
      - {key: absent, label: Absent, code: 0, polarity: no, answers: negative; uninvolved; benign; free}

  - key: sentinel_positive
    label: Sentinel nodes positive
    kind: number
    signposts: "[number of] sentinel nodes positive"

  - key: other_nodes
    label: Other nodes examined
    kind: number
    signposts: "[total|number of] (non sentinel|nonsentinel|other) nodes examined; (total|number of) (non sentinel|other) nodes"

  - key: other_positive
    label: Other nodes positive
    kind: number
    signposts: "[number of] (non sentinel|nonsentinel|other) nodes positive"

  - key: node_sampling
    label: Nodes sampled
    signposts: node (procedure|sampling|surgery)
    pick: listed
    choices:
      - {key: more, label: More than sentinel, code: 2, answers: dissection; clearance; non sentinel; nonsentinel; sample; <node_site> <node>}
      - {key: sentinel, label: Sentinel only, code: 1, answers: <sentinel>, phrases: "<number> all <sentinel>; <sentinel> [<node>] only"}

  - key: deposit_kinds
    label: Kinds of nodal deposit
    several: true
    pick: all
    exceptions: (number|nodes) ... with (micrometastasis|macrometastasis); <above_size_class>; <below_size_class>
    choices:
      - {key: micro, label: Micrometastases, code: 1, phrases: micrometastasis; micrometastatic; micro metastasis}
      - {key: macro, label: Macrometastases, code: 2, phrases: macrometastasis; macrometastatic; macro metastasis}

  - key: node_disease_named
    label: Another disease of the nodes
    exceptions: biopsy site
    choices:
      - {key: present, label: Present, code: 1, phrases: <node_disease> ... <node>; <node> ... <node_disease>}

  - key: deposit_compared
    label: A deposit compared with a size class
    choices:
      - {key: smaller, label: Smaller, code: 1, phrases: <below_size_class>}
      - {key: larger, label: Larger, code: 2, phrases: <above_size_class>}

node_counts:
  - subject: node
    specimen: node
    examined: nodes_examined
    positive: nodes_positive
    subsets:
      sentinel_nodes_examined: <sentinel>
    kinds_of_positive:
      nodes_micro: micrometastasis; micrometastatic; micro metastasis
      nodes_macro: macrometastasis; macrometastatic; macro metastasis
    ratios: >
      {number} [+|<sentinel>|<node_site>|metastatic|positive] [<node>] (/|of|out of) [the|a total of] {number} [level <numeral> [<node_site>] <node>];
      no {numeral} / {numeral}; (examined|total|removed) / [number] (positive|involved|metastatic) {number} / {number}
    counts: >
      {number} [additional|benign|reactive|negative|positive|small|further|(tumor|<cancer>|metastasis) free] [<side>] [high|highest|low|<node_site>|regional|dissected|<sentinel>|non sentinel|nonsentinel] [<node_site>|<sentinel>] <node>;
      {number} level <numeral>; (highest|high|low|mid|<node_site>) {number} and; <node> [negative] x {number}; <node> n {number};
      {number} examined; <sentinel> <node> : {number}; <node> {number} positive;
      <node> {number} , (negative|positive|no|free|benign); (multiple|all) {number}; <latin_node> [<latin_reactive>] no {numeral}
    positives: >
      {number} [of (which|these|them)] [<node>] [is|are] (positive|involved|(contain|containing|contained|with|show|showing|showed|demonstrated|revealed|harbor) (<deposit>|<cancer>));
      positive [in] {number}
    wholes: >
      {number} [<node_site>|<sentinel>] [<node>] [are|were] (examined|recovered|retrieved|removed|sampled|harvested);
      (of|among) a total of {number}; (among|out of) {number}
    including: including; incl; [this|these] include; inclusive of; comprising; (of|among) (which|them)
    remaining: >
      (remaining|other) {number} [<node_site>|<sentinel>|non sentinel] [<node>]; {number} (other|remaining) [<node_site>] <node>;
      (remaining|other) [<node_site>] <node>; the (rest|remainder) [{number}]
    none: >
      no [regional|<node_site>] <node> [are|were] (submitted|found|identified|present|received|sampled|examined);
      <node> (not|none) (submitted|sampled|received|examined)
    involved: >
      <deposit>; not free; <number> + / <number>; positive; involved; involving;
      (contains|containing|with|shows|show) (tumor|<cancer>); <cancer> in <number>
    clear: >
      negative; benign; reactive; <latin_reactive>; free; uninvolved; no (tumor|<cancer>|malignancy|evidence); histiocytosis;
      no [significant|diagnostic] (pathologic|pathological|histopathologic|histologic|abnormality); <isolated_cells>; unremarkable;
      <disease_in_node>; <node> with <other_disease>
    totals: total; overall; see (part|specimen); in all; combined; summary; <stage> <number> /; corrected; count
    exceptions: >
      (#|no|nos|number|level|levels|part|block|slide|specimen|grade) <number> [(,|and|-|&) <number>] [[,] and <number>];
      not including; non <sentinel>; nonsentinel; <number> (/|of|out of) <number> (blocks|slides|sections|hpf|levels);
      <number> (to|-) <number> [<node_site>] <node>; <number> / <number> / <number>; (ae|ck|cytokeratin) <numeral> / <numeral>;
      (other|remaining|in the|any of the) <number> [<side>] [<node_site>] [<sentinel>] <node>;
      (grade|score) ... <number> (/|of) <number>; <above_size_class>; <below_size_class>

derivations:
  - {field: sentinel_nodes_examined, when: {node_sampling: sentinel}, same_as: nodes_examined, only_if_empty: true}
  - {field: nodes_examined, sum: "sentinel_nodes_examined, other_nodes", only_if_empty: true}
  - {field: nodes_examined, same_as: sentinel_nodes_examined, only_if_empty: true, check: Only sentinel nodes were counted.}
  - {field: nodes_positive, sum: "nodes_micro, nodes_macro"}
  - {field: nodes_positive, sum: "sentinel_positive, other_positive", only_if_empty: true}
  - {field: nodes_positive, same_as: sentinel_positive, only_if_empty: true, check: Only sentinel nodes were counted.}
  - {field: nodes_positive, when: {nodal_metastasis: absent}, value: 0, only_if_empty: true}
  - {field: nodes_positive, when: {nodes_micro: empty, nodes_macro: 1..}, same_as: nodes_macro, only_if_empty: true}
  - {field: nodes_positive, when: {nodes_macro: empty, nodes_micro: 1..}, same_as: nodes_micro, only_if_empty: true}
  - {field: nodal_metastasis, when: {nodes_positive: 1..}, value: present, overrules: true}
  - {field: nodal_metastasis, when: {nodes_positive: 0}, value: absent, overrules: true}
  - {field: nodes_micro, when: {nodes_positive: 0}, value: 0}
  - {field: nodes_macro, when: {nodes_positive: 0}, value: 0}
  - {field: nodes_micro, when: {deposit_kinds: only micro, nodes_positive: 1}, value: 1, only_if_empty: true}
  - {field: nodes_micro, when: {deposit_kinds: only micro, pn: N1mi}, same_as: nodes_positive, only_if_empty: true}
  - {field: nodes_macro, when: {deposit_kinds: only micro, nodes_positive: 1}, value: 0, only_if_empty: true}
  - {field: nodes_macro, when: {deposit_kinds: only micro, pn: N1mi}, value: 0, only_if_empty: true}
  - {field: nodes_macro, when: {deposit_kinds: only macro, nodes_positive: 1..}, same_as: nodes_positive, only_if_empty: true}
  - {field: nodes_micro, when: {deposit_kinds: only macro, nodes_positive: 1..}, value: 0, only_if_empty: true}

checks:
  - message: The nodes may be involved by another disease.
    when: {node_disease_named: present}
    expect: {nodes_positive: "0, empty"}
    marks: nodes_positive, nodal_metastasis
  - {message: More nodes are positive than were examined., ascending: "nodes_positive, nodes_examined"}
  - {message: There are more sentinel nodes than nodes in all., ascending: "sentinel_nodes_examined, nodes_examined"}
  - message: The report says only what the deposit is too large or too small to be.
    expect: {deposit_compared: empty}
    marks: nodes_micro, nodes_macro
  - {message: The deposit may be too small to count., expect: {deposit_compared: not smaller}, marks: "nodes_positive, nodal_metastasis"}
  - message: A deposit this small is isolated tumour cells, which do not count.
    when: {nodes_positive: 1}
    expect: {largest_deposit_mm: "0.201.., empty"}
    marks: nodes_positive, nodal_metastasis, nodes_micro, nodes_macro, largest_deposit_mm
  - {message: The report is unsure of this., expect: {extranodal_extension: not indeterminate}}
  - message: Nodes were examined, but no result was found.
    when: {nodes_examined: 1..}
    expect: {nodes_positive: filled}
    marks: nodes_positive, nodal_metastasis
  - message: Sentinel nodes were examined, but no result was found.
    when: {sentinel_nodes_examined: 1..}
    expect: {nodes_positive: filled}
    marks: nodes_positive, nodal_metastasis
  - message: The stage gives a nodal category, but no count was found.
    when: {pn: "not NX, empty"}
    expect: {nodes_examined: filled}
    marks: nodes_examined
  - message: Nodes have a result, but their number was not found.
    when: {nodes_positive: filled}
    expect: {nodes_examined: filled}
    marks: nodes_examined

examples:
  - text: Two of eleven lymph nodes contain metastatic carcinoma.
    values: {nodes_positive: 2, nodes_examined: 11}
  - text: |
      A. Lymph nodes, dissection: Negative (0/4).
      B. Lymph nodes, dissection: Metastatic carcinoma (1/3).
    values: {nodes_positive: 1, nodes_examined: 7}
  - text: "Lymph nodes: 3/104 positive."
    values: {nodes_positive: 3, nodes_examined: 104}
  - text: No lymph nodes are submitted.
    values: {nodes_examined: 0, nodes_positive: ""}
  - text: One sentinel lymph node with a micrometastasis (1/1). No extranodal extension.
    values: {sentinel_nodes_examined: 1, nodes_micro: 1, extranodal_extension: absent}
