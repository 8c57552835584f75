"""Files to corrected text that maps back to boxes on the scan. Start at `batch.read_files`.

Others may use all but `confidence`, `layout`, `limits` and `workers`.
"""
