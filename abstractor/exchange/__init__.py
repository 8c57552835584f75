"""Other programs' files: exports, REDCap, registry workbooks and codebooks."""
