"""From a file's bytes to text, for every kind of file."""

from rules._model.errors import Invalid
from rules._model.text import _


def decode(data: bytes) -> str:
    """Read Unicode or Windows-1252. No library tells Mac Roman or MS-DOS from the latter reliably."""
    from charset_normalizer import from_bytes  # here, so that its failure to load can be reported

    # Left to sample the text and to choose among all encodings, it reads a short French table as Chinese.
    among = ["utf_8", "utf_16", "utf_32", "cp1252"]
    found = from_bytes(data, 1, 1, threshold=99, cp_isolation=among, preemptive_behaviour=False).best()
    if found is None:
        raise Invalid(_("the text's encoding is unknown; save it as UTF-8"))
    return str(found)
