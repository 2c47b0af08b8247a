"""`python -m pyengine`, which is the `pyengine` command."""

import sys

from pyengine.cli import main

sys.exit(main())
