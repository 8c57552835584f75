# English as reports use it. A codebook's own `language:` adds to these lists.

negates_word: non; none [is|are|was|were]
negates_next: >
  no; not; not associated with; nor; neither; never; without; none of; forgo; forego; forwent; omit; (negative|neg) for [the following]; free (of|from); clear of; absence of; devoid of;
  lack; lacks; lacking; uninvolved by; unremarkable for; rather than; short of; instead of; in place of; in lieu of; declined;
  refused; decided against; denies; fails to; failed to; (did|does|do) not; no evidence (of|for) [the following]; excludes; sine; omitted; spared
negates_previous: >
  not [definitely|definitively|clearly|convincingly|histologically|been] (identified|seen|present|detected|found|noted|observed
  |evident|evidenced|recognized|demonstrable|detectable|identifiable|recognizable|discernible|appreciable|a feature
  |visible|visualized|confirmed|encountered|established|demonstrated|appreciated|apparent|prominent|performed|done|needed|required|indicated|undertaken|used
  |given|necessary|pursued|attempted|carried out|received|placed|administered|submitted|sampled);
  absent; [pertinent] negative; neg; (is|are) lacking; cancelled; canceled; none [identified|seen|detected|found]; free; (is|was|are|were) (omitted|excluded|ruled out|avoided|unnecessary)
hedges_next: >
  (suspicious for|suggestive of) [,] but not (diagnostic|definitive|conclusive) (of|for) [,]; not diagnostic (of|for);
  suspicious (for|of); suspicion (for|of); suspected; suggestive of; suggesting; possible; possibly; probable; probably;
  questionable; equivocal for; indeterminate for; indefinite for; worrisome for; concerning for; concern for; query;
  (cannot|can not) (exclude|rule out); may represent; might represent; presumed; presumably; likely
hedges_previous: >
  (cannot|can not|could not) be [entirely|completely|definitely] (excluded|ruled out|determined|assessed);
  not [entirely] (excluded|ruled out); (is|are) (suspected|possible|probable|equivocal|questionable|suspicious);
  indeterminate; suspicious; suspected
past_next: >
  history of; condition after; h/o; pmh; prev; previous; previously; prior; earlier; former; status post; s/p; old; original; remote; preceding;
  had undergone; has undergone; had had; (years|months|weeks) ago; (changed|corrected|revised|amended) from
past_previous: >
  (years|months|weeks) (ago|earlier|previously); in <year>;
  in (january|february|march|april|june|july|august|september|october|november|december); in the past; last year; (scar|cavity|site|bed);
  (in|on|from) [the|a|her|his] [patient s] (previous|prior|earlier) [core|needle] (excision|specimen|biopsy|case|surgery|resection|report)
unreal_next: >
  if; unless; whether; would; could; should; might; will; shall; in case of; in the event; discussed; offered;
  counseled; explained; options; alternative; alternatives; risk of; possibility of; potential; need for;
  planned; proposed; intended; plan (for|to|is); plans; anticipated; considered; consider; rule out; r/o; to exclude; evaluate for;
  evaluation for; assess for; examined for; hoped; wished; feared; fearing; (concern|concerned|worried) (that|about); prepared to; future; family history of; mother; sister; daughter; aunt;
  recommended; (previously|originally|initially) reported; mimic; mimics; mimicking; simulates; simulating; differential diagnosis; listed for; pending; awaiting; ordered; in preparation for; prepared for; to be followed by; is to (have|undergo|receive); may (want|wish|need|consider); possible need
unreal_previous: >
  (is|are|was|were|(has|have|had) been) [also|initially|originally] (planned|intended|feared|offered|discussed|recommended|anticipated|considered|ordered
  |requested|scheduled|deferred|declined|refused|abandoned|aborted); pending; to follow; to be (scheduled|done|performed|reported);
  (will|would|may|might|could|should) be; would have; at a later (date|stage|time); next (year|month|week); in the future; as an alternative; not applicable; n/a
unreal_word: (attempted|attempt at|failed|unsuccessful|aborted|abandoned|(converted|conversion) from) [a|an|the]
unreal_last_word: "[is|was] (attempted|failed|unsuccessful|aborted|abandoned); [,] [is|was] [then] converted [intraoperatively] (to|into)"
affirms_previous: (is|are) [also|focally] (present|identified|seen|noted|extensive|focal|prominent); present
false_cues: >
  no (special|specific) type; not otherwise specified; not only; no (more|greater|larger|less) than;
  not (more|greater|larger|less) than; no <number> (sentinel|and|,); without (difficulty|incident|complication|delay);
  non (palpable|neoplastic|proliferative|tumor|tumorous|specific|oriented|skin|breast|absorbable); free flap; year old; years old;
  prior to; free floating; free of the underlying; (grade|type) indeterminate
clause_breaks: >
  but; yet; however; although; though; whereas; while; except; apart from; aside from; which; who; so; therefore; because; after;
  and (there|the|a|an|is|are|was|were|she|he|we|i|it|has|shows|presence|evidence of|extensive|widespread); 
  (and|&|,) [also|focally|extensively] ((positive|notable|remarkable|significant) for|suspicious); and (demonstrates|reveals|contains|exhibits);
  with; showing; arising; associated; now; today; presents;
  presenting; elected; chose; opted; proceeded; [,] converted [intraoperatively] [to|into]; converting; nevertheless; then

# How far those cues reach. Other languages follow it through their `in_english`; a codebook cannot change it.
scope:
  # The most words between a cue and what it governs.
  reach_forward: {negates_word: 0, negates_next: 10, hedges_next: 4, past_next: 5, unreal_next: 25, unreal_word: 1}
  reach_back: {negates_previous: 7, hedges_previous: 6, past_previous: 10, unreal_previous: 12, unreal_last_word: 1}
  or_within: 8  # "no A, B or C": the most words from the last comma to the "or"
  longest_item: 5  # of "negative for A, B and C"
  sure_reach: 4  # a concept that is denied from further away is marked
  lead_in_within: 4  # the most words before the cue of a label that governs a list, as in "Sections are negative for:"
  adding: and
  choosing: or
  denying_more: nor
  copulas: is; are; was; were
  short_denials: is not; are not  # "A is present, but B is not"
  accompanying: with  # breaks a clause, but not a plan
  pairing: respectively; resp
  means: by; using; with; per; according  # open a clause on how a result was got
  passing_to: {from: to}  # "changed from A to B" makes only A past

affirmative: yes; y; present; identified; seen; positive; pos; detected; noted; found; performed; done; used; true
negative: >
  no; n; none; neither; nothing; nil; absent; negative; neg; false; never; not;
  not [definitely|definitively|convincingly]
  (identified|seen|present|detected|found|noted|observed|evident|demonstrated|appreciated|used|given|required|needed)
uncertain: >
  indeterminate; equivocal; suspicious; suspected; possible; probable; uncertain; questionable; indefinite; suggestive;
  (cannot|can not|could not) be (determined|assessed|excluded|evaluated|ruled out); not (assessable|evaluable)
no_answer: >
  not (applicable|specified|stated|known|given|provided|available|reported|recorded|assessed|assigned|reassigned
  |performed|done|tested|repeated|requested|documented|assessable|evaluable|evaluated|indicated|graded|determined);
  n/a; na; unknown; unspecified; pending; awaited; ordered; to follow; deferred; see (above|below|comment|note
  |addendum|synoptic|diagnosis|prior|previous|separate|part); previously performed; performed previously; none given;
  (cannot|can not|could not) be (determined|assessed|evaluated|measured|graded); will be (reported|performed)

conjunctions: and; or; nor; and / or; as well as; plus; &; /
prepositions: >
  of; for; by; from; to; at; in; on; with; without; within; into; over; near; and; or; is; are; was; were; than; as
locating: in; to; into; within; at; from; involving; involves; throughout; near; beneath
unfinished: >
  of; for; by; from; to; at; in; on; with; without; within; and; or; the; a; an; is; are; was; were; than; as; no; not;
  x; including; measuring; into; nor; has; have; shows; showing; that; which
abbreviations: incl; dr; mr; mrs; ms; no; nos; vs; approx; st; e; g; fig; ca; max; min; jan; feb; mar; apr; aug; sep; sept; oct; nov; dec
label_fillers: >
  of; the; a; an; for; by; to; from; in; on; at; with; and; or; its; is; was; are; were; being; any; specify; status; result;
  if applicable; if known; if present; s; w; interpretation; what; which; did; there; this; today; used; done; performed; given
page_furniture: page (1|2|3|4|5|6|7|8|9|10|11|12|13|14|15|16|17|18|19|20); continued on next page; continued from previous page
opposites: >  # in pairs
  left; right; upper; lower; inner; outer; anterior; posterior; superior; inferior; medial; lateral; proximal; distal;
  ascending; descending; positive; negative; present; absent; yes; no; high; low; single; multiple; well; poorly
opposite_prefixes: micro; macro; pre; post; intra; extra; un; non; in; hyper; hypo; uni; multi; bi; ipsi; contra; neo

numbers: {
  zero: 0, one: 1, single: 1, solitary: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9,
  ten: 10, eleven: 11, twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18,
  nineteen: 19, twenty: 20, thirty: 30, forty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
millimetres: {mm: 1, millimeter: 1, millimetre: 1, cm: 10, centimeter: 10, centimetre: 10, micron: 0.001, μm: 0.001}
times: x; ×; by; *
percent: "%; percent"
signs_before:
  "<": <; less than; under; below; smaller than; fewer than; closer than
  ">": ">; greater than; more than; larger than; over; exceeds; exceeding; in excess of; beyond"
  "≤": ≤; < =; = <; within; (no|not) (more|greater|larger) than; less than or equal to; at most
  "≥": "≥; > =; = >; at least; (no|not) less than; (greater|more) than or equal to"
signs_after:
  "≤": or (less|smaller)
  "≥": or (more|greater|larger); at least
months: {
  jan: 1, january: 1, feb: 2, february: 2, mar: 3, march: 3, apr: 4, april: 4, may: 5, jun: 6, june: 6, jul: 7, july: 7,
  aug: 8, august: 8, sep: 9, sept: 9, september: 9, oct: 10, october: 10, nov: 11, november: 11, dec: 12, december: 12}
