"""A page's picture to words with boxes. Slow to import, so it is loaded only when a page needs it.

Others may use `engines` and `page_reading`.
"""
