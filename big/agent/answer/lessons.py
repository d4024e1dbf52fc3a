"""What a run has learned of each source, for the next run."""

from big.agent.execution.run import Run
from big.decision.scoreboard import Scoreboard
from big.model.facts import Document
from big.model.recall import SourceHistory


def histories(run: Run, scoreboard: Scoreboard) -> dict[str, SourceHistory]:
    assessor, learned = run.reasoning.assessor, {}
    documents = (fact for fact in run.reasoning.board if isinstance(fact, Document) and fact.keep is None)
    pages = [page for page in documents if page.page.kind == "other" and page.page.delivery]
    for url, source_state in run.source_states.items():
        searches, site = assessor.searches.by_source[url].values(), scoreboard.dossiers.sites[url]
        rows = sum(search.rows for search in searches)
        learned[url] = SourceHistory(
            discovery=source_state.source.learned(),
            latency=run.hosts[source_state.host].latency.value if source_state.answered else None,
            bias=float(scoreboard.model.bias[site]) if (scoreboard.ratings.site == site).any() else None,
            useful=sum(search.relevant for search in searches) / max(1, rows) if source_state.answered else None,
            batches=assessor.lookups.desks[url].batches,
            delivery_pages=[page for page in pages if page.source == url],
        )
    return learned
