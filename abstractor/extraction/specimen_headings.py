"""Whether the start of a clause is a specimen's heading, by its own words."""

from abstractor.extraction.clause import FINDINGS, Run

LONGEST_HEADING = 45


def stated_procedures(run: Run) -> list[int]:
    """Where it names a procedure that was done, and not an earlier or a recommended one."""
    stances = ((mark, run.stance(mark)) for mark in run.marks("procedures"))
    return [
        mark.start for mark, stance in stances if not (stance.negated or stance.unreal or _is_past(run, mark.start))
    ]


def _is_past(run: Run, at: int) -> bool:
    cues = (cue for cue in run.clause.passage.cues if cue.name == "past_next" and run.start <= cue.start < at)
    return any("," not in run.clause.passage.words[cue.end : at] and at - cue.end < 5 for cue in cues)


def parted(run: Run) -> tuple[Run, Run]:
    """What may be a heading, and what follows it. Without a colon, a heading ends with its procedure."""
    at = run.separator()
    if at is not None:
        colon = run.start + run.words.index(":") if ":" in run.words else at
        if colon > at and not run.until(at).has("procedures") and not run.until(colon).has(*FINDINGS):
            at = colon if run.until(colon).has("procedures") else at  # semicolons part the heading itself
        return run.until(at), _after(run, at)
    procedures = run.marks("procedures")
    stated = [m for m in run.marks(*FINDINGS) if procedures and m.start >= procedures[0].end]
    if stated and not run.until(stated[0].start).has("verbs"):
        end = max(mark.end for mark in procedures if mark.end <= stated[0].start)
        if run.until(end).has("sites") and run.since(end).words[0] in (",", ")"):
            return run.until(end), _after(run, end)
    return run, run.since(run.end)


def _after(run: Run, at: int) -> Run:
    rest = run.since(at + 1)
    return rest.since(rest.trimmed().start)


def is_full_heading(head: Run) -> bool:
    """One that names a procedure."""
    procedures = stated_procedures(head)
    if not procedures or head.word_count > LONGEST_HEADING:
        return False
    is_marked = head.end < len(head.clause.roles)
    segments = head.segments()
    if head.has("verbs") and not (is_marked and not head.has(*FINDINGS)):
        return False
    if segments[0].has("details") and not segments[0].has("sites") and len(segments) == 1:
        return False
    states = [m for m in head.marks(*FINDINGS) if not head.plays(m.start, "targets")]
    if not is_marked and segments[0].has(*FINDINGS) and not segments[0].has("sites", "procedures"):
        return segments[0].is_all("targets", "subsites")
    if not states:
        return is_marked or not head.since(procedures[-1]).has(*FINDINGS)
    # A heading may name the lesion that was taken, as in "Skin, lipoma, excision".
    return is_marked or (not segments[0].has(*FINDINGS) and states[-1].start < procedures[-1])
