"""The networks known by name. They are the work of KataGo's authors and contributors."""

from dataclasses import dataclass

_TEST_MODELS = "https://raw.githubusercontent.com/lightvector/KataGo/v1.17.2/cpp/tests/models/"
_RELEASES = "https://github.com/lightvector/KataGo/releases/download/"
_TRAINING = "https://media.katagotraining.org/uploaded/networks/models/kata1/"


@dataclass(frozen=True, slots=True)
class KnownNet:
    """A network of the catalogue: where it is published, and how to know it."""

    name: str
    description: str
    file: str
    folder_url: str
    sha256: str
    size: int | None = None
    in_conda: bool = False  # conda-forge's katago package holds a copy
    rating: int = 0  # KataGo's Elo at equal visits, rounded; 0 for a network that is not meant to play well
    cost: float = 1  # of an evaluation, against b6c96's: measured on WASM, or else in proportion to the file's size


_NETS = (
    KnownNet(
        name="b6c96",
        description="The smallest and fastest",
        file="g170-b6c96-s175395328-d26788732.bin.gz",
        folder_url=_TEST_MODELS,
        size=3_827_339,
        sha256="f5d32604e3675c480c7c8f6aa579a1ea857135628a0afccc8fa56330fbacd38d",
        in_conda=True,
        rating=9_960,
    ),
    KnownNet(
        name="b10c128",
        description="Stronger, and still quick on a CPU",
        file="g170e-b10c128-s1141046784-d204142634.bin.gz",
        folder_url=_TEST_MODELS,
        size=11_138_361,
        sha256="1a8e05a4ea3fca20dab79410cbb566c760767fcdd2fa0b701cfe259a84cc8b04",
        in_conda=True,
        rating=11_520,
        cost=2.2,
    ),
    KnownNet(
        name="b10c384",
        description="A small transformer, the best for its cost",
        file="b10c384h6nbttflrs.bin.gz",
        folder_url=_RELEASES + "v1.17.1/",
        size=38_245_488,
        sha256="0ba27eced5180b3e3d0b898b280c541112989765e789d1eb6cd0d31b2b2c1229",
        rating=13_710,
        cost=35,
    ),
    KnownNet(
        name="b18c384",
        description="A large network, for a GPU",
        file="kata1-b18c384nbt-s9996604416-d4316597426.bin.gz",
        folder_url=_TRAINING,
        sha256="9d7a6afed8ff5b74894727e156f04f0cd36060a24824892008fbb6e0cba51f1d",
        rating=13_620,
        cost=27,
    ),
    KnownNet(
        name="b10c512",
        description="A medium transformer, for a GPU",
        file="b10c512h8nbt3tflrs-fson-silu-rsnh.bin.gz",
        folder_url=_RELEASES + "v1.17.1/",
        size=94_281_753,
        sha256="c04db4a503721d948bb720324f3cbdac6088cc9eb243632f020e4b6846f58995",
        rating=14_170,
        cost=86,
    ),
    KnownNet(
        name="b11c768",
        description="A large transformer, for a fast GPU",
        file="b11c768h12nbt3tflrs-fson-silu.bin.gz",
        folder_url=_RELEASES + "v1.17.1/",
        size=211_660_960,
        sha256="1881600caab9e9d85a3dd6a019e9b8e7d2c237b5f984e13ed49a8645be3077c6",
        rating=14_540,
        cost=194,
    ),
    KnownNet(
        name="b28c512",
        description="The largest convolutional network",
        file="kata1-b28c512nbt-s8209287936-d4596492266.bin.gz",
        folder_url=_TRAINING,
        size=271_379_670,
        sha256="98cc831c49753972f5afb8e2132d6bcfcecaddaf479f1021c46ab722322e77da",
        in_conda=True,
        rating=14_160,
        cost=75,
    ),
    KnownNet(
        name="human",
        description="Predicts the moves of human players",
        file="b18c384nbt-humanv0.bin.gz",
        folder_url=_RELEASES + "v1.15.0/",
        size=99_066_230,
        sha256="637746e44f0efe00ad1245a50aa9bbf0716efe364c43965ead97bd6835d84ab5",
    ),
)

CATALOGUE = {net.name: net for net in _NETS}


def known_net(name: str) -> KnownNet | None:
    """The catalogue's entry with this short name or file name."""
    return next((net for net in _NETS if name in (net.name, net.file)), None)
