# Generated from the Rust types by `cargo xtask types`. Do not edit.
"""The plain data that a story hands out. Later releases may add fields, steps and kinds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Card:
    """An actor, a prop or a stage."""

    id: str
    """Its identifier."""
    name: str
    """Its display name."""
    about: str
    """Its background."""
    picture: str | None
    """A path from the world's folder. For an actor in sight, it is the portrait for his mood."""
    here: bool
    """Whether she can see it now."""
    mood: str | None
    """For an actor in sight, his strongest mood if it shows, such as "angry"."""
    carried_by: str | None
    """For a prop in sight, the display name of whoever carries it."""
    yours: bool
    """Whether it is a prop that she carries."""
    impressions: list[Impression]
    """Its traits as she perceives them, without those on which she has no view."""
    feelings: list[Impression]
    """Her own relations toward it, without those that are at 0."""
    mood_id: str | None
    """That mood's pole as the source spells it, such as `Angry`, whatever the language."""
    carrier_id: str | None
    """The identifier of the actor whom `carried_by` names."""


@dataclass(frozen=True, slots=True)
class Declarations:
    """What a world and its libraries declare, by identifier and in order."""

    verbs: list[VerbInfo]
    """The verbs that can be in a deed or a subscription."""
    tags: list[str]
    """The tags of verbs."""
    traits: list[TraitInfo]
    """Traits, moods and relations."""
    variables: list[Field]
    """The variables."""
    kinds: list[str]
    """The kinds of actor."""


@dataclass(frozen=True, slots=True)
class Deed:
    """Who does what: a sentence."""

    subject: str | None
    """The actor, unless it is left open."""
    verb: str
    """The verb."""
    words: Sequence[Value] = field(default_factory=list)
    """One for each of the verb's sockets, in order."""
    negated: bool = False
    """Whether it says that the deed is not done."""


@dataclass(frozen=True, slots=True)
class Ending:
    """How a story ended."""

    reason: str
    """The name given to `end`, else `the end`, `time limit` or `stalled`. The classic rules also
    end by `inactivity` and at their `event limit`.
    """
    minute: int
    """The last minute."""
    caption: str | None
    """The name given to `end` in the reader's language, unless the reason is one of the engine's own."""


@dataclass(frozen=True, slots=True)
class Entry:
    """One thing that can be picked."""

    label: str
    """What the menu shows."""
    about: str
    """The author's help for the verb. It may be empty."""
    sentence: str
    """Her sentence as it will be with this entry."""
    completes: bool
    """Whether picking it makes the decision, so that this is the time to confirm."""
    verb: str | None
    """The identifier of the sentence's verb, if it has one."""
    word: str | None
    """The identifier of the word, if it is an actor, a prop or another declared thing."""
    label_pieces: list[str]
    """The text of `label` between the words still to come."""
    sentence_pieces: list[str]
    """The text of `sentence` between the words still to come."""
    waits: bool
    """Whether it is the "Wait" that ends a turn's menu."""


@dataclass(frozen=True, slots=True)
class Exit:
    """A way out of a stage."""

    direction: str
    """Such as "north"."""
    to: str | None
    """The display name of the stage that it leads to, if she knows that stage."""
    to_id: str | None
    """The identifier of that stage."""


@dataclass(frozen=True, slots=True)
class Field:
    """A variable or a socket."""

    id: str
    """Its identifier."""
    value_type: str
    """Its type, as the language spells it."""


@dataclass(frozen=True, slots=True)
class Impression:
    """One trait or relation, as an actor has it in mind."""

    name: str
    """The display name of the trait or relation."""
    words: str
    """In words: "very honest", "strong affection", "aura red: 3"."""
    value: float
    """From −1 to 1, or a plain number for a hidden count."""
    confidence: float
    """How sure she is, from −1 to 1."""
    id: str
    """The identifier of the trait or relation."""
    is_count: bool
    """Whether `value` is a plain number."""


@dataclass(frozen=True, slots=True)
class Journey:
    """One leg of an actor's travel."""

    actor: str
    """The traveller."""
    from_: str
    """The stage that he leaves."""
    to: str
    """The next stage on his way."""
    goal: str
    """Where he is bound for. It is `to`, unless exits lead him through other stages."""
    is_under_way: bool
    """Whether he has departed, and has yet to arrive."""


@dataclass(frozen=True, slots=True)
class Menu:
    """One question for a human. Whatever she picks can be completed."""

    actor: str
    """The actor who is asked."""
    kind: MenuKind
    """What is asked for."""
    prompt: str
    """The question in words."""
    sentence: str
    """Her sentence so far, with "…" for each word still to come. Empty on the first menu."""
    entries: list[Entry]
    """Never empty, and no two have the same label."""
    can_go_back: bool
    """Whether `Story.back` would undo a pick."""
    sentence_pieces: list[str]
    """The text of `sentence` between the words still to come, so one piece more than there are of those."""


@dataclass(frozen=True, slots=True)
class Notice:
    """An action that has reached a phase."""

    phase: Phase
    """The phase."""
    deed: Deed
    """Who does what."""
    stage: str
    """The stage that it takes place on."""
    minute: int
    """The present minute."""
    page: int | None
    """Its page, once it is done."""
    subscriptions: list[int]
    """The subscriptions that it matches. It comes once, however many they are."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A whole sentence that an actor under `Control.Host` could do now."""

    label: str
    """What her menu shows."""
    about: str
    """The author's help for the verb. It may be empty."""
    deed: Deed
    """What she would do."""
    is_reply: bool
    """Whether it answers something that has just happened, and so will lapse."""
    cause: int | None
    """The page that it follows from, if any."""
    minute: int
    """The minute in which it was offered."""


@dataclass(frozen=True, slots=True)
class Page:
    """One event, by display names as the source has them. Only its text is translated. It may hold what no player knows."""

    page: int
    """Its number. The first is 0."""
    minute: int
    """When it happened."""
    subject: str
    """Who did it."""
    verb: str
    """What was done. For a scene's reply, its label."""
    words: list[str]
    """The sockets in order. An event or sentence is its subject, verb and words."""
    stage: str
    """Where it happened."""
    cause: int | None
    """The page that prompted it."""
    witnesses: list[str]
    """Who saw it, in order, without Fate."""
    text: str | None
    """As the protagonist would read it, if it has text and was played under
    `Narration.Everything`.
    """
    line: str | None
    """The id of the line that was picked, unless it is a default text."""
    tags: list[str]
    """What the author has tagged that line with, for the host."""
    spans: list[Span]
    """The text again, with its speakers and its emphasis."""
    ids: PageIds
    """The same event by identifiers, which tell namesakes apart."""


@dataclass(frozen=True, slots=True)
class PageIds:
    """An event by identifiers."""

    deed: Deed
    """Who did what."""
    stage: str
    """Where it happened."""
    witnesses: list[str]
    """Who saw it."""


@dataclass(frozen=True, slots=True)
class Passage:
    """An event as one player reads it."""

    text: str
    """The author's text, without markup. It is the host's job to escape it for a page or a terminal."""
    viewer: str
    """The player's actor."""
    stage: str | None
    """The display name of the stage that she was on, unless she was on the road."""
    subject: str | None
    """The actor who did it, if she could see him."""
    expression: str | None
    """The face that he made, if the verb names one."""
    page: int
    """The newest page of the history book when she was shown it."""
    minute: int
    """The minute in which she was shown it."""
    line: str | None
    """The id of the line that was picked, unless it is a default text."""
    tags: list[str]
    """What the author has tagged that line with, for the host."""
    spans: list[Span]
    """The text again, with its speakers and its emphasis."""


@dataclass(frozen=True, slots=True)
class Pledge:
    """A promise."""

    text: str
    """In words: "Tom has promised you to pay Mara."
    """
    yours: bool
    """Whether she is the one bound."""
    deadline: int | None
    """The minute by which it is to be kept."""


@dataclass(frozen=True, slots=True)
class Rumour:
    """Something that an actor was told."""

    text: str
    """What is said to have happened."""
    source: str
    """The display name of the teller."""
    minute: int
    """The minute in which she heard it."""
    belief: float
    """How far she believes it, from −1 to 1."""
    source_id: str
    """The identifier of the teller."""


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of text that has one speaker and one emphasis throughout."""

    text: str
    """Plain text."""
    speaker: str | None
    """The actor who says it, unless it is narration. Quotation marks are narration."""
    emphasis: Emphasis | None
    """How it is stressed, if it is."""


@dataclass(frozen=True, slots=True)
class Paused:
    """The budget is spent."""


@dataclass(frozen=True, slots=True)
class TraitInfo:
    """A trait, a mood or a relation."""

    id: str
    """Its identifier."""
    sort: str
    """`trait`, `prop_trait`, `stage_trait`, `mood` or `relation`."""
    value_type: str
    """Its type, as the language spells it."""
    key_type: str | None
    """The type of what its path takes in parentheses, if anything."""
    hidden: bool
    """Whether actors can be wrong about it."""


@dataclass(frozen=True, slots=True)
class VerbInfo:
    """A verb."""

    id: str
    """Its identifier."""
    about: str
    """The author's help. It may be empty."""
    sockets: list[Field]
    """One for each word of its deeds."""
    tags: list[str]
    """Its tags."""
    is_ordinary: bool
    """Whether it can be recorded. Travel, scenes, threads and Fate's own verbs cannot."""


@dataclass(frozen=True, slots=True)
class View:
    """The world as one actor knows it. It holds nothing that she could not know."""

    minute: int
    """The present minute."""
    you: Card
    """Herself."""
    stage: Card | None
    """Where she is, unless she is on the road."""
    exits: list[Exit]
    """The ways out of there."""
    people: list[Card]
    """The other active actors whom she knows."""
    places: list[Card]
    """The stages that she knows."""
    things: list[Card]
    """The props in play that she knows."""
    rumours: list[Rumour]
    """What she has been told, oldest first. Truth and lies look alike."""
    promises: list[Pledge]
    """The promises that she has made or been made, and still takes to be open."""
    broken_promises: list[Pledge]
    """Those that she knows to have been broken, oldest first."""
    clock: str | None
    """The time of day, such as "18:05", if the world has a clock."""
    wants: list[str]
    """What she wants, in words: "be rid of the letter"."""


Control: TypeAlias = Literal["engine", "human", "auto", "random", "host"]
"""Who decides for an actor. All but `Engine` make the actor a player's: never
bored, and with a storybook.
"""

Emphasis: TypeAlias = Literal["italic", "bold", "bold_italic"]
"""How a span is stressed."""

MenuKind: TypeAlias = Literal["reply", "turn", "word", "text", "prevent"]
"""What a menu asks for."""

Narration: TypeAlias = Literal["off", "players", "everything", "speech"]
"""For whom text is rendered. It makes no difference to what happens."""

Phase: TypeAlias = Literal["pending", "committed", "done", "cancelled"]
"""How far an action has come."""

Pronouns: TypeAlias = Literal["he", "she", "they", "it"]
"""How text refers to an actor."""

Step: TypeAlias = Passage | Menu | Notice | Journey | Paused | Ending
"""Why `Story.advance` has returned."""

Travel: TypeAlias = Literal["story", "host"]
"""Who takes actors from stage to stage."""

Value: TypeAlias = bool | float | str | Sequence["Value"] | Deed | None
"""A value in a story. As JSON it is `null`, a boolean, a number, a string, an array or an object."""
