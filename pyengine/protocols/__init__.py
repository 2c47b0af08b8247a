"""KataGo's protocols: messages in, messages out, no I/O."""

KATAGO_VERSION = "1.17.2"
"""The release whose protocols these are. Clients choose which features to use by it."""

MAX_LINE_BYTES = 16 << 20
