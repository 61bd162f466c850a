"""Every binding tells the same story, and opens every other's saves.

Each has a player, which takes `WORLD SEED_OR_SAVE MENUS NEW_SAVE`. It plays through minute 120 with
a subscription to everything, vetoes what is pending in every seventh minute, and prints each step
as a line of JSON, `[NAME, VALUE]`. All but C find the fields by reflection, so a field that a binding
lacks is a difference. It saves and leaves in the middle of a decision once it has answered MENUS menus.
If the story is through first, it also prints the world, the views, the storybook and the history book.
"""

import importlib.metadata
import json
import sys

import pytest
from transcripts import BINDINGS, BUILT, WORLDS, named, run, transcript_of

GATE = BINDINGS.parent / "crates/dramaturg/examples/gate.drama"

PLAYERS = {
    "rust": [BUILT / "transcript"],
    "c": [BUILT / "transcript-c"],
    "csharp": ["dotnet", BUILT / "csharp/Tests.dll", "transcript"],
    "javascript": ["node", BUILT / "node/tests/transcript.js"],
    "python": [sys.executable, BINDINGS / "python/tests/transcript.py"],
}
EXAMPLES = {
    "rust": [BUILT / "gate", WORLDS / "gate.world"],
    "c": [BUILT / "gate-c", GATE],
    "csharp": ["dotnet", BUILT / "csharp/Examples.dll", GATE],
    "javascript": ["node", BUILT / "node/examples/gate.js", WORLDS / "gate.world"],
    "python": [sys.executable, BINDINGS / "python/examples/gate.py", GATE],
}

# Too large for a double, or for a signed integer.
SEED = 2**64 - 3
STORIES = ["ferry", "inquest", "north-gate", "dream-duel"]


def play(language, world, start, save, menus=1_000_000):
    return transcript_of(*PLAYERS[language], WORLDS / f"{world}.world", start, menus, save)


@pytest.mark.parametrize("world", STORIES)
def test_transcripts_and_saves_are_the_same(world, tmp_path):
    expected = play("rust", world, SEED, tmp_path / "rust")
    for language in list(PLAYERS)[1:]:
        assert play(language, world, SEED, tmp_path / language) == expected, language
        assert (tmp_path / language).read_bytes() == (tmp_path / "rust").read_bytes(), language


@pytest.mark.parametrize("world", STORIES[:2])
def test_a_save_passes_from_each_to_the_next(world, tmp_path):
    expected = play("rust", world, SEED, tmp_path / "whole")
    relay, start = [], SEED
    for language in PLAYERS:
        leg = play(language, world, start, tmp_path / language, menus=3)
        assert len(named(leg, "decision")) == 3, language
        relay, start = relay + leg, tmp_path / language
    relay += play("rust", world, start, tmp_path / "last")
    assert relay == expected


def test_the_ferry_leaves_nothing_untried(tmp_path):
    transcript = play("rust", "ferry", SEED, tmp_path / "save")
    menus, [view] = named(transcript, "decision"), named(transcript, "view")
    entries = [entry for menu in menus for entry in menu["entries"]]
    assert {menu["kind"] for menu in menus} == {"reply", "turn", "word", "text", "prevent"}
    assert {it["phase"] for it in named(transcript, "notice")} == {"pending", "committed", "done", "cancelled"}
    assert [key for key, value in view.items() if not value] == []
    assert all(any(card[key] for card in view["people"]) for key in ["impressions", "feelings"])
    assert {entry["waits"] for entry in entries} == {True, False}
    assert all(any(len(it["sentencepieces"]) > 1 for it in each) for each in [menus, entries])
    assert all(words in str(transcript) for words in ["Not now ✋", "Zoë 🎭", str(SEED), "ended"])


@pytest.mark.parametrize("language", EXAMPLES)
def test_the_example_pays_its_way_through_the_gate(language):
    assert run(*EXAMPLES[language]).decode() == (BINDINGS / "tests/gate.txt").read_text()


def test_the_packages_have_one_version():
    version = importlib.metadata.version("dramaturg")
    assert json.loads((BINDINGS / "npm/package.json").read_text())["version"] == version
    assert f"<Version>{version}</Version>" in (BINDINGS / "csharp/Dramaturg/Dramaturg.csproj").read_text()
