"""What a person decided about single relations and concepts.

Corrections are applied after promotion. The gate and the audit read the bundles from before it, so never see one.
"""
