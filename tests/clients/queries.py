"""Analysis queries to put to both engines. Each is a change to `USUAL`, or a whole line."""

USUAL = {"moves": [["B", "C3"], ["W", "G6"]], "rules": "chinese", "komi": 7.5, "boardXSize": 9, "boardYSize": 9}
ABSENT = ...


def played(text):
    """Moves such as "BC3 WG6"."""
    return [[word[0], word[1:]] for word in text.split()]


def each(field, *values, **others):
    return [{field: value, **others} for value in values]


def restriction(**changes):
    entry = {"player": "B", "moves": ["E5", "F4"], "untilDepth": 1} | changes
    return {key: value for key, value in entry.items() if value is not ABSENT}


KO = "BA1 WA2 BB2 WE5 BC1 WB1"
SUICIDE = "BA1 WA2 BE5 WB2 BE6 WC1 BB1"
NAMES = "tromp-taylor chinese chinese-ogs chinese-kgs japanese korean stone-scoring aga bga aga-button"
SPELLINGS = (
    "Japanese,CHINESE, aga ,stone_scoring,ancient-area,ancient_territory,tromp_taylor,"
    "tromp taylor,tromptaylor,chinese_ogs,french,goe,ing,koSIMPLEscoreAREAtaxNONEsui0,"
    "koPOSITIONALscoreTERRITORYtaxALLsui1komi5.5,koSITUATIONALscoreAREAtaxSEKIsui1button1whbN-1fpok1"
)
INCLUDES = "Policy Ownership OwnershipStdev MovesOwnership MovesOwnershipStdev PVVisits"

POSITIONS = [
    {},
    *each("boardXSize", 7, 13, 19, 1, 0, -9, 29, 9.0, 9.5, "9", None, True, ABSENT),
    *each("boardYSize", 6, 5, 20, [9], ABSENT),
    {"boardXSize": 2, "boardYSize": 2, "moves": []},
    {"boardXSize": 19, "boardYSize": 19, "moves": played("BT19 WJ10")},
    *each("moves", [], [["b", "c3"], ["white", "PASS"]], [["Black", " C3 "]], [["B", "(2,3)"]], [["B", "(2, 3)"]]),
    *each("moves", [["B", "C03"]]),
    *each("moves", [["B", "null"]], [["B", "resign"]], [["B", "tt"]]),
    *each("moves", played("BI5"), played("BK5"), played("BA10"), played("BA0"), played("XC3"), [["B", ""]]),
    *each("moves", [["B"]], [["B", "C3", "x"]], ["B", "C3"], [["B", 3]], [[1, "C3"]], [None], "C3", {}, None, ABSENT),
    *each("moves", played("BC3 WC3"), played("Bc3 WD4 bc3"), played("BA2 BB1 WA1")),
    *each("moves", played("BC3 BG7 BC7"), played("WC3 WG7"), played("BC3 WD4 WE5 BF6"), played("WC3 BD4")),
    *each("rules", "chinese", "japanese", "tromp-taylor", moves=played(KO)),
    *each("rules", "chinese", "aga", moves=played(f"{KO} BA1")),
    *each("rules", "chinese", "new-zealand", moves=played(SUICIDE), analyzeTurns=[6, 7]),
    *each(
        "rules",
        *("chinese", "japanese", "tromp-taylor", "aga-button"),
        moves=played("BC3 WG6 Bpass Wpass Bpass Wpass BE5"),
        analyzeTurns=list(range(8)),
    ),
    *each("initialStones", [], played("BG3"), played("BG3 BC7"), played("BG3 WC7"), played("BG3 WG3"), moves=[]),
    *each("initialStones", played("BC3"), played("Bpass"), played("BZ1"), [["B"]], "C3", None),
    *each("initialStones", played("BA1 WA2 WB1"), played("WA2 WB1 BA1"), played("BA2 BB1 WA1 WA3 WB2 WC1"), moves=[]),
    *each("initialPlayer", "W", "b", "white", "X", "", 1, None, moves=[]),
    {"initialPlayer": "W", "analyzeTurns": [0, 1, 2]},
    *each("analyzeTurns", [0], [2, 0, 1], [1, 1], [], [3], [-1], [1.0], ["1"], [None], 1, None),
]

RULES = [
    *each("rules", *NAMES.split(), *SPELLINGS.split(","), komi=ABSENT),
    *each("rules", "new-zealand", "new zealand", "new_zealand", "nz"),  # their usual komi has changed since 1.16.4
    *each("rules", "martian", "", "{", "{}", '{"ko":"SIMPLE"}', "koSIMPLE", "koWRONG", 5, [], None, ABSENT),
    *each(
        "rules",
        {},
        {"ko": "SITUATIONAL", "scoring": "TERRITORY", "tax": "ALL", "suicide": True, "friendlyPassOk": False},
        {"scoring": "TERRITORY"},
        {"score": "TERRITORY"},
        {"hasButton": True},
        {"komi": 0.5},
        {"komi": 3.75},
        {"ko": "KIND"},
        {"colour": "red"},
        {"suicide": 3},
        {"tax": None},
        komi=ABSENT,
    ),
    *each("komi", 0, 7, -7.5, 150, -150, 1e1, 401, "7.5", None, True, [7.5]),
    *each("whiteHandicapBonus", "0", "N", "N-1", "N+1", 0, None, initialStones=played("BG3 BC7 BG7"), moves=[]),
]

OPTIONS = [
    *(query for name in INCLUDES.split() for query in each(f"include{name}", True, False, 1, "true", None)),
    {f"include{name}": True for name in INCLUDES.split()},
    *each("maxVisits", 1, 2, 0, -1, 2**50 + 1, 2**70, 3.0, "3", True, None),
    *each("analysisPVLen", 1, 1000, 0, 1001, 1.5),
    *each("rootPolicyTemperature", 0.01, 2, 0, 101, "1"),
    *each("rootFpuReductionMax", 0, 2, -0.1, 2.1, None),
    *each("priority", 5, -(2**61), 2**62, 0.5, "1"),
    *each("priorities", [1, 2], [1], [1, "2"], [1, 2**62], [1.0, 2.0], 3, analyzeTurns=[0, 2]),
    {"priorities": [1]},
    {"priorities": [1], "analyzeTurns": [2], "priority": 1},
    *each("reportDuringSearchEvery", 100, 0, -1, 1e7, "1"),
    *each("firstReportDuringSearchAfter", 100, 0, None),
    *each("avoidMoves", [], [restriction()], [restriction(), restriction(player="w", moves=["pass"], untilDepth=9)]),
    *each("avoidMoves", [restriction(moves=[])], [restriction(extra=1)], restriction(), [3], [[]], None),
    *each("avoidMoves", *([restriction(**{key: ABSENT})] for key in ("player", "moves", "untilDepth"))),
    *each("avoidMoves", [restriction(player="X")], [restriction(moves=["Z1"])], [restriction(moves="E5")]),
    *each("avoidMoves", [restriction(untilDepth=0)], [restriction(untilDepth=1.5)], [restriction(moves=[3])]),
    *each("allowMoves", [restriction()], [restriction(moves=["pass"])], [restriction(moves=[])], [], "E5"),
    *each("allowMoves", [restriction(moves=["C3"])], [restriction(), restriction()]),
    {"allowMoves": [restriction()], "avoidMoves": []},
    *each(
        "overrideSettings",
        {},
        *each("reportAnalysisWinratesAs", "BLACK", "WHITE", "SIDETOMOVE", "black", "w", "SELF", "nobody", 1),
        *each("playoutDoublingAdvantage", 1.5, "-1", 4, "much"),
        *each("playoutDoublingAdvantagePla", "WHITE", "b", "nobody", playoutDoublingAdvantage=2),
        *each("ignorePreRootHistory", False, "false", "False", 0, "no"),
        *each("maxVisits", 2, "2", 0, None, [2]),
        *each("maxPlayouts", 2),
        *each("maxTime", 100, 0, -1),
        *each("wideRootNoise", 0, 0.5, 6, "", True),
        *each("antiMirror", True),
        *each("rootNumSymmetriesToSample", 9),
        *each("nnPolicyTemperature", 1.5),
        *each("conservativePass", False),
        *each("rootSymmetryPruning", False),
        *each("numSearchThreads", 2),
        *each("humanSLProfile", "rank_5k", "rank_99k"),
        *each("noSuchSetting", 1, [1], {"a": 1}),
        [],
        "maxVisits=2",
        None,
    ),
    # With a komi of its own, as KataGo leaves one of the eight evaluations in its cache.
    {"overrideSettings": {"rootNumSymmetriesToSample": 8}, "komi": 6},
    {"komy": 6.5},
    {"komy": 6.5, "maxvisits": 1},
    {"komy": 6.5, "moves": played("BC3 WC3")},
    {"overrideSettings": {"noSuchSetting": 1}, "maxVisits": 0},
    {"action": 5},
    {"terminateId": "x", "turnNumbers": [1]},
    # With two faults, the same one is blamed.
    {"rules": "martian", "analyzeTurns": [9]},
    {"rules": "martian", "maxVisits": 0},
    {"boardXSize": 1, "overrideSettings": 1},
    {"moves": played("BC3 WC3"), "includePolicy": 1},
]

# The action clear_cache is missing because it crashes KataGo 1.16.4.
LINES = [
    "",
    " \t\r",
    "hello",
    "# a comment",
    "{",
    "[]",
    "5",
    '"id"',
    "null",
    "{}",
    '{"id":5}',
    '{"id":null,"action":"query_version"}',
    '{"id":"ID"}',
    '{"id":"ID","action":"query_version"} trailing',
    '{"id":"ID","action":"query_version",}',
    '{"id":"ID","action":"query_version","n":NaN}',
    '{"id":"ID","action":"query_version","n":1e999}',
    '  {"id":"ID" , "action":"query_version"}\r',
    '\ufeff{"id":"ID","action":"query_version"}',
    '{"id":"ID","action":"query_version","mine":[1,2.5,{"碁":null}],"version":0}',
    '{"id":"ID","action":"dance","action":"query_version"}',
    '{"id":"ID","action":"query_models"}',
    '{"id":"ID","action":"dance"}',
    '{"id":"ID","action":"terminate"}',
    '{"id":"ID","action":"terminate","terminateId":5}',
    '{"id":"ID","action":"terminate","terminateId":"unknown"}',
    '{"id":"ID","action":"terminate","terminateId":"unknown","turnNumbers":[1,-1]}',
    '{"id":"ID","action":"terminate","terminateId":"unknown","turnNumbers":[1.0]}',
    '{"id":"ID","action":"terminate","terminateId":"unknown","turnNumbers":1}',
    '{"id":"ID","action":"terminate_all","turnNumbers":[99]}',
    '{"id":"ID","action":"terminate_all","turnNumbers":["1"]}',
]
