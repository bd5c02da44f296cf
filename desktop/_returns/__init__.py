"""The one way back: a second file, a PDF and a filled form are read, compared and merged alike."""
