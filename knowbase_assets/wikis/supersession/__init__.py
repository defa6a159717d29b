"""Whether anything of an edit is left: texts in, verdicts out, no I/O."""
