"""Writing a study out, or merging it into a registry.

Others may use all but `shared_ids`.
"""
