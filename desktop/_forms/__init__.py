"""Fillable PDFs: adding the fields, reading them back, and merging what a friend typed. It needs no Qt."""
