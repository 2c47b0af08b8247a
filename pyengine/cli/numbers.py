"""Numbers in flags."""

import argparse
import re
from collections.abc import Callable


def whole(low: int, high: int) -> Callable[[str], int]:
    """An argparse type for a whole number in a range."""

    def convert(text: str) -> int:
        if not (re.fullmatch(r"[0-9]{1,9}", text) and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(f'must be a whole number from {low} to {high}, not "{text}"')
        return int(text)

    return convert
