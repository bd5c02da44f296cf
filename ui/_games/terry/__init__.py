"""Le QG de Terry on screen and on paper."""
