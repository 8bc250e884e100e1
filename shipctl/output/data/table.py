"""`play`: the document of `fight`, with the odds that were asked for."""

from collections.abc import Sequence

from shipctl.combat.record import FightResult
from shipctl.output.data.documents import json_text, plain
from shipctl.output.data.fight import JsonLog
from shipctl.output.fight_report import whole_log
from shipctl.table.chances import Odds


def game_document(result: FightResult, odds: Sequence[Odds]) -> str:
    fight = "".join(whole_log(result, JsonLog())).removesuffix("\n}\n")
    return f"{fight},{json_text({'odds': plain(list(odds))}, indent=2).removeprefix('{')}\n"
