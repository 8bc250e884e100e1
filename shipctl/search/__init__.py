"""One search over designs, under `improve` and `tune`."""
