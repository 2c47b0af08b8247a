"""The config's keys for one of a network's sessions."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pyengine.config import Config, ConfigError
from pyengine.graph import FORMS
from pyengine.inference.machine import allowed_cores

_SWITCH = {"true": True, "false": False, "auto": None}
_INDEX_KEYS = ("onnxDeviceToUse", "onnxGpuToUse", "deviceToUse", "gpuToUse")
_OPTION_KEY = re.compile(r"onnx_?provider_?option_?(?:thread_?(\d+))?_(.+)", re.IGNORECASE)


class Keys:
    """A key may end in Model<M>, Thread<N> or both, and the most particular wins."""

    def __init__(self, config: Config, model: int, session: int) -> None:
        self._config = config
        self._model = model
        self._session = session

    def find(self, *names: str) -> str | None:
        """The key that holds for this session. Those that it overrides count as heeded too."""
        model, thread = f"Model{self._model}", f"Thread{self._session}"
        keys = (name + ending for ending in (model + thread, model, f"-{self._model}", thread, "") for name in names)
        return next(iter([key for key in keys if self._config.get(key, str) is not None]), None)

    def get(self, *names: str, kind: Any = str, low: float = 0, high: float = 65536) -> Any:
        key = self.find(*names)
        return self._config.get(key, kind, None, low, high) if key else None

    def choice(self, *names: str, among: tuple[str, ...]) -> str | None:
        if (key := self.find(*names)) is None:
            return None
        text = self._config.get(key, str)
        for word in among:
            if word.lower() == text.lower():
                return word
        raise ConfigError(f'{key} must be one of {", ".join(among)}, not "{text}"')

    def switch(self, *names: str) -> bool | None:
        return _SWITCH[self.choice(*names, among=tuple(_SWITCH)) or "auto"]

    def provider_options(self) -> dict[str, str]:
        """From onnxProviderOption_<name> and onnxProviderOptionThread<N>_<name>, with each name as it is written."""
        matches = [match for key in self._config.keys() if (match := _OPTION_KEY.fullmatch(key))]  # noqa: SIM118
        ours = [match for match in matches if match[1] is None or int(match[1]) == self._session]
        return {match[2]: self._config.get(match[0], str) for match in sorted(ours, key=lambda match: bool(match[1]))}


@dataclass(frozen=True, slots=True)
class Settings:
    """What holds whatever the provider. None leaves the choice to us."""

    index: int
    index_key: str | None
    max_batch_size: int | None
    threads: int
    form: str | None
    use_fp16: bool | None
    skip_scale8: bool | None
    transformer_nhwc: bool | None
    pad_batch: bool | None
    exact_board: bool | None
    is_alone: bool  # the network's only session
    tunes: bool


def count_sessions(config: Config) -> int:
    count: int = config.get("numNNServerThreadsPerModel", int, 1, 1, 1024)
    return count


def read_settings(keys: Keys, sessions: int) -> Settings:
    form = keys.choice("onnxGraphForm", among=("auto", *FORMS))
    tunes = keys.switch("onnxAutoTune")
    return Settings(
        index=keys.get(*_INDEX_KEYS, kind=int, high=1023) or 0,
        index_key=keys.find(*_INDEX_KEYS),
        max_batch_size=_count(keys, "nnMaxBatchSize", 65536),
        threads=_count(keys, "onnxNumThreads", 1024) or max(allowed_cores() // sessions, 1),
        form=None if form == "auto" else form,
        use_fp16=keys.switch("onnxUseFP16", "useFP16"),
        skip_scale8=keys.switch("onnxSkipScale8"),
        transformer_nhwc=keys.switch("onnxTransformerNHWC"),
        pad_batch=keys.switch("onnxPadBatch"),
        exact_board=keys.switch("requireMaxBoardSize"),
        is_alone=sessions == 1,
        tunes=os.environ.get("PYENGINE_AUTOTUNE", "").lower() not in ("0", "false") if tunes is None else tunes,
    )


def openvino_options(keys: Keys, kind: str) -> dict[str, str]:
    """`kind` is NPU, GPU, CPU or a composite's first word. A key for one thread wins, then one for the kind."""

    def names(option: str) -> tuple[str, str]:
        return f"onnxOpenVINODeviceConfig_{kind}_{option}", f"onnxOpenVINO{option}"

    folder = keys.get(*names("CacheDir"))
    options = {
        "cache_dir": folder and Path(folder).expanduser(),
        "num_streams": keys.get(*names("NumStreams"), kind=int, low=1, high=8),
        "precision": keys.choice(*names("Precision"), among=("FP16", "FP32", "ACCURACY")),
        "num_of_threads": keys.get(*names("NumOfThreads"), kind=int, low=1, high=1024),
        "model_priority": keys.choice(*names("ModelPriority"), among=("LOW", "MEDIUM", "HIGH", "DEFAULT")),
        "load_config": _load_config(keys, *names("LoadConfig")),
    }
    return {name: str(value) for name, value in options.items() if value is not None}


def _load_config(keys: Keys, *names: str) -> str | None:
    """JSON, or a file of it. The provider takes only the text, and passes over any that it cannot parse."""
    if (text := keys.get(*names)) is None:
        return None
    try:
        text = text if text.startswith("{") else Path(text).expanduser().read_text(encoding="utf-8-sig")
        return json.dumps(dict(json.loads(text)))
    except (OSError, ValueError, TypeError) as error:
        raise ConfigError(f"{keys.find(*names)} must be a JSON object, or a file with one: {error}") from None


def _count(keys: Keys, name: str, most: int) -> int | None:
    return None if (keys.get(name) or "").lower() == "auto" else keys.get(name, kind=int, low=1, high=most)
