import pytest

from sawbones import BadInput
from sawbones.model.plurals import without_count


@pytest.mark.parametrize(
    ("name", "count", "kind"),
    [
        ("3 wolves", "3", "wolves"),
        ("2D6 goblins", "2d6", "goblins"),
        ("1d4+1 men-at-arms", "1d4+1", "men-at-arms"),
        ("Two ogres", "2", "ogres"),
        ("six thieves", "6", "thieves"),
        ("a dozen rats", "12", "rats"),
        ("2\N{EN DASH}8 orcs", "2d4", "orcs"),
        ("2 to 8 kobolds", "2d4", "kobolds"),
        ("Wolves (4)", "4", "Wolves"),
        ("Bat x3", "3", "Bat"),
    ],
)
def test_a_name_that_says_how_many_needs_its_count(name, count, kind):
    with pytest.raises(BadInput) as refused:
        without_count(name, None, "there")
    assert f"Give {count} there" in refused.value.reason
    assert (without_count(name, count, ""), without_count(name, 1, "")) == (kind, name)


@pytest.mark.parametrize(
    "name",
    [
        "Three Finger Jack",
        "Two-headed trolls",
        "Guard (2)",
        "Sphinx 3",
        "Rats",
        "7 Headed Hydra",
        "",
    ],
)
def test_other_names_are_left_alone(name):
    assert without_count(name, None, "") == name
