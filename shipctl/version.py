"""The release, in a module of its own so that packaging reads it without importing the rest."""

VERSION = "0.2.0"
