"""Choosing a way to run a network, checking it, falling back and tuning: the same code for CPython and a browser.

A `Host` is all that differs between the two. `native/` and `bridge/` each have one.
"""
