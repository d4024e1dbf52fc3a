"""What the shell offers for the values that click cannot know."""

import click
from click.shell_completion import CompletionItem

from big.cli.text import printable
from big.model.errors import BadInput
from big.model.query import TAGS

OFFERED_RUNS = 20


def files(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return [CompletionItem(typed, type="file")]


def tags(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    """The last of a list with commas."""
    before, comma, last = typed.rpartition(",")
    return [before + comma + tag for tag in TAGS if tag.startswith(last)]


def run_ids(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    from big.memory.runs import list_runs

    try:
        runs = list_runs(OFFERED_RUNS)
    except BadInput:  # The command itself will say what is wrong with the store.
        return []
    return [CompletionItem(run.id, help=printable(run.setting.query.words)) for run in runs if run.id.startswith(typed)]
