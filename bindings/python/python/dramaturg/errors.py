"""What a world or a story can refuse. After any but a runaway, the story is as it was."""


class DramaturgError(Exception):
    """The base of them all."""


class UnknownNameError(DramaturgError, LookupError):
    """The world has no actor, verb or other thing of that name."""


class InvalidError(DramaturgError, ValueError):
    """A value, path or plan does not fit where it was given."""


class NoDecisionError(DramaturgError):
    """There is no menu to answer."""


class NoSuchEntryError(DramaturgError, IndexError):
    """The menu has no entry at that position."""


class MenuChangedError(DramaturgError):
    """The story has changed since the menu was given. Advance for the present one."""


class NothingToVetoError(DramaturgError):
    """The last step was not a pending notice."""


class OfferWithdrawnError(DramaturgError):
    """The offer can no longer be acted on."""


class UnreadableError(DramaturgError):
    """A world or a save is missing, faulty, too new, or of another world."""


class RunawayError(DramaturgError):
    """The story exceeded a limit and cannot go on."""
