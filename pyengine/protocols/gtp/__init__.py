"""The Go Text Protocol, version 2, with KataGo's extensions."""

from pyengine.protocols.gtp.protocol import GtpProtocol

__all__ = ["GtpProtocol"]
