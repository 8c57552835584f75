"""The registry workbook."""
