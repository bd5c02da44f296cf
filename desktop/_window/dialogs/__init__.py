"""The dialogs and second windows. Each loads when it is first wanted."""
