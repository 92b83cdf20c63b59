"""The exceptions that the atlas raises. Each message is one line that names the cause."""


class AtlasError(Exception):
    """Base of every error that a user can act on."""


class InputError(AtlasError, ValueError):
    """An argument or a file is wrong or ambiguous."""


class LimitError(InputError):
    """A request goes past one of the stated limits."""


class TooFewTrialsError(InputError):
    """A subject has too few trials for an analysis. The commands pass over it in a cohort."""


class NotFoundError(AtlasError, LookupError):
    """The atlas holds nothing of that name."""


class ConflictError(AtlasError):
    """Going on would overwrite or lose something that a user stored."""


class QueryError(AtlasError):
    """Neo4j refused or gave up on a query."""


class ServerError(AtlasError):
    """Neo4j could not be fetched, started or reached."""
