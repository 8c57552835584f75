"""Second readers and accuracy."""
