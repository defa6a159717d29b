"""One node a thing: which documents mean the same by a name, and which names mean the same.

The rules give a concept the id of its label. These ids stay in the stored bundles, and become nodes at promotion.
"""
