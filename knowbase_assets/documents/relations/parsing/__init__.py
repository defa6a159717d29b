"""From a sentence and a spaCy pipeline to trees in one label scheme."""
