"""The entry point in a browser tab: the worker's requests, its start-up, and a caller's own Python."""
