"""Lessons: offering, previewing and listing them.

Others may use `requests`.
"""
