"""Runs that judge every offer at one level, to compare with the planned mix. Each is an `on_start` hook.

The planner still chooses which pages to fetch, and knows what each costs the processor.
"""

from big.agent.execution.actions import Action, Outcome
from big.agent.execution.executor import Executor
from big.agent.execution.run import Run
from big.agent.execution.source_states import SourceState
from big.agent.knowledge.screening import UNDESCRIBED_RELEVANCE
from big.classifier.match.evidence import Evidence
from big.classifier.match.judge import Judgement
from big.model.page import Level
from big.retrieval.attempts import OnAttempt


def by_words(run: Run, executor: Executor) -> None:
    """LQLD: the network reads nothing."""
    _fix(run, rows="lqld", pages="lqld")


def by_network(run: Run, executor: Executor) -> None:
    """MQMD: the network reads every row, as part of reading its page of results."""
    _fix(run, rows="mqmd", pages="mqmd")
    performer, judge = executor.jobs.performer, run.reasoning.knowledge.judging.judge
    perform = performer.perform

    async def perform_and_judge(action: Action, source_state: SourceState, on_attempt: OnAttempt) -> Outcome:
        outcome = await perform(action, source_state, on_attempt)
        if outcome.findings:
            rows = [Evidence.of(lead.title, lead.snippet) for lead in outcome.findings.leads]
            seconds = judge.seconds_for(row for row in rows if judge.recalled(row) is None)
            await performer.worker.run(lambda: judge.study(rows), seconds)
            outcome.cpu_seconds += seconds
        return outcome

    performer.perform = perform_and_judge


def by_page(run: Run, executor: Executor) -> None:
    """HQHD: an offer stays in doubt until the network has read its own page."""
    _fix(run, rows=None, pages="hqhd")


def by_words_then_page(run: Run, executor: Executor) -> None:
    """The best that can be done without letting the network read rows."""
    _fix(run, rows="lqld", pages="hqhd")


def _fix(run: Run, rows: Level | None, pages: Level) -> None:
    judging = run.reasoning.knowledge.judging
    of_row, of_page, unjudged = judging.of_row, judging.of_page, Judgement(relevance=UNDESCRIBED_RELEVANCE)
    judging.of_row = lambda url, row, _: of_row(url, row, rows) if rows else unjudged
    judging.of_page = lambda url, page, _, price: of_page(url, page, pages, price)
    run.reasoning.assessor.doubts.options = lambda _: ()
