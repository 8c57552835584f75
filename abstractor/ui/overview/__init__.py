"""The views of a whole study: the list of reports, the table, search and progress.

Others may use `report_list`, `reports_pane`, `table_view` and `views`.
"""
