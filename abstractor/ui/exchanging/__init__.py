"""Other ways in and out, and a value's history."""
