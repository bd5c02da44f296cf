"""Where the bundled fonts, icons, translations and examples are."""

from pathlib import Path

import resources

RESOURCES = Path(resources.__file__).parent
