"""What pages say of whose report they are, and where one report ends and the next begins.

Others may use all but `blocks`, `charts`, `names` and `titles`.
"""
