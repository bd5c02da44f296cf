"""The screen and the page of a game file, drawn from its arrangement."""
