"""The page of `improve` and `tune`."""

from collections.abc import Iterator

from shipctl.output import search_report
from shipctl.output.pages.reports import report_page
from shipctl.search.results import SearchResult


def search_page(result: SearchResult, secrets: bool) -> Iterator[str]:
    return report_page("search", result=result, secrets=secrets, search_report=search_report)
