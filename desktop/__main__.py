"""What the menu entry and the self-contained application run."""

import sys

from desktop import main

sys.exit(main())
