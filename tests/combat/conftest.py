from nights_dawn_support import play, stage  # noqa: F401
