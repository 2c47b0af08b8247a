"""Reviews on disk: for each game an annotated record, its findings and a report, under one name."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from itertools import count, islice
from pathlib import Path
from typing import TypedDict, cast

from pyengine.atomic import claimed, write_whole
from pyengine.records.sgf import parse_sgf
from pyengine.review.annotation import annotated_sgf
from pyengine.review.findings import Findings, ReviewError, checked_findings, require_shape
from pyengine.review.many.sources import Source
from pyengine.review.report.game import review_report
from pyengine.review.report.markup import GENERATOR

INDEX, TABLE = "index.html", "games.csv"
_OWN_FILE = re.compile(r"(.*-[0-9a-f]{8}(?:-[0-9]+)?)(?:\.edited-[0-9]+)?\.(?:sgf|json|html)")
_LONGEST_STEM = 50  # characters of up to four bytes, in a name of at most 255
_NAMING_NODES = 21
_FINDINGS_SIGN = '"visitsPerMove":'


class About(TypedDict):
    file: str
    black: str
    white: str
    date: str
    result: str
    warnings: list[str]  # the record reader's
    recordHash: str
    requestHash: str  # of the networks, settings and budget
    annotatedHash: str  # of the annotated record as it was last written


class Saved(Findings):
    source: About


@dataclass(slots=True)
class Job:
    source: Source
    name: str
    about: About
    findings: Findings | None = None


class Folder:
    """Get one from `open_folder`."""

    def __init__(self, path: Path, request_hash: str) -> None:
        self.path = path
        self._request_hash = request_hash
        self._names: Counter[str] = Counter()

    def is_review(self, path: Path, is_named: bool) -> bool:
        """Whether a run wrote this file. One that the user names is taken as a game, unless it is in this folder."""
        if is_named and path.parent.resolve() != self.path.resolve():
            return False
        if path.name in (INDEX, TABLE):
            return not is_named
        if not (found := _OWN_FILE.fullmatch(path.name)):
            return False
        # The name alone proves nothing: servers number their games with eight digits, and offer them as JSON too.
        findings, report = (path.with_name(f"{found[1]}.{kind}") for kind in ("json", "html"))
        return has_sign(findings, _FINDINGS_SIGN) or has_sign(report, GENERATOR)

    def job_for(self, source: Source) -> Job:
        """A game keeps its name whatever else is reviewed with it, wherever it is moved, and as it is played on."""
        record = source.record
        root, _ = next(parse_sgf(record.to_sgf()))
        opening = [
            [node.properties.get(name) for name in ("B", "W", "AB", "AW")]
            for node in islice(root.main_line(), _NAMING_NODES)
        ]
        identity = json.dumps([record.size, record.black, record.white, root.text("DT"), opening])
        stem = re.sub(r"[^\w.-]+", "_", unicodedata.normalize("NFC", source.stem))[:_LONGEST_STEM].strip("._-")
        name = f"{stem or 'game'}-{digest(identity)[:8]}"
        self._names[name.casefold()] += 1
        if (twins := self._names[name.casefold()]) > 1:
            name += f"-{twins}"
        about = About(
            file=source.label,
            black=record.black,
            white=record.white,
            date=root.text("DT"),
            result=root.text("RE"),
            warnings=record.warnings,
            recordHash=digest(record.to_sgf()),
            requestHash=self._request_hash,
            annotatedHash="",
        )
        return Job(source, name, about)

    def load(self, job: Job) -> bool:
        """Give the job its earlier findings, if any. True if they are all that is asked. Raises `ReviewError`."""
        if not self._file(job.name, "json").exists():
            return False
        saved = self._read(job.name)
        job.findings, job.about["annotatedHash"] = saved, saved["source"]["annotatedHash"]
        earlier, now = saved["source"], job.about
        return saved["done"] and (earlier["recordHash"], earlier["requestHash"]) == (
            now["recordHash"],
            now["requestHash"],
        )

    def is_written(self, job: Job) -> bool:
        return all(self._file(job.name, kind).exists() for kind in ("sgf", "html"))

    def save_findings(self, job: Job) -> None:
        assert job.findings
        saved = {**job.findings, "source": job.about}
        write_whole(self._file(job.name, "json"), json.dumps(saved, ensure_ascii=False, separators=(",", ":")) + "\n")

    def save(self, job: Job) -> str | None:
        """Write all three. If the user has changed the annotated record, it is kept, and a warning is returned.

        The older files go first, so that those beside finished findings are always theirs, wherever a run is killed.
        """
        assert job.findings
        sgf, html = self._file(job.name, "sgf"), self._file(job.name, "html")
        annotated, report = (write(job.source.record, job.findings) for write in (annotated_sgf, review_report))
        warning = None
        if sgf.exists() and digest(sgf.read_bytes()) != job.about["annotatedHash"]:
            names = (self._file(job.name, f"edited-{number}.sgf") for number in count(1))
            kept = sgf.rename(next(name for name in names if not name.exists()))
            warning = f"{sgf.name} had been changed since it was written. It is now {kept}."
        sgf.unlink(missing_ok=True)
        html.unlink(missing_ok=True)
        job.about["annotatedHash"] = digest(annotated)
        self.save_findings(job)
        write_whole(sgf, annotated)
        write_whole(html, report)
        return warning

    def reviews(self) -> Iterator[tuple[str, Saved]]:
        """Every review here that can be read and has a report, with its name. Earlier runs' too."""
        for path in sorted(self.path.glob("*.json")):
            if _OWN_FILE.fullmatch(path.name) and self._file(path.stem, "html").exists():
                with suppress(ReviewError, OSError):
                    yield path.stem, self._read(path.stem)

    def _file(self, name: str, kind: str) -> Path:
        return self.path / f"{name}.{kind}"

    def _read(self, name: str) -> Saved:
        try:
            value = json.loads(self._file(name, "json").read_bytes())
        except (ValueError, RecursionError):
            raise ReviewError("The findings are damaged: they are not JSON.") from None
        saved = cast(Saved, checked_findings(value))
        require_shape(saved.get("source"), About, "findings.source")
        return saved


@contextmanager
def open_folder(path: Path, request_hash: str) -> Iterator[Folder]:
    """Keeps other runs out meanwhile."""
    if path.exists() and not path.is_dir():
        raise ReviewError(f"{path} is a file. Reviews go into a folder.")
    with claimed(path, ReviewError(f"Another run is writing to {path}")):
        yield Folder(path, request_hash)


def has_sign(path: Path, sign: str) -> bool:
    """Whether a file can be read, and has this near its start."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return sign.encode() in file.read(1000)
    return False


def digest(content: str | bytes) -> str:
    return sha256(content.encode(errors="replace") if isinstance(content, str) else content).hexdigest()[:32]
