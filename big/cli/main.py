"""The `big` command: its list of subcommands, and how they fail."""

import gc
import os
import sys
import time
from importlib import import_module
from typing import TYPE_CHECKING

import click

from big import __version__
from big.model.errors import BadInput

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

BAD_INPUT = 2
INTERRUPTED = 130
_began: list[float] = []
# These have a deadline that includes the exit, and may leave a parser or the solver at work.
PUNCTUAL = ("ask", "refine", "compare", "demo", "like", "batch")

# Each is `command` in big/cli/<name>.py, imported only when it runs, so that `big --help` is instant.
COMMANDS = {
    "ask": "Research one purchase and recommend a product.",
    "refine": "Change the last question, and reuse what was read for it.",
    "compare": "Set products side by side, and say which to buy.",
    "demo": "Run the BIG paper's query on bundled sites, offline.",
    "runs": "List, export or forget past runs.",
    "trace": "Inspect a run: timeline, blackboard, plans and evidence.",
    "extract": "Read product pages into JSON Lines or CSV.",
    "schedule": "Schedule a TÆMS structure against criteria.",
    "sources": "List, add, remove and check sources.",
    "teach": "Show by example where a site keeps a field.",
    "correct": "Say that a value, a match or a review was judged wrongly.",
    "like": "Find cheaper offers of, and alternatives to, a product page.",
    "watch": "Keep a query standing, and report when its answer changes.",
    "batch": "Research a purchasing list under one budget.",
    "share": "Offer findings on chosen topics to other BIGs.",
    "sync": "Exchange findings with another BIG.",
    "serve": "Use BIG in a browser.",
    "mcp": "Serve an assistant, over MCP.",
}


class LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"big.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from difflib import get_close_matches

            close = get_close_matches(args[0].lower(), COMMANDS, n=1, cutoff=0.65)
            fix = f"Did you mean {close[0]}?" if close else 'To research a purchase, write: big ask "WORDS".'
            ctx.fail(f"there is no command {args[0][:40]!r}. {fix}")
        return super().resolve_command(ctx, args)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        """A group's own would import every command, for its help."""
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name, help=job) for name, job in COMMANDS.items() if name.startswith(incomplete)]
        return names + click.Command.shell_complete(self, ctx, incomplete)


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="big")
def big() -> None:
    """BIG researches a purchase within your deadline and spending cap. Try: big demo"""


def run(arguments: list[str] | None = None) -> int:
    """Run one command line and give its exit status."""
    try:
        return big.main(arguments, prog_name="big", standalone_mode=False) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        return _refuse(f"{error.format_message()} See '{error.ctx.command_path if error.ctx else 'big'} --help'.")
    except (BadInput, click.ClickException) as error:
        return _refuse(str(error))
    except OSError as error:  # Such as a full disk behind standard output.
        return _refuse(str(error))
    except (click.Abort, KeyboardInterrupt):
        return INTERRUPTED


def _refuse(message: str) -> int:
    from big.cli.text import printable

    click.echo(f"big: {printable(message)}", err=True)
    return BAD_INPUT


def process_began() -> float | None:
    """By `time.monotonic`; a deadline counts from then. None where BIG is called from another program."""
    return _began[0] if _began else None


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not "".join(sys.argv).isascii():
        # Python could not decode the arguments, and "under 50 €" would lose its currency.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    _began.append(time.monotonic() - time.process_time())  # Until now it has only computed.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are tiny, and idle threads spin.
    gc.set_threshold(100_000)  # Imports and the blackboard make many objects and little garbage.
    sys.setswitchinterval(0.001)  # A parser in a thread must not keep the network waiting.
    for stream in (sys.stdout, sys.stderr):
        encoding = None if stream.isatty() else "utf-8"  # JSON and CSV are the same in every locale.
        stream.reconfigure(encoding=encoding, errors="backslashreplace")  # type: ignore[union-attr]
    status = run()
    if sys.argv[1:2] and sys.argv[1] in PUNCTUAL:
        os._exit(status)  # click has flushed all that it printed.
    gc.freeze()  # Taking a large blackboard apart would only delay the exit.
    sys.exit(status)
