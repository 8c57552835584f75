"""The codebook editor, and the preview of what lessons would change. Others may use `dialog` and `changes`."""
