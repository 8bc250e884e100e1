"""Findings, stat blocks, logs and results as text, JSON and pages. Nothing here prints."""
