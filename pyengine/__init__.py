"""KataGo's networks and search in pure Python."""
