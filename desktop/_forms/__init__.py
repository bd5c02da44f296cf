"""Fillable PDFs: adding the fields, and reading back what a friend typed. It needs no Qt."""
