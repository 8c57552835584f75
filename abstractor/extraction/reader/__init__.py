"""The trained reader: a small network that points at the words which state each field. `training/reader` makes it.

    text -> `inputs` -> `model` -> odds for each of the `outputs` -> `finder`'s candidates -> a row's `beliefs`

`known_fields` says where it may speak.
"""
