"""The Python player of ../../tests/test_agreement.py, which says what it prints."""

import math
import sys
from pathlib import Path

from dramaturg import Deed, Ending, Menu, Notice, Passage, Paused, Story, World


def shown(field):
    match field:
        case None:
            return "|-"
        case bool():
            return shown(int(field))
        case float():
            return shown(math.floor(field * 10000 + 0.5))
        case list():
            return "".join(map(shown, field))
        case Deed():
            return shown([field.subject, field.verb, field.negated, field.words])
    return f"|{field}"


def line(name, *fields):
    sys.stdout.buffer.write(f"\n{name}{shown(list(fields))}".encode())


def passage(it):
    line("passage", it.viewer, it.page, it.minute, it.stage, it.subject, it.expression, it.text)


def cards(name, all_of_them):
    for card in filter(None, all_of_them):
        line(name, card.id, card.name, card.about, card.picture, card.here, card.mood, card.carried_by, card.yours)
        for it in card.impressions:
            line("impression", it.name, it.words, it.value, it.confidence)
        for it in card.feelings:
            line("feeling", it.name, it.words, it.value, it.confidence)


def play(story, menus):
    while True:
        match it := story.advance(through=120):
            case Passage():
                passage(it)
            case Notice():
                line("notice", it.phase, it.stage, it.minute, it.page, it.deed, it.subscriptions)
                if it.phase == "pending" and story.minute % 7 == 3:
                    story.veto("Not now ✋")
            case Menu() if menus == 0:
                return False
            case Menu():
                menus -= 1
                line("menu", it.actor, it.kind, it.prompt, it.sentence, it.can_go_back)
                for entry in it.entries:
                    line("entry", entry.label, entry.about, entry.sentence, entry.completes, entry.verb, entry.word)
                if it.kind == "text":
                    story.answer("Zoë 🎭")
                else:
                    story.choose((story.minute + story.page_count) % len(it.entries))
            case Ending():
                line("ending", it.reason, it.minute)
                return True
            case Paused():
                return True


def review(story, world):
    names = [world.protagonist, world.actors, world.props, world.stages]
    line("world", world.title, world.id, world.about, world.picture, names)
    line("seed", story.seed)
    view = story.view()
    line("view", view.minute)
    cards("you", [view.you])
    cards("stage", [view.stage])
    cards("person", view.people)
    cards("place", view.places)
    cards("thing", view.things)
    for it in view.exits:
        line("exit", it.direction, it.to)
    for it in view.rumours:
        line("rumour", it.text, it.source, it.minute, it.belief)
    for it in view.promises:
        line("promise", it.text, it.yours, it.deadline)
    for it in story.storybook():
        passage(it)
    for it in map(story.page, range(story.page_count)):
        line("page", it.page, it.minute, it.subject, it.verb, it.words, it.stage, it.cause, it.witnesses, it.text)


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
