"""Every binding tells the same story when a game is in charge.

Each has a host, which takes the engine's compiled hamlet. It spawns, records deeds, acts on an offer, vetoes every
blow silently, walks the travellers, makes four mistakes and forgets, in budgets of 300 steps. Then it replays its
recording, and goes on from a save. It prints each result as a line of JSON, `[NAME, VALUE]`.
"""

import sys

import pytest
from transcripts import BINDINGS, BUILT, WORLDS, named, transcript_of

HOSTS = {
    "c": [BUILT / "hosted-c"],
    "csharp": ["dotnet", BUILT / "csharp/Tests.dll", "hosted"],
    "javascript": ["node", BUILT / "node/tests/hosted.js"],
    "python": [sys.executable, BINDINGS / "python/tests/hosted.py"],
}


@pytest.fixture(scope="module")
def expected():
    return transcript_of(BUILT / "hosted", WORLDS / "game.world")


@pytest.mark.parametrize("language", HOSTS)
def test_the_transcript_is_that_of_rust(language, expected):
    assert transcript_of(*HOSTS[language], WORLDS / "game.world") == expected


def test_the_replay_ends_as_the_story_did(expected):
    played, replayed = named(expected, "last")
    assert (replayed, named(expected, "until"), named(expected, "faults")) == (played, [48], [[]])


def test_the_hamlet_leaves_nothing_untried(expected):
    [page], [view], [forgot] = (named(expected, name) for name in ["page", "view", "forgot"])
    assert (page["words"], page["ids"]["stage"]) == (["Zoë 🎭"], "Inn")
    assert page["ids"]["witnesses"] == ["Hans", "Greta", "Villager@1"]
    assert all(named(expected, name) for name in ["paused", "vetoed", "departed", "arrived", "witnessed"])
    assert all(span["speaker"] for it in named(expected, "witnessed") for span in it["spans"])
    assert {offer["isreply"] for offers in named(expected, "offers") for offer in offers} == {True, False}
    assert {it["isunderway"] for it in named(expected, "journey")} == {True, False}
    assert "Pia" in [card["carrierid"] for card in view["things"]]
    assert len(named(expected, "refused")) == 4
    assert forgot > 0
