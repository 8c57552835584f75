"""Other programs' files: exports, REDCap, registry workbooks and codebooks.

Others may use all but `jsonl_file`.
"""
