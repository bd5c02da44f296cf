"""Where the bundled fonts, icons, translations, examples and manual are."""

from pathlib import Path

import resources

RESOURCES = Path(resources.__file__).parent
# A wheel or a bundle has the manual among its resources; a clone, beside them.
DOCS = RESOURCES / "manual" if (RESOURCES / "manual").is_dir() else RESOURCES.parent / "docs"
MANUAL = DOCS / "fr"
