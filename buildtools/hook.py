"""Puts the built site in the wheel, so that `pip install` from a clone or a git URL gives a page that works."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

from buildtools.site import build_site


class SiteHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":  # there the site follows the source, through `python build.py site`
            build_site()
