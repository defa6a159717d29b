"""Labels, and each method's accuracy against them."""
