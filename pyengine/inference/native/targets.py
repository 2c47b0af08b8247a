"""From the config and what is installed to the devices that a session may use."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from pyengine.config import ConfigError
from pyengine.inference import notes
from pyengine.inference.devices.settings import SessionKeys
from pyengine.inference.native.providers import CPU, PROVIDERS, Target, facts_of, short_name
from pyengine.inference.native.settings import NativeSettings, openvino_options, provider_options

Installed = Mapping[str, str | None]  # providers by their full names, with a plug-in's library
Probe = Callable[[Target], str | None]  # why it cannot be used, if it cannot

_COMPUTE_UNITS = ("ALL", "CPUAndGPU", "CPUAndNeuralEngine", "CPUOnly")
_DEVICE_KEYS = {"onnxOpenVINODeviceType": "openvino", "onnxCoreMLComputeUnits": "coreml"}
_OPENVINO_DEVICES = ("NPU", "GPU", "CPU")
_SINGLE_DEVICE = re.compile("|".join(_OPENVINO_DEVICES))


def find_targets(keys: SessionKeys, settings: NativeSettings, installed: Installed, probe: Probe) -> list[Target]:
    """The devices that a session may use, the best first, which has answered the probe.

    Raises `ConfigError` if what was asked for is not there.
    """
    provider, key = _provider_asked_for(keys)
    if provider == "auto":
        targets = _any_provider(keys, settings, installed, probe)
    else:
        targets = _one_provider(provider, f"{key} asks for {provider}", keys, settings, installed, probe)
    if not settings.is_alone and not targets[0].is_cpu:  # beside another device, the CPU only loses speed
        targets = [target for target in targets if not target.is_cpu]
    if targets[0].is_cpu and settings.index:
        notes.warn(f"Warning: {settings.index_key} has no effect, since the only device in use is the CPU")
    if targets[0].lowers_precision_itself and (threads := keys.find("onnxNumThreads")):
        notes.warn(f"Warning: {threads} has no effect on OpenVINO's {targets[0].label}; see onnxOpenVINONumOfThreads")
    return targets


def _provider_asked_for(keys: SessionKeys) -> tuple[str, str | None]:
    """Naming a device that only one provider has names that provider."""
    provider = short_name(keys.get("onnxProvider") or "auto")
    if provider == "auto":
        for name, owner in _DEVICE_KEYS.items():
            if key := keys.find(name):
                return owner, key
    return provider, keys.find("onnxProvider")


def _one_provider(
    provider: str, asked: str, keys: SessionKeys, settings: NativeSettings, installed: Installed, probe: Probe
) -> list[Target]:
    facts = facts_of(provider)
    advice = f"It needs {facts.needs}. Available providers: {', '.join(sorted(map(short_name, installed)))}"
    if library := keys.get("onnxProviderLibrary"):
        installed = {facts.full_name or provider: library}
    if not (targets := _devices_of(provider, keys, settings, installed, probe)):
        raise ConfigError(f"{asked}, which this onnxruntime does not have. To get it, {facts.package}. {advice}")
    passed = provider_options(keys)
    targets = [replace(target, options={**target.options, **passed}) for target in targets]
    usable, fault = _from_first_usable(targets, probe)
    if not usable:
        devices = _describe_devices(targets[-1], probe)
        raise ConfigError(f"{asked}, which cannot use {targets[-1].label}: {fault}. {devices}{advice}")
    if len(targets) > 1 and usable[0].is_cpu:
        notes.warn(f"Warning: OpenVINO finds no NPU or GPU, so it uses the CPU. They need {facts.needs}")
    return usable


def _any_provider(keys: SessionKeys, settings: NativeSettings, installed: Installed, probe: Probe) -> list[Target]:
    accelerators: list[Target] = []
    on_cpu = [Target("cpu", CPU)]
    for provider, facts in PROVIDERS.items():
        if provider == "tensorrt":  # nobody should wait minutes for an engine without having asked for it
            continue
        devices = _devices_of(provider, keys, settings, installed, probe)
        on_cpu += [target for target in devices if target.is_cpu]
        devices = [target for target in devices if not target.is_cpu]
        if devices and not accelerators:
            devices, fault = _from_first_usable(devices, probe)
            if not devices:
                notes.warn(f"Warning: {provider} is installed but finds no device: {fault}. It needs {facts.needs}")
        accelerators += devices
    return accelerators + on_cpu


def _from_first_usable(targets: list[Target], probe: Probe) -> tuple[list[Target], str]:
    faults = []
    for at, target in enumerate(targets):
        if target.provider == "cpu" or (fault := probe(target)) is None:
            return targets[at:], ""
        faults.append(fault)
    return [], "; ".join(dict.fromkeys(faults))


def _devices_of(
    provider: str, keys: SessionKeys, settings: NativeSettings, installed: Installed, probe: Probe
) -> list[Target]:
    full_name = next((name for name in installed if short_name(name) == provider), None)
    if full_name is None:
        return []
    target = Target(provider, full_name, settings.index, library=installed[full_name])
    if target.library:
        return [target]
    if provider == "openvino":
        return [
            replace(target, index=None, device=device, options=openvino_options(keys, re.split(r"\W", device)[0]))
            for device in _openvino_devices(replace(target, index=None), keys, settings, probe)
        ]
    if provider in ("coreml", "webgpu") and settings.index:
        notes.warn(f"Warning: {settings.index_key} has no effect, since {provider} does not number its devices")
        target = replace(target, index=None)
    if provider == "coreml":
        target = replace(target, device=keys.choice("onnxCoreMLComputeUnits", among=_COMPUTE_UNITS) or "ALL")
    return [replace(target, index=None) if provider == "cpu" else target]


def _openvino_devices(target: Target, keys: SessionKeys, settings: NativeSettings, probe: Probe) -> list[str]:
    """Its index is part of a device's name. The option device_id means something else."""
    suffix = f".{settings.index}" if settings.index else ""
    if (device := keys.get("onnxOpenVINODeviceType")) is None:
        return [name + suffix for name in _OPENVINO_DEVICES if not (suffix and name == "CPU")]
    device = device.upper().replace(" ", "")
    if _SINGLE_DEVICE.fullmatch(device):
        return [device + suffix]
    if suffix:
        notes.warn(f"Warning: {settings.index_key} has no effect on the OpenVINO device {device}")
    if device == "AUTO":  # without a list, the provider leaves every node to onnxruntime's CPU kernels
        return ["AUTO:" + ",".join(_answering(target, ("GPU", "NPU", "CPU"), probe))]
    return [device]


def _answering(openvino: Target, devices: Sequence[str], probe: Probe) -> list[str]:
    """By asking the provider, since onnxruntime's own list may show only the CPU."""
    return [name for name in devices if not probe(replace(openvino, device=name, options={}))]


def _describe_devices(target: Target, probe: Probe) -> str:
    if target.openvino_kinds:
        found = _answering(target, _OPENVINO_DEVICES, probe)
    else:
        found = [str(index) for index in range(min(target.index or 0, 8)) if not probe(replace(target, index=index))]
    return f"Its usable devices: {', '.join(found)}. " if found else ""
