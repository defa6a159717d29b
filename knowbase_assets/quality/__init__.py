"""Labels, precision with intervals, the gate and audits."""
