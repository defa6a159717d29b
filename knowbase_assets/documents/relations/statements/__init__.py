"""From trees to statements: clauses, their participants, qualifiers and links."""
