"""Running the stored steps, and finding which are due."""
