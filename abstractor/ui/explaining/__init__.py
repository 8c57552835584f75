"""Concepts and labels."""
