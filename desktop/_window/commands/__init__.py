"""What the menus and the welcome page do, by subject. Dialogs load when they are first wanted."""
