"""The Python player of ../../tests/test_agreement.py, which says what it prints."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from dramaturg import Ending, Menu, Notice, Passage, Paused, Story, World


def show(name, value):
    print(json.dumps([name, value], default=asdict))


def play(story, menus):
    while True:
        match it := story.advance(through=120):
            case Passage():
                show("witnessed", it)
            case Notice():
                show("notice", it)
                if it.phase == "pending" and story.minute % 7 == 3:
                    story.veto("Not now ✋")
            case Menu() if menus == 0:
                return False
            case Menu():
                menus -= 1
                show("decision", it)
                if it.kind == "text":
                    story.answer("Zoë 🎭")
                else:
                    story.choose((story.minute + story.page_count) % len(it.entries))
            case Ending():
                show("ended", it)
                return True
            case Paused():
                return True


def review(story, world):
    names = [world.actors, world.props, world.stages]
    show("world", [world.title, world.id, world.about, world.picture, world.protagonist, names])
    show("seed", str(story.seed))
    show("view", story.view())
    show("glance", story.glance())
    for it in story.storybook():
        show("witnessed", it)
    for number in range(story.page_count):
        show("page", story.page(number))


def main(compiled, start, menus, save):
    world = World.from_bytes(Path(compiled).read_bytes())
    if start.isdigit():
        story = Story(world, int(start))
        story.set_narration("everything")
    else:
        story = Story.load(world, Path(start).read_bytes())
    story.subscribe()
    if play(story, int(menus)):
        review(story, world)
    Path(save).write_bytes(story.save())


main(*sys.argv[1:])
