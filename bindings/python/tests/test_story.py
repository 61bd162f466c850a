"""What a transcript cannot show: exceptions, values passed in, copies and pickles."""

import copy
import dataclasses
import pickle
from pathlib import Path

import dramaturg
import pytest
from dramaturg import Deed, Menu, Notice, Passage, Paused, Story, World

WORLDS = Path(__file__).parents[2] / "tests"
FERRY = dramaturg.load(WORLDS / "ferry.drama")


@pytest.fixture
def story():
    return Story(FERRY, seed=1)


def next_of(story, kind, **budget):
    return next(step for step in (story.advance(**budget) for _ in range(1000)) if isinstance(step, kind))


def holding_itself():
    loop = []
    loop.append(loop)
    return loop


@pytest.mark.parametrize(
    ("mistake", "error", "words"),
    [
        (lambda _: dramaturg.load("inqest"), dramaturg.UnreadableError, "did you mean `inquest`"),
        (lambda _: World.from_bytes(b""), dramaturg.UnreadableError, None),
        (lambda _: Story.load(FERRY, b"{}"), dramaturg.UnreadableError, None),
        (lambda story: story.view("Ève"), dramaturg.UnknownNameError, "Ève"),
        (lambda story: story.set("fare", "cheap"), dramaturg.InvalidError, "cheap"),
        (lambda story: story.set("fare", float("nan")), dramaturg.InvalidError, None),
        (lambda story: story.set("fare", {}), TypeError, "dict"),
        (lambda story: story.set("aboard", holding_itself()), ValueError, "nested"),
        (lambda story: story.give_plan(Deed("Ada", "greet", "Cato")), TypeError, None),
        (lambda story: story.choose(0), dramaturg.NoDecisionError, None),
        (lambda story: (next_of(story, Menu), story.choose(99)), dramaturg.NoSuchEntryError, "99"),
        (lambda story: (next_of(story, Menu), story.choose(0), story.choose(0)), dramaturg.MenuChangedError, "advance"),
        (lambda story: story.veto(""), dramaturg.NothingToVetoError, None),
        (lambda story: story.set_control("Ada", "robot"), ValueError, "`human`"),
        (lambda story: story.advance(1, through=1), ValueError, "not both"),
        (lambda story: story.page(0), IndexError, "no page 0"),
    ],
)
def test_a_mistake_raises(story, mistake, error, words):
    with pytest.raises(error, match=words):
        mistake(story)


def test_it_loads_storytron_bundled_and_compiled_worlds(tmp_path):
    (tmp_path / "ferry.world").write_bytes(FERRY.to_bytes())
    assert dramaturg.load(tmp_path / "ferry.world").actors == ["Ada", "Björn", "Cato"]
    assert dramaturg.load(WORLDS / "empty-inn.stw").actors == ["Ann"]
    assert dramaturg.load("inquest").stages


def test_a_faulty_world_lists_its_errors(tmp_path):
    (tmp_path / "inn.drama").write_text('world "Inn" { protagonist Tomm }\nactor Tom { location Bar }\n')
    with pytest.raises(dramaturg.UnreadableError, match=r"(?s)Tomm.*Bar"):
        dramaturg.load(tmp_path)


@pytest.mark.parametrize(
    ("path", "value"),
    [
        ("fare", 3),
        ("fare", 20240229.000001),
        ("Ada.Angry", 0.1),
        ("fog", True),
        ("aboard", ["Björn", "Ada"]),
        ("vow", Deed(None, "greet", ["Björn"], negated=True)),
        ("vow", None),
    ],
)
def test_a_value_goes_in_and_comes_out(story, path, value):
    story.set(path, value)
    assert story.get(path) == value


def test_a_plan_is_noticed_and_vetoed(story):
    story.set_control("Ada", "auto")
    bells = story.subscribe(tag="loud", stage="Jetty", phase="pending")
    story.give_plan(Deed("Björn", "ring"))
    assert next_of(story, Notice) == Notice("pending", Deed("Björn", "ring"), "Jetty", 0, None, [bells])
    story.veto("Hush.", blocker="Cato")
    assert next_of(story, Notice).phase == "cancelled"
    assert next_of(story, Passage).subject == "Cato"
    assert [story.unsubscribe(bells), story.unsubscribe(bells)] == [True, False]


@pytest.mark.parametrize("double", [Story.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_goes_its_own_way_within_its_budget(story, double):
    next_of(story, Menu)
    story.choose(0)
    other = double(story)
    assert [story.back(), story.back(), other.back()] == [True, False, True]
    other.set_control("Ada", "engine")
    next_of(other, Paused, events=2)
    assert other.page_count == story.page_count + 2


def test_worlds_and_records_pickle(story):
    menu = next_of(story, Menu)
    world, *records = pickle.loads(pickle.dumps([FERRY, menu, story.view()]))
    assert records == [menu, story.view()]
    assert next_of(Story(world, seed=1), Menu) == menu


def test_a_runaway_raises(story):
    story.set_control("Ada", "engine")
    story.give_plan(Deed("Björn", "count_the_waves"))
    with pytest.raises(dramaturg.RunawayError):
        story.advance()


def test_a_save_reports_what_a_later_edition_lacks(story):
    story.set("fare", 9)
    loaded = Story.load(dramaturg.load(WORLDS / "ferry-later.drama"), story.save())
    assert any("fare" in loss for loss in loaded.losses)


def test_every_record_is_exported_and_keeps_its_positions():
    records = {name for name, it in vars(dramaturg.records).items() if dataclasses.is_dataclass(it)}
    assert "Passage" in records
    assert records <= set(dramaturg.__all__)
    assert Passage.__match_args__[:7] == ("text", "viewer", "stage", "subject", "expression", "page", "minute")


def test_the_language_changes_in_mid_story(story):
    next_of(story, Menu)
    with pytest.raises(dramaturg.InvalidError, match=", ".join(FERRY.languages)):
        story.set_language("ja")
    story.set_language("fr-CA")
    story = pickle.loads(pickle.dumps(story))
    assert (story.language.tag, story.language.title, story.name("Cato")) == ("fr", "Le dernier bac", "Caton")
    assert story.storybook()[0].spans[1] == dramaturg.Span(text="Toujours", speaker="Cato", emphasis="italic")


def test_another_protagonist_is_picked(story):
    story.set_protagonist(FERRY.protagonists[1])
    assert next_of(story, Passage, steps=100_000).viewer == "Cato"
    assert (story.protagonist, story.view().you.id, FERRY.clock(5)) == ("Cato", "Cato", "18:05")
