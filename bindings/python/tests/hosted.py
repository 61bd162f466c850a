"""The Python host of ../../tests/test_hosted.py, which says what it prints."""

import json
import sys
from dataclasses import asdict
from pathlib import Path

import dramaturg
from dramaturg import Deed, Journey, Notice, Passage, Paused, Story, World


def show(name, value):
    print(json.dumps([name, value], default=asdict))


def refused(kind, call, *arguments):
    try:
        call(*arguments)
    except kind as error:
        show("refused", str(error))


def play(story, minute):
    while True:
        match it := story.advance(through=minute, steps=300):
            case Passage():
                show("witnessed", it)
            case Journey(actor=actor, to=to):
                show("journey", it)
                show("departed", story.depart(actor, to))
            case Notice(phase="pending"):
                show("vetoed", it)
                story.veto_silently()
            case Notice():
                pass
            case Paused() if story.minute == minute and story.is_minute_over:
                return
            case Paused():
                show("paused", story.page_count)
            case _:
                raise AssertionError(it)


def host(story):
    zoe = story.spawn("Villager", name="Zoë 🎭", pronouns="they", stage="Mill")
    show("spawned", story.spawn("coin", carrier="Pia"))
    story.subscribe(verb="strike", phase="pending")
    play(story, 0)
    show("page", story.page(story.record(Deed("Hans", "strike", [zoe]), stage="Inn", witnesses=[zoe, "Greta"])))
    story.record(Deed("Hans", "greet", ["Pia"]))
    story.give_plan(Deed("Other_Hans", "strike", ["Hans"]))
    play(story, 1)
    offers = story.offers("Pia", toward="Hans")
    show("offers", offers)
    story.act(offers[0])
    refused(dramaturg.OfferWithdrawnError, story.act, offers[0])
    refused(dramaturg.InvalidError, story.arrive, "Pia", "Inn")
    refused(dramaturg.UnknownNameError, story.spawn, "Dragon")
    refused(dramaturg.NothingToVetoError, story.veto_silently)
    for minute in range(3, 49, 3):
        play(story, minute)
        for it in story.journeys():
            if it.is_under_way:
                show("journey", it)
                show("arrived", story.arrive(it.actor, it.to))
    show("offers", story.offers("Pia"))
    show("view", story.view("Pia"))
    show("forgot", story.forget_before(30))
    show("actors", story.actors)
    show("props", story.props)


def main(compiled):
    world = World.from_bytes(Path(compiled).read_bytes())
    show("declarations", world.declarations())
    story = Story(world, 5)
    story.set_control("Pia", "host")
    story.set_travel("host")
    story.set_narration("speech")
    story.start_recording()
    host(story)
    show("last", story.page(story.page_count - 1))
    recording = story.stop_recording()
    show("recording", recording.decode())

    replay = Story.replay(world, recording)
    show("until", replay.replays_until)
    while replay.replays_until is not None:
        replay.advance()
    show("faults", replay.replay_faults)
    show("last", replay.page(replay.page_count - 1))

    loaded = Story.load(world, story.save())
    play(loaded, 55)
    show("save", loaded.save().decode())


main(*sys.argv[1:])
