"""The panel where actions are prepared, previewed, rolled and logged."""
