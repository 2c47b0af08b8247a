"""What makes an opponent of a search: pace, handicap play, passing, resigning, and judging the final position."""
