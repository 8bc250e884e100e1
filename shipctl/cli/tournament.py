"""`shipctl tournament`"""

from shipctl.cli.options import Paths
from shipctl.findings import Refusal


def tournament(paths: Paths) -> None:
    """Play every ship against every other."""
    raise Refusal("`tournament` is not built yet")
