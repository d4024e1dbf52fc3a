"""Decides which sources a run may use, and opens them."""

from collections.abc import Iterable
from pathlib import Path

from big.model.errors import BadInput
from big.model.query import Query
from big.model.source import SourceSpec
from big.sources.protocol import Source
from big.sources.site import Site
from big.sources.specs import read_sources, spec_from

Named = Iterable[str | SourceSpec]


def choose_sources(
    query: Query, *, source: Named = (), sources: Path | str | None = None, also: Named = (), home: Path | None = None
) -> list[Source]:
    """Those named in `source` and in the file `sources`, or else the configured ones; and those in `also`."""
    specs = _specs(source) + (read_sources(Path(sources)) if sources else []) + _specs(also)
    if not specs:
        raise BadInput("there is no source to search. Name one with --source https://shop.example/")
    return [open_source(spec, home) for spec in {spec.url: spec for spec in specs}.values()]


def open_source(spec: SourceSpec, home: Path | None = None) -> Source:
    return Site(spec, {})


def _specs(named: Named) -> list[SourceSpec]:
    return [one if isinstance(one, SourceSpec) else spec_from({"url": one}) for one in named]
