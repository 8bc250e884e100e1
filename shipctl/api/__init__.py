"""What the commands do, for use from Python. docs/python.md is its manual.

Each function imports what it needs when it is called, so that `validate` never pays for `batch`.
"""
