"""The parts of build.py. They are not installed with the package."""
