"""The plain data that a story hands out. Later releases may add fields, steps and kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

Control: TypeAlias = Literal["engine", "human", "auto", "random"]
Narration: TypeAlias = Literal["off", "players", "everything"]
MenuKind: TypeAlias = Literal["reply", "turn", "word", "text", "prevent"]
Phase: TypeAlias = Literal["pending", "committed", "done", "cancelled"]


@dataclass(frozen=True, slots=True)
class Deed:
    """Who does what, with a word for each of the verb's sockets. `None` leaves a place open."""

    subject: str | None
    verb: str
    words: Sequence[Value] = field(default_factory=list)
    negated: bool = False


Value: TypeAlias = bool | float | str | Sequence["Value"] | Deed | None
"""A string is a text or an identifier, and an event is its page."""


@dataclass(frozen=True, slots=True)
class Passage:
    """An event as one player reads it. `subject` is `None` if she could not see who did it."""

    text: str
    viewer: str
    stage: str | None
    subject: str | None
    expression: str | None
    page: int
    minute: int


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that can be picked. `sentence` is hers with it, and `completes` says that it makes the decision."""

    label: str
    about: str
    sentence: str
    completes: bool
    verb: str | None
    word: str | None


@dataclass(frozen=True, slots=True)
class Menu:
    """One question for a human. The story gives it again until she has answered."""

    actor: str
    kind: MenuKind
    prompt: str
    sentence: str
    entries: list[Entry]
    can_go_back: bool


@dataclass(frozen=True, slots=True)
class Notice:
    """An action that has reached a phase, with the subscriptions that it matches. Once done, it has a page."""

    phase: Phase
    deed: Deed
    stage: str
    minute: int
    page: int | None
    subscriptions: list[int]


@dataclass(frozen=True, slots=True)
class Paused:
    """The budget is spent."""


@dataclass(frozen=True, slots=True)
class Ending:
    """The story is over. It gives this from now on."""

    reason: str
    minute: int


Step: TypeAlias = Passage | Menu | Notice | Paused | Ending


@dataclass(frozen=True, slots=True)
class Page:
    """One event of the history book, by display names. It has text only under the narration "everything"."""

    page: int
    minute: int
    subject: str
    verb: str
    words: list[str]
    stage: str
    cause: int | None
    witnesses: list[str]
    text: str | None


@dataclass(frozen=True, slots=True)
class Impression:
    """One trait or relation as an actor has it in mind, in words and from -1 to 1."""

    name: str
    words: str
    value: float
    confidence: float


@dataclass(frozen=True, slots=True)
class Card:
    """An actor, a prop or a stage. `here` says that it is in sight, and `yours` that she carries it."""

    id: str
    name: str
    about: str
    picture: str | None
    here: bool
    mood: str | None
    carried_by: str | None
    yours: bool
    impressions: list[Impression]
    feelings: list[Impression]


@dataclass(frozen=True, slots=True)
class Exit:
    """A way out of a stage. `to` is `None` if she does not know where it leads."""

    direction: str
    to: str | None


@dataclass(frozen=True, slots=True)
class Rumour:
    """Something that an actor was told, and how far she believes it, from -1 to 1."""

    text: str
    source: str
    minute: int
    belief: float


@dataclass(frozen=True, slots=True)
class Pledge:
    """A promise. `yours` says that she is the one bound."""

    text: str
    yours: bool
    deadline: int | None


@dataclass(frozen=True, slots=True)
class View:
    """The world as one actor knows it. It holds nothing that she could not know. On the road she has no stage."""

    minute: int
    you: Card
    stage: Card | None
    exits: list[Exit]
    people: list[Card]
    places: list[Card]
    things: list[Card]
    rumours: list[Rumour]
    promises: list[Pledge]
