"""What every part of the window is built from: commands, controls, dialogs, colours and background lanes.

Others may use all of it.
"""
