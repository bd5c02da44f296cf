"""Files on disk, without Qt: the window and the command line save by the same path."""
