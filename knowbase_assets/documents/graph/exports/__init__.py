"""Relations, bundles and sentences in the formats that the commands print."""
