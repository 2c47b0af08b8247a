"""Life-and-death problems: what is at stake in one, whether a move wins it, and how the opponent answers."""
