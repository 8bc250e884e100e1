"""Turning the rules into machine code, and a fight into the memory that it runs on."""
