"""The main window, and all that joins the sheets and the board to files."""
