"""Words with places to lines of text, with their columns, ticks and chosen options.

Others may use all but `prose_columns`.
"""
