import msgspec
import pytest

from big.extractors.teaching.dialogue import Lesson
from big.model.errors import BadInput

PAGE = """<h1>{}</h1><table class="buy"><tr><td>List price:</td><td><b>$99.00</b></td></tr>
<tr><td>Price:</td><td><b class="now">{} each</b></td></tr></table>"""
PRICE = "body > table > tbody > tr:nth-of-type(2) > td:nth-of-type(2) > b"
OTHER = PAGE.format("Lamp", "$12.00")


@pytest.fixture
def lesson():
    return Lesson(html=PAGE.format("Kettle", "$54.95"))


def test_following_the_advice_soon_finishes(lesson):
    steps = lesson.select("price", PRICE)
    assert lesson.value == "$54.95"
    assert {step.action for step in steps} == {"trait", "landmark", "context", "leave", "restart"}
    taken = []
    while steps:
        taken.append(steps[0].action)
        steps = lesson.take(steps[0].action)
    assert taken[0] == "landmark"
    assert taken[-1] == "finish"
    assert len(taken) <= 3
    assert lesson.wrapper().apply(OTHER) == {"price": "$12.00"}


def test_the_user_can_overrule_and_their_choice_comes_first(lesson):
    lesson.select("price", PRICE)
    lesson.take("context")
    lesson.take("leave")
    first, *others = lesson.wrapper().fields["price"].places[0].rules
    assert (first.kind, first.chosen) == ("context", True)
    assert others
    assert not any(rule.chosen for rule in others)


def test_annoyance_carries_over_until_big_offers_to_do_the_rest(lesson):
    assert lesson.select("name", "h1")[0].action == "trait"
    lesson.select("price", PRICE)
    for kind in ("trait", "landmark", "context"):
        lesson.take(kind)
    lesson.take("finish")
    assert lesson.select("name", "h1")[0].action == "leave"


def test_poor_choices_make_questions_less_useful(lesson):
    def utility_after(option):
        pupil = Lesson(html=lesson.html)
        pupil.select("price", PRICE)
        pupil.take("landmark", option)
        pupil.take("restart")
        return next(step.utility for step in pupil.select("price", PRICE) if step.action == "landmark")

    assert utility_after(1) < utility_after(0)


def test_a_lesson_is_plain_data(lesson):
    lesson.select("price", PRICE)
    steps = lesson.take("trait")
    assert msgspec.json.decode(msgspec.json.encode(lesson), type=Lesson).steps() == steps


def test_repeated_rows():
    row = '<li><a href="/">{}</a> <b>{}</b></li>'
    lesson = Lesson(html=f"<ul>{row.format('Kettle', '$5.00')}{row.format('Lamp', '$7.00')}</ul>", repeated=True)
    lesson.select("name", "li:nth-of-type(2) > a")
    lesson.take("leave")
    lesson.select("price", "li:nth-of-type(1) > b")
    rows = lesson.wrapper().apply_rows(lesson.html)
    assert rows == [{"name": "Kettle", "price": "$5.00"}, {"name": "Lamp", "price": "$7.00"}]


@pytest.mark.parametrize(
    ("misstep", "message"),
    [
        (lambda lesson: lesson.select("price", "p >"), "nothing on the page"),
        (lambda lesson: lesson.select("price", "video"), "nothing on the page"),
        (lambda lesson: lesson.select("price", PRICE, "$99.00"), "not in the selected element"),
        (lambda lesson: lesson.take("trait"), "not on offer"),
        (lambda lesson: lesson.select("price", PRICE) and lesson.take("finish"), "not on offer"),
        (lambda lesson: lesson.select("price", PRICE) and lesson.take("trait", 99), "not on offer"),
        (lambda lesson: lesson.wrapper(), "nothing has been taught"),
    ],
)
def test_missteps_are_explained(lesson, misstep, message):
    with pytest.raises(BadInput, match=message):
        misstep(lesson)
