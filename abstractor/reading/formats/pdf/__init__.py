"""PDF pages: their own text where a person sees the same, and otherwise their picture.

Others may use `attachments` and `document`.
"""
