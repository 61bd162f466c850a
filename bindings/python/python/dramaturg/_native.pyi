from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, final

from .records import (
    Control,
    Declarations,
    Deed,
    Journey,
    Narration,
    Offer,
    Page,
    Passage,
    Phase,
    Pronouns,
    Step,
    Travel,
    Value,
    View,
)

__all__ = ["Language", "Report", "Story", "World", "__version__", "load", "rehearse"]
__version__: str

def load(world: str | PathLike[str]) -> World:
    """Load a `.drama` file, a folder of them, a Storytron `.stw` file, a compiled world, or a bundled world.

    If it has errors, the `UnreadableError` lists them all.
    """

def rehearse(
    world: World,
    runs: int = 1000,
    *,
    seed: int = 1,
    jobs: int = 0,
    player: Literal["auto", "random"] = "auto",
    minutes: int = ...,
) -> Report:
    """Play the stories with seeds from `seed` up, without the GIL, and report on them.

    It uses `jobs` threads, or one for each core. A story is stopped after `minutes`, a week's by default.
    """

@final
class Report:
    """What a rehearsal found. `str` gives it as `dramaturg rehearse` prints it, and it pickles."""

    @staticmethod
    def from_json(json: str) -> Report:
        """Read what `to_json` or `dramaturg rehearse --format json` wrote."""

    def to_json(self) -> str: ...
    def to_dict(self) -> dict[str, Any]:
        """Return the whole report, with the keys of its JSON."""

    def merge(self, other: Report) -> Report:
        """Return the report on both sets of seeds. They must not overlap, and all else must be the same."""

    @property
    def runs(self) -> int: ...
    @property
    def events(self) -> int: ...
    @property
    def seconds(self) -> float: ...
    @property
    def endings(self) -> dict[str, int]: ...

@final
class World:
    """A storyworld, ready for play. It never changes, threads can share it, and it pickles."""

    @staticmethod
    def from_bytes(data: bytes | bytearray, name: str = "WORLD") -> World:
        """Read a world that `dramaturg build` or `to_bytes` compiled. A report's commands call it `name`."""

    def to_bytes(self) -> bytes: ...
    @property
    def title(self) -> str: ...
    @property
    def id(self) -> str:
        """What saves know the world by."""

    @property
    def about(self) -> str: ...
    @property
    def picture(self) -> str | None:
        """The cover's path from the world's folder."""

    @property
    def protagonist(self) -> str: ...
    @property
    def actors(self) -> list[str]: ...
    @property
    def props(self) -> list[str]: ...
    @property
    def stages(self) -> list[str]: ...
    @property
    def languages(self) -> list[str]:
        """The tags of the languages that it can be read in. The one that it is written in comes first."""

    @property
    def protagonists(self) -> list[str]:
        """Those whom a player may pick from, the usual one first."""

    def clock(self, minute: int) -> str | None:
        """Return the time of day in a minute of the story, such as "18:05", if the world has a clock."""

    def declarations(self) -> Declarations:
        """Return its verbs, tags, traits, variables and kinds, with their types."""

@final
class Language:
    """The language that a story is read in, with the world's title and description in it."""

    @property
    def tag(self) -> str: ...
    @property
    def name(self) -> str:
        """What it calls itself, such as "Deutsch"."""

    @property
    def right_to_left(self) -> bool: ...
    @property
    def title(self) -> str: ...
    @property
    def about(self) -> str: ...

@final
class Story:
    """One telling of a world, with a human as its protagonist, for one thread at a time.

    The same world, seed and choices always give the same story. It pickles as its world and its save.
    """

    def __new__(cls, world: World, seed: int) -> Story: ...
    @staticmethod
    def load(world: World, save: bytes | bytearray) -> Story:
        """Go on from a save, without its subscriptions."""

    def save(self) -> bytes:
        """Save the story at any point, in the middle of a decision too."""

    def copy(self) -> Story:
        """Make a story that goes its own way from here, with the same subscriptions."""

    @property
    def world(self) -> World: ...
    @property
    def losses(self) -> list[str]:
        """For a loaded story, a line for each thing in the save that the world no longer has."""

    @property
    def seed(self) -> int: ...
    @property
    def minute(self) -> int: ...
    @property
    def page_count(self) -> int: ...
    @property
    def protagonist(self) -> str: ...
    def set_protagonist(self, actor: str) -> None:
        """Pick one of the world's `protagonists`, before the story starts."""

    @property
    def language(self) -> Language: ...
    def set_language(self, tag: str) -> None:
        """Go on in the nearest of the world's `languages`. The storybook and a pending menu are worded anew."""

    def name(self, actor: str) -> str:
        """Return what an actor is called in that language, as for a span's speaker."""

    def __setstate__(self, language: str, /) -> None: ...
    def advance(
        self,
        minutes: int | None = None,
        *,
        through: int | None = None,
        events: int | None = None,
        steps: int | None = None,
    ) -> Step:
        """Play on, without the GIL, until there is something for you or the budget is spent.

        It pauses after so many `minutes` (60 by default) or once the minute `through` is over, and also
        after so many `events`, or so many script `steps`. A story that exceeds a limit raises
        `RunawayError` from then on.
        """

    def choose(self, index: int) -> None:
        """Pick an entry of the last menu, counting from 0."""

    def answer(self, words: str) -> None:
        """Answer a "text" menu in the player's own words."""

    def back(self) -> bool:
        """Take back the last pick of an unfinished decision, and say whether there was one."""

    def subscribe(
        self, *, verb: str | None = None, tag: str | None = None, stage: str | None = None, phase: Phase | None = None
    ) -> int:
        """Ask for a `Notice` of each action that matches, and return the subscription's number."""

    def unsubscribe(self, subscription: int) -> bool:
        """End a subscription, and say whether there was one."""

    def veto(self, reason: str, *, blocker: str | None = None) -> None:
        """Prevent the action whose "pending" notice has just come, as an actor or else as Fate."""

    def get(self, path: str) -> Value:
        """Read story state by a path such as `score` or `Tom.Fondness(Mara)`."""

    def set(self, path: str, value: Value) -> None:
        """Write story state. Writing an actor's `location` moves him."""

    def give_plan(self, deed: Deed) -> None:
        """Hand the deed's subject a plan, due at once and ahead of his others."""

    def set_control(self, actor: str, control: Control) -> None:
        """Say who decides for an actor from now on, a pending decision included."""

    def set_narration(self, narration: Narration) -> None:
        """Say for whom text is rendered from now on."""

    def view(self, actor: str | None = None) -> View:
        """Return what an actor knows now. By default, the protagonist."""

    def glance(self, actor: str | None = None) -> View:
        """Return a view of only the people and things in sight, at a cost that does not grow with the story."""

    def storybook(self, actor: str | None = None) -> list[Passage]:
        """Return all that a player's actor has been shown, oldest first. By default, the protagonist."""

    def page(self, number: int) -> Page:
        """Return a page of the history book. The first is 0. One that has been forgotten raises `IndexError`."""

    @property
    def is_minute_over(self) -> bool:
        """Whether all of the present minute has been played. `steps` or `events` can pause before that."""

    def record(self, deed: Deed, *, stage: str | None = None, witnesses: Sequence[str] | None = None) -> int:
        """Enter a deed that has been done in the game, and return its page. Nobody can prevent it.

        By default it happens where its subject is, before the audience that its verb has.
        """

    def offers(self, actor: str, toward: str | None = None) -> list[Offer]:
        """Return what an actor under "host" control could do now: replies, newest first, and then initiatives.

        With `toward`, they are only those that are done to that actor, prop or stage, or that answer him.
        """

    def act(self, offer: Offer) -> None:
        """Have its subject do what was offered, when the story next advances, or raise `OfferWithdrawnError`."""

    def set_travel(self, travel: Travel) -> None:
        """Say who takes actors from stage to stage from now on. A save keeps it."""

    def journeys(self) -> list[Journey]:
        """Return everyone who is waiting to set out or is on the road, as a game needs after a load."""

    def depart(self, actor: str, to: str) -> int:
        """Record that an actor has left his stage for another, and return the page."""

    def arrive(self, actor: str, at: str) -> int:
        """Record that an actor who was on the road has come to a stage, and return the page."""

    def spawn(
        self,
        kind: str,
        *,
        name: str | None = None,
        pronouns: Pronouns | None = None,
        stage: str | None = None,
        carrier: str | None = None,
    ) -> str:
        """Make an actor of a kind, or an actor or a prop like one that the world declares. Return its identifier."""

    @property
    def actors(self) -> list[str]:
        """Every actor but Fate: the world's, and then those that were spawned."""

    @property
    def props(self) -> list[str]:
        """Every prop: the world's, and then those that were spawned."""

    def veto_silently(self) -> None:
        """Like `veto`, with no event: nobody reads of it or reacts to it."""

    def forget_before(self, minute: int) -> int:
        """Drop the pages and passages from before a minute that nothing refers to, and return how many pages went."""

    def start_recording(self) -> None:
        """Keep a save, and from now on every call that can change what happens."""

    def recording(self) -> bytes | None:
        """Return all that has been recorded so far, if anything is being recorded."""

    def stop_recording(self) -> bytes | None:
        """End the recording, and return it."""

    @staticmethod
    def replay(world: World, recording: bytes | bytearray) -> Story:
        """Return the story at the start of a recording.

        As it advances it makes the recorded calls by itself, and pauses once where they end. Any call of yours that
        changes it ends the replay.
        """

    @property
    def replays_until(self) -> int | None:
        """The minute in which the recording ends, if it is being replayed and has not ended."""

    @property
    def replay_faults(self) -> list[str]:
        """Why recorded calls have failed in this replay, as they can in an edited world."""

    def __copy__(self) -> Story: ...
    def __deepcopy__(self, memo: object, /) -> Story: ...
