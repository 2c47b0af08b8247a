"""The game of Go under KataGo's rules."""

from pyengine.go.board import Board
from pyengine.go.game import Game, IllegalMove
from pyengine.go.handicap import fixed_handicap
from pyengine.go.points import BLACK, MAX_SIZE, MIN_SIZE, PASS, WHITE, Color, Grid, Point, Points, grid_of
from pyengine.go.position import Position, Status
from pyengine.go.rules import NAMED_RULES, HandicapBonus, Ko, Rules, RulesError, Scoring, Tax, rules_name

__all__ = [
    "BLACK",
    "MAX_SIZE",
    "MIN_SIZE",
    "NAMED_RULES",
    "PASS",
    "WHITE",
    "Board",
    "Color",
    "Game",
    "Grid",
    "HandicapBonus",
    "IllegalMove",
    "Ko",
    "Point",
    "Points",
    "Position",
    "Rules",
    "RulesError",
    "Scoring",
    "Status",
    "Tax",
    "fixed_handicap",
    "grid_of",
    "rules_name",
]
