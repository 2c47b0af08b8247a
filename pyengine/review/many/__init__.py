"""Many games: from files, folders and archives, through workers, to a folder of reviews. CPython only."""
