"""From a file's bytes to text, for every kind of file."""

import json

from rules._core.errors import Invalid
from rules._core.text import _


def decode(data: bytes) -> str:
    """Unicode where the bytes are valid as such, or else Windows-1252."""
    from charset_normalizer import from_bytes  # here, so that its failure to load can be reported

    # Left to weigh a whole text, the library reads a short French table as Chinese: it gets one letter.
    among = [json.detect_encoding(data).removesuffix("-sig"), "cp1252"]
    found = from_bytes(data, 1, 1, threshold=99, cp_isolation=among, preemptive_behaviour=False).best()
    # « Ã© » is an é in UTF-8: the file is part one and part the other, and a save would garble it for good.
    if found is None or (found.encoding == "cp1252" and "Ã©" in str(found)):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise Invalid(_("line {line}: the text's encoding is mixed or unknown; save it as UTF-8", line=line))
    return str(found).lstrip("\ufeff")
