"""The bounds on what a file may hold. docs/dev/files.md and docs/fr/fichiers.md list them."""

FILE_BYTES = 32_000_000
NESTING = 32
ROWS = 2_000
COMPANIONS = 30
LORE = 5_000  # entries of a notebook
CLOCK_SEGMENTS = 24
ROWS_IN_ALL = 1_000_000
LOG_ENTRIES = 50_000  # records that the log lists
RECORDS = 20_000  # older ones keep only their text
TABLE_ROWS = 5_000  # of a workbook's sheet, with its titles and empty rows
TABLE_COLUMNS = 60
LINE_CHARACTERS = 1_000
PROSE_CHARACTERS = 500_000
NUMBER = 1_000_000
PICTURE_CHARACTERS = 400_000  # 300 KB, in base64
PICTURE_PIXELS = 120_000_000
DICE = 200
FACES = 1_000
EXPLOSIONS = 9  # extra rolls of one exploding die
ODDS_STEPS = 400_000
ODDS_TOTALS = 20_000
# Game files
GAME_CHARACTERS = 200_000
GAME_TEXT = 2_000  # a text, or a line of the file
GAME_ENTRIES = 300  # under one heading
GAME_VALUES = 30  # an action's own
GAME_FAULTS = 50  # told at once
CATALOGUE_ENTRIES = 5_000
CATALOGUE_CHARACTERS = 5_000_000  # in all the files that a game includes
CATALOGUE_FILES = 20
GAME_STEPS = 100_000  # to work out a roll's odds
GAME_RESULTS = 10_000  # the different readings of one roll
FORMULA_CHARACTERS = 600
FORMULA_DEPTH = 12
