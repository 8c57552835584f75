"""What has been added on top of the print: strikes, rings, stamps, watermarks and bars.

Others may use all but `covers`, `large_blobs`, `rings`, `ruled_strikes`, `scribbles` and `strokes`.
"""
