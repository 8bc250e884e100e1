"""Changed designs, and what compares them: edits, grids of variants and tournaments."""
