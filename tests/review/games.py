"""Small games whose mistakes are plain to any network."""

from pyengine.records import read_records

# Black's ninth move, in the corner, leaves the centre stones to be cut off.
BLUNDER = (
    "(;SZ[9]KM[7]RU[Chinese]PB[Ann]PW[Bo];B[ee];W[ec];B[fc];W[fd];B[ed];W[gc];B[fb];W[fe];B[aa];W[dc];B[ff];W[gf])"
)
BLUNDER_MOVE = 9


def record_of(sgf):
    return read_records(sgf.encode())[0]
