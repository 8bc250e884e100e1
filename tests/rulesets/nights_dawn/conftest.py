from dawn import play, stage  # noqa: F401
