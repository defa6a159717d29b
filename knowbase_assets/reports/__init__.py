"""What people see: the single-file HTML reports and the served pages."""
