"""Finding again what a person decided on, after new rules or a new glossary have changed its words and ids."""
