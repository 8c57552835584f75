"""Lessons: offering, previewing and listing them."""
