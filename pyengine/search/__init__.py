"""KataGo's Monte Carlo graph search."""
