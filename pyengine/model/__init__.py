"""A network and its inputs and outputs."""
