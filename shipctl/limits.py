"""The sizes past which shipctl refuses a job. Below them, work grows no faster than the job."""

FILE_BYTES = 4 * 1024 * 1024
DEPTH = 64  # of nesting, `use` and `from`
RATING = 1_000_000
PRICE = 10**12  # in points, which a game with no prices of its own may use for money
SHIPS = 200  # in one engagement
CREW = 64
WEAPONS = 64
ORDER_LINES = 256  # for one ship, with a line for each weapon
STATE_LINES = 256
DICE = 1_000  # in one roll
TURNS = 10_000
TRIALS = 10**12
SEED = 2**63 - 1
JOBS = 1_024
VARIANTS = 1_000  # in one grid
DUELS = 20_000  # in one tournament, which is enough for 200 ships
PAGE_LOG_BYTES = 20 * 1024 * 1024  # of one fight's events as JSON, on a page
CARDS = 10_000  # in one job, counting copies
