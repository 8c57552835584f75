"""What is stored of a report only for speed, and is made again whenever it is missing or out of date.

Others may use all of it.
"""
