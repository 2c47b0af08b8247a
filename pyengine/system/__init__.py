"""What the operating system gives: files that are written whole, their hashes, and the machine's limits."""
