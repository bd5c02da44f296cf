"""Widgets, sheets and paper. Internal: nothing here is a public interface."""
