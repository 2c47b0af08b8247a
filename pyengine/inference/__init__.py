"""Running a network: the back-end seam, its two hosts, and the evaluator that feeds them."""
