"""A game's calls, where a transcript cannot show them: wrong types, nothing to give, and offers that are kept."""

import os
import pickle
from pathlib import Path

import dramaturg
import pytest
from dramaturg import Deed, Paused, Story, World

HAMLET = World.from_bytes(Path(os.environ["WORLDS"], "game.world").read_bytes())
GREETING = Deed("Hans", "greet", ["Pia"])


@pytest.fixture
def story():
    story = Story(HAMLET, seed=1)
    story.set_control("Pia", "host")
    while not isinstance(story.advance(through=0), Paused):
        pass
    return story


def test_an_offer_outlives_a_pickle(story):
    offer = pickle.loads(pickle.dumps(story.offers("Pia", "Hans")[0]))
    first = story.page_count
    story.act(offer)
    while not isinstance(story.advance(through=0), Paused):
        pass
    assert story.page(first).ids.deed == offer.deed


def test_no_witnesses_differ_from_the_usual_ones(story):
    assert story.page(story.record(GREETING, witnesses=())).ids.witnesses == ["Hans"]
    assert "Pia" in story.page(story.record(GREETING)).ids.witnesses


def test_wrong_arguments_change_nothing(story):
    save = story.save()
    with pytest.raises(TypeError):
        story.act(GREETING)
    with pytest.raises(TypeError):
        story.record(GREETING, witnesses="Pia")
    with pytest.raises(ValueError, match="they"):
        story.spawn("Villager", pronouns="them")
    with pytest.raises(dramaturg.UnreadableError):
        Story.replay(HAMLET, save)
    assert (story.save(), story.recording(), story.stop_recording(), story.replays_until) == (save, None, None, None)
