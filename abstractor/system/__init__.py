"""What the program needs of the computer: writing a file whole, processes, archives and optional parts.

Others may use all of it.
"""
