"""Boards drawn as text, SVG and PDF."""
