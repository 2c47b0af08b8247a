"""KataGo's JSON analysis protocol."""

from pyengine.protocols.analysis.protocol import AnalysisProtocol

__all__ = ["AnalysisProtocol"]
