"""What a form prints that is no text: tick boxes, option buttons, rules and dot leaders.

Others may use all of it.
"""
