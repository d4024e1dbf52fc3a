from pathlib import Path

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from big.model.errors import BadInput
from big.taems.criteria import Aspects, Criteria, Meta
from big.taems.distributions import certain
from big.taems.evaluation import evaluate, in_sequence
from big.taems.model import Attribute, Effect, Structure, Task
from big.taems.reader import Document, parse, read
from big.taems.validation import validate
from big.taems.writer import write
from tests.taems.structures import build, method, random_structure, task

EXAMPLE = Path(__file__).parents[2] / "queries" / "kettle-research.ttaems"
SMALL = """\
(spec_task_group (label root) (qaf q_sum)
   (subtasks a t))
(spec_task (label t) (qaf q_max)
   (subtasks b))
(spec_method (label a) (outcomes (o (density 1.)
   (quality_distribution 16 .60 1e-04 0.4)
   (duration_distribution 2 1))))
(spec_method (label b) (outcomes (o (density 1) (quality_distribution 3 1) (duration_distribution 1 1))))
(spec_enables (from a)
   (to b))
"""


def test_labels_may_come_before_their_definition_and_numbers_in_any_spelling():
    structure = parse(SMALL).structure
    assert structure.tasks[0] == Task("root", "q_sum", ("a", "t"))
    assert structure.methods[0].outcomes[0].quality == ((16, 0.6), (0.0001, 0.4))
    assert structure.effects == (Effect("enables", "a", "b"),)


def test_a_file_saved_on_windows_with_capitals_and_comments_reads_the_same(tmp_path):
    text = SMALL.replace("spec_method", "SPEC_Method").replace("q_sum", "Q_SUM").replace("\n", " ; ) ( é\r\n\r\n")
    (tmp_path / "saved.ttaems").write_bytes(text.encode("utf-8-sig"))
    assert read(tmp_path / "saved.ttaems") == parse(SMALL)


def test_rounded_probabilities_are_scaled_to_one():
    quality = parse(SMALL.replace("3 1)", "1 .33 2 .33 3 .33)")).structure.methods[1].outcomes[0].quality
    assert [share for _, share in quality] == pytest.approx([1 / 3] * 3)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("(subtasks b)", "(subtasks b root)", r"line [24]: .* cycle (root > t > root|t > root > t)"),
        ("(to b))", "(to b))\n(spec_enables (from t) (to a))", r"line (9|11): .*cycle"),
        ("(to b)", "(to a)", "line 10: .*to itself"),
        ("(subtasks b)", "(subtasks b ghost)", "line 4: t names ghost"),
        ("(subtasks b)", "(subtasks b b)", "line 4: t lists b twice"),
        ("(to b)", "(to ghost)", "line 10: .*names ghost"),
        ("(to b)", "(to b) (from_outcome other)", "line 10: .*no outcome of a"),
        ("spec_enables", "spec_limits", "line 9: .*no resource"),
        (".60", ".9", "line 6: quality_distribution .* add up to 1.3"),
        (" 0.4)", ")", "line 6: .*3 numbers"),
        ("16 .60", "-16 .60", "line 6: .*value -16"),
        (".60", "0,6", "line 6: 0,6 is not a number"),
        ("16", "nan", "line 6: nan is not a number"),
        ("(density 1.)", "(density 0.5)", "line 5: a .*add up to 0.5"),
        ("(duration_distribution 2 1)", "", "line 5: o has no duration_distribution"),
        ("(label b)", "(label a)", "line 8: a is defined twice"),
        ("(label t)", "(label t u)", "line 3: label has 2 values"),
        ("q_max", "q_maxx", "line 3: q_maxx is not a QAF. Write q_max"),
        ("(qaf q_max)", "(qaf q_max) (dedline 3)", "line 3: dedline .* Write deadline"),
        ("(qaf q_max)", "(qaf q_max) (deadline -3)", "line 3: t has deadline -3"),
        ("(qaf q_max)", "(qaf q_max) (qaf q_min)", "line 3: .*qaf twice"),
        ("(qaf q_max)", "(spec_attributes (weighting_factor Float heavy))", "line 3: .*weighting_factor"),
        ("spec_enables", "spec_enable", "line 9: .*Write spec_enables"),
        ("(subtasks b))", "(subtasks b)", r"line 3: \(spec_task is never closed"),
        ("(subtasks b))", "(subtasks b)))", "line 4: .*closes nothing"),
        ("(spec_task_group", "My plan\n(spec_task_group", "line 1: My is outside any form"),
        ("(to b))", "(to b))\n" + "(" * 100_000, "line 11: .*limit of 12"),
    ],
    ids=lambda value: value[:24],
)
def test_a_fault_is_named_with_its_line(old, new, message):
    with pytest.raises(BadInput, match=message):
        parse(SMALL.replace(old, new))


def test_a_task_may_enable_its_own_subtask_when_another_can_go_first():
    parts = method("thaw"), method("grind"), task("beans", "q_max", "thaw grind")
    validate(build(*parts, Effect("enables", "beans", "grind")))
    with pytest.raises(BadInput, match="cycle"):
        validate(build(*parts, Effect("enables", "beans", "grind"), Effect("enables", "grind", "thaw")))


def test_structures_past_the_limits_are_refused():
    chain = [task(f"t{level}", "q_sum", f"t{level + 1}") for level in range(3000)]
    with pytest.raises(BadInput, match="50 levels"):
        validate(build(*chain, method("t3000")))
    methods = [method(f"m{index}") for index in range(2000)]
    with pytest.raises(BadInput, match="2,000,000 relations"):
        validate(build(*methods, *[Effect("hinders", each.label, "root") for each in methods]))


@given(st.data())
def test_a_damaged_file_is_read_or_refused_and_never_crashes(data):
    words = EXAMPLE.read_text("utf-8").replace("(", " ( ").replace(")", " ) ").split(" ")
    place = data.draw(st.sampled_from([index for index, word in enumerate(words) if word.strip()]))
    words[place] = data.draw(st.sampled_from(["", "()", "(x)", "0", "-1", "1e999", "decide", "root"]))
    try:
        validate(parse(" ".join(words)).structure)
    except BadInput as error:
        assert str(error).startswith("line ")


def test_random_documents_round_trip_as_text_and_as_json():
    banks = [Aspects(index, index + 0.25, index + 0.5) for index in range(6)]
    criteria = Criteria(*banks, Meta(0.1, 0.2, 0.3, 0.4))
    for seed in range(60):
        structure = random_structure(seed, 8, uncertain=True)
        schedule = msgspec.structs.replace(evaluate(structure, in_sequence(["m1", "m0"])), rating=0.5)
        document = Document(structure, criteria, (schedule,))
        assert parse(write(structure, criteria, [schedule])) == document
        assert msgspec.json.decode(msgspec.json.encode(document), type=Document) == document


@given(st.text(min_size=1) | st.text("_%41 ();\n\x1b", min_size=1), st.text() | st.text("_%41 ();\n"))
def test_any_text_survives_as_a_label_and_as_an_attribute(label, text):
    leaf = method(label, agent=text, attributes=(Attribute(label, text),))
    structure = Structure((Task(label + "!", "q_sum", (label,)),), (leaf,))
    written = write(structure, schedules=[evaluate(structure, in_sequence([label]))])
    document = parse(written)
    assert document.structure == structure
    assert document.schedules[0].elements[0].method == label
    assert document.schedules[0].quality == certain(1)
    assert "\x1b" not in written
