"""Each kind of file, as pages of text or as pictures for OCR.

Others may use all but `images` and `pdf`.
"""
