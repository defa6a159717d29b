"""The pages that `knowbase ui` serves on this machine. Each page's module lists its `ROUTES`."""
