"""Sheets on paper: blocks that measure and paginate, and one painter for preview, printer and PDF."""
