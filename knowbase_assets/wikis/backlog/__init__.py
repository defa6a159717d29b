"""Reading a wiki's pending edits, judging them and approving them."""
