"""Second readers, comparisons and audits: how far a study's values can be trusted."""
