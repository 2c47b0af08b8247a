"""The config's keys that only onnxruntime's own providers have."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from pyengine.config import ConfigError
from pyengine.graph import Model
from pyengine.inference.devices.host import Setup
from pyengine.inference.devices.settings import DeviceSettings, SessionKeys
from pyengine.system.machine import allowed_cores

_INDEX_KEYS = ("onnxDeviceToUse", "onnxGpuToUse", "deviceToUse", "gpuToUse")
_OPTION_KEY = re.compile(r"onnx_?provider_?option_?(?:thread_?(\d+))?_(.+)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class NativeSettings:
    """The settings of one session, whatever its provider. None leaves the choice to us."""

    common: DeviceSettings
    index: int | None
    index_key: str | None
    threads: int
    pad_batch: bool | None
    exact_board: bool | None
    is_alone: bool  # the network's only session
    tunes: bool

    def unheeded(self, keys: SessionKeys, model: Model, setup: Setup) -> list[str]:
        """A warning for each key that this setup cannot obey."""
        warnings = self.common.unheeded(keys, model, setup)
        if self.exact_board == setup.graph.masked:
            warnings.append(f"{keys.find('requireMaxBoardSize')} has no effect, since an .onnx file's graph is fixed.")
        return warnings


def read_settings(keys: SessionKeys, sessions: int, *, is_named: bool = True) -> NativeSettings:
    """Read one session's settings from the config."""
    tunes = keys.switch("onnxAutoTune")
    return NativeSettings(
        DeviceSettings.read(keys, is_named=is_named),
        index=keys.get(*_INDEX_KEYS, kind=int, high=1023),
        index_key=keys.find(*_INDEX_KEYS),
        threads=keys.count("onnxNumThreads", 1024) or max(allowed_cores() // sessions, 1),
        pad_batch=keys.switch("onnxPadBatch"),
        exact_board=keys.switch("requireMaxBoardSize"),
        is_alone=sessions == 1,
        tunes=os.environ.get("PYENGINE_AUTOTUNE", "").lower() not in ("0", "false") if tunes is None else tunes,
    )


def provider_options(keys: SessionKeys) -> dict[str, str]:
    """The values of onnxProviderOption_<name> and onnxProviderOptionThread<N>_<name>, by each name as it is written."""
    matches = [match for key in keys.config.keys() if (match := _OPTION_KEY.fullmatch(key))]  # noqa: SIM118
    ours = [match for match in matches if match[1] is None or int(match[1]) == keys.session]
    return {match[2]: keys.config.get(match[0], str) for match in sorted(ours, key=lambda match: bool(match[1]))}


def openvino_options(keys: SessionKeys, kind: str) -> dict[str, str]:
    """OpenVINO's own options from the config.

    `kind` is NPU, GPU, CPU or a composite's first word. A key for one thread wins, then one for the kind.
    """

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


def _load_config(keys: SessionKeys, *names: str) -> str | None:
    """JSON, or a file of it. The provider takes only the text, and passes over any that it cannot parse."""
    if (text := keys.get(*names)) is None:
        return None
    try:
        text = text if text.startswith("{") else Path(text).expanduser().read_text(encoding="utf-8-sig")
        return json.dumps(dict(json.loads(text)))
    except (OSError, ValueError, TypeError) as error:
        raise ConfigError(f"{keys.find(*names)} must be a JSON object, or a file with one: {error}") from None
