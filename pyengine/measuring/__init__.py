"""Measuring an engine: its visits per second, and a device's error."""
