"""Linking reports to patients and operations, and carrying out the answers to its questions.

Others may use all but `splitting`.
"""
