"""The window. No other package imports Qt.

Others may use `shell.app`.
"""
