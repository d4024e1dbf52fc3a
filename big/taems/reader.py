"""Reads .ttaems text into a valid structure, with the criteria and schedules that stand beside it."""

from pathlib import Path
from typing import Any, get_args
from urllib.parse import unquote

from msgspec import convert
from msgspec.structs import replace

from big.model.errors import BadInput
from big.model.files import read_text
from big.taems.criteria import Criteria
from big.taems.criteria_fields import CRITERIA_FIELDS
from big.taems.distributions import TOLERANCE, ZERO
from big.taems.fields import Fields, unknown
from big.taems.model import Effect, EffectKind, Method, Outcome, Qaf, Record, Resource, Structure, Task, Use
from big.taems.schedule import EvaluatedElement, Evaluation
from big.taems.syntax import Form, LineError, parse_forms
from big.taems.validation import MAX_NUMBER, PROBABILITY_SLACK, InvalidStructure, Part, validate

MAX_BYTES = 10_000_000

_NAMES = ("label", "agent", "spec_attributes")
_TIMES = ("arrival_time", "earliest_start_time", "deadline")
_ASPECTS = ("quality_distribution", "duration_distribution", "cost_distribution")
_POWERS = ("quality_power", "duration_power", "cost_power")
_MODELS = ("per_time_unit", "duration_independent")
_EFFECT_KINDS: dict[str, EffectKind] = {f"spec_{kind}": kind for kind in get_args(EffectKind)}
_QAFS: dict[str, Qaf] = {qaf: qaf for qaf in get_args(Qaf)}


class Document(Record, frozen=True):
    structure: Structure
    criteria: Criteria | None = None
    schedules: tuple[Evaluation, ...] = ()


def read(path: Path) -> Document:
    text = read_text(path, MAX_BYTES)
    try:
        return parse(text)
    except LineError as error:
        raise BadInput(f"{path}, {error}") from None


def parse(text: str) -> Document:
    """Raises BadInput, with the line at fault."""
    return _Reader(parse_forms(text)).document()


class _Reader:
    def __init__(self, forms: list[Form]) -> None:
        self.agents: list[str] = []
        self.criteria: Criteria | None = None
        self.schedules: list[Evaluation] = []
        self.parts: list[tuple[Part, Fields]] = []
        readers = {
            "spec_agent": self._agent,
            "spec_task_group": self._task,
            "spec_task": self._task,
            "spec_method": self._method,
            **dict.fromkeys(_EFFECT_KINDS, self._effect),
            **dict.fromkeys(("spec_consumes", "spec_uses", "spec_produces"), self._use),
            **dict.fromkeys(("spec_consumable_resource", "spec_non_consumable_resource"), self._resource),
            "spec_evaluation_criteria": self._criteria,
            "spec_schedule": self._schedule,
        }
        for form in forms:
            if form.keyword not in readers:
                raise unknown(form.line, form.name, "a form that BIG reads", readers)
            readers[form.keyword](form)

    def document(self) -> Document:
        parts = [part for part, _ in self.parts]
        structure = Structure(
            tuple(part for part in parts if isinstance(part, Task)),
            tuple(part for part in parts if isinstance(part, Method)),
            tuple(part for part in parts if isinstance(part, Effect)),
            tuple(part for part in parts if isinstance(part, Resource)),
            tuple(part for part in parts if isinstance(part, Use)),
            tuple(self.agents),
        )
        try:
            validate(structure)
        except InvalidStructure as error:
            fields = next(fields for part, fields in self.parts if part is error.part)
            raise LineError(fields.line(error.field), str(error)) from None
        return Document(structure, self.criteria, tuple(self.schedules))

    def _agent(self, form: Form) -> None:
        self.agents.append(Fields(form, _NAMES).label("label"))

    def _task(self, form: Form) -> None:
        fields = Fields(form, (*_NAMES, *_TIMES, "subtasks", "supertasks", "qaf"))
        qaf = fields.label("qaf", "").lower()
        if qaf and qaf not in _QAFS:
            raise unknown(fields.line("qaf"), qaf, "a QAF", _QAFS)
        task = Task(fields.label("label"), _QAFS.get(qaf), fields.labels("subtasks"), **_node(fields))
        self.parts.append((task, fields))

    def _method(self, form: Form) -> None:
        fields = Fields(form, (*_NAMES, *_TIMES, "supertasks", "outcomes", "nonlocal"))
        outcomes = tuple(_outcome(each) for each in fields.require("outcomes").forms)
        total = sum(outcome.density for outcome in outcomes)
        if TOLERANCE < abs(total - 1) <= PROBABILITY_SLACK:
            outcomes = tuple(replace(outcome, density=outcome.density / total) for outcome in outcomes)
        self.parts.append((Method(fields.label("label"), outcomes, "nonlocal" not in fields, **_node(fields)), fields))

    def _effect(self, form: Form) -> None:
        fields = Fields(form, (*_NAMES, *_POWERS, "from", "to", "from_outcome", "delay", "model"))
        amounts: dict[str, Any] = {keyword: fields.distribution(keyword, ZERO) for keyword in (*_POWERS, "delay")}
        effect = Effect(
            _EFFECT_KINDS[form.keyword],
            fields.label("from"),
            fields.label("to"),
            **amounts,
            from_outcome=fields.label("from_outcome", ""),
            label=fields.label("label", ""),
            **_notes(fields),
        )
        self.parts.append((effect, fields))

    def _use(self, form: Form) -> None:
        produces = form.keyword == "spec_produces"
        amount = "produces" if produces else "consumes"
        fields = Fields(form, (*_NAMES, "from", "to", amount, "model"))
        model = fields.label("model", "per_time_unit").lower()
        if model not in _MODELS:
            raise unknown(fields.line("model"), model, "a model", _MODELS)
        use = Use(
            fields.label("from"),
            fields.label("to"),
            fields.distribution(amount),
            model == "per_time_unit",
            produces,
            fields.label("label", ""),
            **_notes(fields),
        )
        self.parts.append((use, fields))

    def _resource(self, form: Form) -> None:
        bounds = ("state", "depleted_at", "overloaded_at")
        fields = Fields(form, (*_NAMES, *bounds))
        given: dict[str, Any] = {keyword: fields.number(keyword) for keyword in bounds if keyword in fields}
        resource = Resource(
            fields.label("label"),
            consumable=form.keyword == "spec_consumable_resource",
            **given,
            **_notes(fields),
        )
        self.parts.append((resource, fields))

    def _criteria(self, form: Form) -> None:
        if self.criteria:
            raise LineError(form.line, "these are the file's second criteria. Remove one set.")
        fields = Fields(form, (*_NAMES, *CRITERIA_FIELDS))
        banks: dict[str, dict[str, float]] = {}
        for keyword, (bank, name) in CRITERIA_FIELDS.items():
            if keyword in fields:
                value = banks.setdefault(bank, {})[name] = fields.number(keyword)
                if not 0 <= value <= MAX_NUMBER:
                    raise LineError(fields.line(keyword), f"{keyword} is {value:g}. Give 0 to {MAX_NUMBER:g}.")
        self.criteria = convert({**banks, "label": fields.label("label", "criteria")}, Criteria)

    def _schedule(self, form: Form) -> None:
        fields = Fields(form, (*_NAMES, *_ASPECTS, "schedule_elements", "rating"))
        elements = tuple(_element(each) for each in fields.require("schedule_elements").forms)
        quality, duration, cost = map(fields.distribution, _ASPECTS)
        self.schedules.append(Evaluation(elements, quality, cost, duration, fields.optional_number("rating")))


def _notes(fields: Fields) -> dict[str, Any]:
    return {"agent": fields.label("agent", ""), "attributes": fields.attributes()}


def _node(fields: Fields) -> dict[str, Any]:
    return _notes(fields) | {keyword: fields.optional_number(keyword) for keyword in _TIMES}


def _outcome(form: Form) -> Outcome:
    fields = Fields(form, ("density", *_ASPECTS, "spec_attributes"))
    return Outcome(
        unquote(form.name),
        fields.number("density", 1.0),
        fields.distribution("quality_distribution"),
        fields.distribution("duration_distribution"),
        fields.distribution("cost_distribution", ZERO),
    )


def _element(form: Form) -> EvaluatedElement:
    times = ("start_time_distribution", "finish_time_distribution")
    fields = Fields(form, (*times, *_ASPECTS))
    start, finish, quality, duration, cost = map(fields.distribution, (*times, *_ASPECTS))
    method = form.name.rpartition("__")[0] or form.name
    return EvaluatedElement(unquote(method), start, finish, quality, cost, duration)
