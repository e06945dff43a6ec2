"""The dicts that a game takes and gives, for type checkers. docs/playing.md explains their members."""

from __future__ import annotations

from typing import Any, Literal, TypedDict, Union

Language = Literal["de", "en", "fr", "es"]


class Profile(TypedDict):
    id: str
    displayName: str
    family: str


class Cell(TypedDict):
    row: int
    column: int


class Write(Cell):
    value: int | str | None


class Take(TypedDict):
    tiles: list[int]


class Shuffle(TypedDict):
    shuffle: list[int]


Move = Union[Write, Take, Shuffle]


class _Role(TypedDict):
    role: Literal["move", "reason", "eliminated", "mistake"]


class Target(TypedDict, total=False):
    """It has `row` and `column`, or `tile`."""

    row: int
    column: int
    tile: int


class Mark(_Role, Target):
    """A target, and why it is highlighted."""


class _Reason(TypedDict):
    step: str
    reason: str
    terms: dict[str, Any]
    marks: list[Mark]


class Step(_Reason, total=False):
    """A move or a mistake comes in three grades: `nudge`, `method`, and last `reason`, which gives the answer."""

    nudge: str
    method: str
    focus: list[Target]
    move: Move


class _Advice(Step):
    kind: Literal["move", "mistake", "lost", "unknown", "won"]
    steps: list[Step]


class Hint(_Advice, total=False):
    undo: int


class _Square(TypedDict):
    kind: Literal["block", "given", "number", "sign"]
    value: int | str | None
    text: str


class Square(_Square, total=False):
    area: int
    shaded: bool


class Cage(TypedDict):
    cells: list[int]
    sum: int


class Constraint(TypedDict):
    kind: Literal["white_dot", "black_dot", "thermo", "arrow", "whisper", "renban", "anti_knight"]
    cells: list[int]


class Choice(TypedDict):
    value: int | str
    text: str
    left: int | None


class GridView(TypedDict):
    kind: Literal["grid"]
    rows: int
    columns: int
    cells: list[Square]
    cages: list[Cage]
    constraints: list[Constraint]
    choices: list[Choice]
    rules: list[str]


class Tile(TypedDict):
    tile: int
    x: int
    y: int
    z: int
    type: str
    value: int
    free: bool


class TilesView(TypedDict):
    kind: Literal["tiles"]
    tiles: list[Tile]
    pairs: list[list[int]]


View = Union[GridView, TilesView]
