"""A game's loop around a story: it shows events, answers menus, hears notices and vetoes an action.

Give it the path of gate.drama, or of what `dramaturg build` makes of that.
"""

import sys

import dramaturg
from dramaturg import Ending, Menu, Notice, Passage, Story

TOLL = 2

story = Story(dramaturg.load(sys.argv[1] if len(sys.argv) > 1 else "gate.drama"), seed=7)
story.subscribe(verb="pass_the_gate")

while True:
    match story.advance(minutes=60):
        case Passage(text=text):
            print(text)
        case Menu(entries=entries):
            print(f"  > {entries[0].label}")
            story.choose(0)
        case Notice(phase="pending") if story.get("coins") != TOLL:
            story.veto("The toll is two coins.", blocker="Keeper")
        case Notice(phase="cancelled"):
            print("  (the game rattles the bar)")
        case Notice(phase="committed"):
            print("  (the game raises the bar)")
        case Ending(reason=reason):
            print(f"The end: {reason}.")
            break
