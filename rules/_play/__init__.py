"""Plays every action, for the window and the command line alike, and keeps a record of each."""
