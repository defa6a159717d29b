"""Files to sections, and sections to mentions."""
