"""GTP scripts to put to both engines, with a semicolon or a new line between commands.

Each starts on an empty 9x9 board. A move that an engine chooses is undone before anything depends on it.
"""

KO = "play b a1; play w a2; play b b2; play w e5; play b c1; play w b1"
WALLS = "; ".join(f"play b d{row}; play w f{row}; play b e{row}; play w g{row}" for row in range(1, 10))
OPENING = "play b c3; play w g6; play b g3"

RECORDS = {
    "game.sgf": "(;GM[1]FF[4]SZ[9]KM[5.5]RU[Japanese];B[cc];W[gg];B[cg];W[];B[gc])",
    "handicap.sgf": "(;GM[1]FF[4]SZ[13]KM[0.5]HA[2]RU[Chinese]AB[dj][jd];W[dd];B[jj])",
    "bare.sgf": "(;SZ[7:5]KM[0];B[aa];W[bb])",
    "position.sgf": "(;SZ[9]KM[7]RU[AGA]AB[cc][dd]AW[gg]PL[W])",
}

SCRIPTS = {
    "administration": """
        protocol_version; name; version; list_commands; protocol_version extra; cputime; gomill-cpu_time
        known_command play; known_command kata-analyze; known_command analyze; known_command dance; known_command
        known_command play undo; dance; PLAY b c3; stop; stop now; clear_cache; kata-get-models
    """,
    "framing": """
        1 name; 0 name; 2   protocol_version; 3\tname; 4 dance; 6name; name # why; 8 play\tb\tc3 #; 9 play b c3
        na\x01me; name\r; -1 name; 1.5 name; 1000000 name; showboard
    """,
    "board sizes": """
        boardsize 19; showboard; boardsize 2; showboard; boardsize 7 5; showboard; boardsize 5:7; showboard
        rectangular_boardsize 3 11; showboard; rectangular_boardsize 6; showboard; boardsize 1; boardsize 0
        boardsize 20; boardsize -9; boardsize 9 20; boardsize; boardsize nine; boardsize 9.0; boardsize 9 9 9
        boardsize 9:; showboard; play b a1; boardsize 6; showboard; boardsize +9; showboard; clear_board x
    """,
    "komi": """
        komi 6.5; get_komi; komi 0; get_komi; komi -7; get_komi; komi 7.50; get_komi; komi +1e1; get_komi; komi .5
        get_komi; komi 150; komi 401; komi 3.75; komi nan; komi inf; komi; komi x; komi 1 2; get_komi
        clear_board; get_komi; boardsize 13; get_komi; kata-set-rules japanese; get_komi; play b c3; komi 2; showboard
    """,
    "moves": """
        play B C3; play white d4; play BLACK PASS; play W pass; showboard; play b c3; play b i5; play b k1; play b a0
        play b a10; play x c4; play b; play; play b c4 c5; play b resign; play b (0,0); play w E05; showboard
        play w f5; play w f6; showboard; undo; undo; showboard; undo; undo; undo; undo; undo; undo; undo; showboard
    """,
    "ko and suicide": f"""
        {KO}; showboard; play b a1; showboard; undo; showboard; clear_board; play b a2; play b b1; play w a1
        clear_board; play b a1; play w a2; play b e5; play w b2; play b e6; play w c1; play b b1; showboard
        undo; kata-set-rules chinese; play b b1; showboard
    """,
    "positions": """
        set_position b c3 w d4 B e5; showboard; undo; play w c4; showboard; set_position; showboard
        set_position b c3 b g7; showboard; set_position b c3 w c3; set_position b c3 b c3; set_position b
        set_position b a1 w a2 w b1; set_position b pass; set_position x c3; set_position b z9; showboard
    """,
    "fixed handicaps": "; ".join(
        f"boardsize {size}; clear_board; fixed_handicap {stones}; showboard"
        for size in ("6", "7", "8", "9", "12", "13", "19", "9 13", "10 19")
        for stones in (2, 3, 4, 5, 6, 7, 8, 9, 10)
    ),
    "handicaps": """
        fixed_handicap 1; fixed_handicap 0; fixed_handicap; fixed_handicap x; place_free_handicap 1
        place_free_handicap; set_free_handicap c3 c3; clear_board; set_free_handicap z1; clear_board
        set_free_handicap c3 pass; clear_board; set_free_handicap c3; showboard; clear_board; set_free_handicap
        showboard; clear_board; kata-set-rules chinese; set_free_handicap c3 g7 c7; showboard; undo; fixed_handicap 2
        place_free_handicap 2; set_free_handicap e5 e6; play w e5; undo; showboard; kata-set-rules aga; showboard
        clear_board; place_free_handicap 3; clear_board; play b c3; play b g7; play w e5; showboard
    """,
    "rules": "; ".join(
        f"{command}; kata-get-rules"
        for command in (
            *(f"kata-set-rules {name}" for name in ("chinese", "chinese-ogs", "Japanese", "stone_scoring", "bga")),
            *(f"kata-set-rules {name}" for name in ("new zealand", "aga-button", "martian", "", "{", "{}", "[]")),
            'kata-set-rules {"ko": "SIMPLE", "scoring": "TERRITORY", "friendlyPassOk": true}',
            'kata-set-rules {"ko":"KIND"}',
            'kata-set-rules {"komi":5}',
            "kata-set-rules koSITUATIONALscoreAREAtaxSEKIsui0whbN",
            *(f"kata-set-rule {rule}" for rule in ("ko SIMPLE", "ko positional", "tax ALL", "suicide true")),
            *(f"kata-set-rule {rule}" for rule in ("hasButton true", "hasButton false", "scoring TERRITORY")),
            *(f"kata-set-rule {rule}" for rule in ("whiteHandicapBonus N-1", "friendlyPassOk true", "score AREA")),
            *(f"kata-set-rule {rule}" for rule in ("ko", "", "colour red", "tax SOME", "suicide 2", "komi 5")),
            *(f"kgs-rules {name}" for name in ("chinese", "aga", "JAPANESE", "new_zealand", "korean", "")),
        )
    ),
    "clocks": """
        time_settings 600 30 5; time_left b 100 0; time_left w 20 3; time_left b 1.5 0; time_left b -1 0; time_left b
        time_left x 1 0; time_left b x 0; time_left b 1 -1; time_left b 1 0.5; time_settings 0 1 0; time_settings 0 0 0
        time_settings 600 0 0; time_left b 5 2; time_settings 1.5 2.5 1; time_settings -1 0 0; time_settings 1 1 -1
        time_settings 1 1; time_settings; time_settings a b c; time_settings nan 0 0; kgs-time_settings none
        time_left b 10 0; kgs-time_settings absolute 60; kgs-time_settings byoyomi 60 10 3; time_left w 10 2
        kgs-time_settings canadian 60 10 3; kgs-time_settings fischer 60 1; kgs-time_settings
        kgs-time_settings absolute; kgs-time_settings ABSOLUTE 60; kgs-time_settings absolute 60 0 0
        kata-time_settings fischer 60 2.5; kata-time_settings fischer-capped 60 2 120 -1; kata-time_settings fischer 60
        kata-time_settings fischer-capped 60 2 30 -1; kata-time_settings byoyomi 0 5 0; kata-time_settings hourglass 1
        kata-time_settings byo-yomi 1 1 1; kata-time_settings fischer -1 1; kata-list_time_settings
    """,
    "parameters": "; ".join(
        f"kata-get-param {name}; kata-set-param {name} {value}; kata-get-param {name}; kata-set-param {name} {usual}"
        for name, value, usual in (
            ("playoutDoublingAdvantage", "1.5", "0"),
            ("playoutDoublingAdvantage", "9", "0"),
            ("analysisWideRootNoise", "0.1", "0.04"),
            ("analysisIgnorePreRootHistory", "false", "true"),
            ("rootPolicyTemperature", "2", "1"),
            ("maxVisits", "3", "8"),
            ("maxVisits", "many", "8"),
            ("maxTime", "5", "1e20"),
            ("maxPlayouts", "50", "1125899906842624"),
            ("numSearchThreads", "2", "1"),
            ("antiMirror", "true", "false"),
            ("allowResignation", "true", "false"),
            ("ponderingEnabled", "false", "false"),
            ("chosenMoveTemperature", "0.3", "0.1"),
            ("noSuchParameter", "1", "1"),
        )
    ),
    "many parameters": """
        kata-get-param; kata-get-param maxVisits maxTime; kata-set-param; kata-set-param maxVisits 1 2
        kata-set-params {"maxVisits": 5, "cpuctExploration": "1.5"}; kata-get-param maxVisits
        kata-get-param cpuctExploration; kata-set-params {"maxVisits": 6, "noSuchParameter": 1}
        kata-get-param maxVisits; kata-set-params [1]; kata-set-params {}
        kata-set-params {"maxVisits": 8, "cpuctExploration": 1}; kata-set-param humanSLProfile rank_99k
        kata-set-param nnCacheSizePowerOfTwo 10
    """,
    "the network": f"""
        kata-raw-nn 0; {OPENING}; kata-raw-nn 5; kata-raw-nn 3; kata-raw-nn 8; kata-raw-nn -1; kata-raw-nn
        kata-raw-nn x; kata-set-rules japanese; komi 0.5; kata-raw-nn 0; boardsize 7 5
        kata-raw-nn 6; boardsize 9; {KO}; kata-raw-nn 0; play b pass; play w pass; kata-raw-nn 0
        clear_board; kata-set-rules chinese; fixed_handicap 3; kata-raw-nn 0
    """,
    "scoring": f"""
        {WALLS}; play b pass; play w pass; final_score; final_status_list dead; final_status_list alive
        final_status_list seki; final_status_list; final_status_list white; final_status_list dead alive
        komi 9; final_score; komi 20; final_score; showboard; undo; undo; play b j5; play w pass; play b pass
        final_score; kata-set-rules chinese; final_status_list dead; kata-set-rules japanese; final_status_list dead
    """,
    "records": f"""
        printsgf; {OPENING}; printsgf; printsgf -; printsgf out.sgf; clear_board; loadsgf out.sgf
        showboard; loadsgf game.sgf; showboard; get_komi; undo; showboard; loadsgf game.sgf 3; showboard
        loadsgf game.sgf 1; showboard; loadsgf game.sgf 99; showboard; loadsgf game.sgf 0; loadsgf game.sgf -1
        loadsgf game.sgf x; loadsgf; loadsgf missing.sgf; loadsgf handicap.sgf; showboard; printsgf
        loadsgf bare.sgf; showboard; printsgf; loadsgf position.sgf; showboard; printsgf
    """,
    "choosing moves": f"""
        {OPENING}; genmove w; undo; genmove WHITE; undo; genmove; genmove x; genmove b w; kata-search w; kata-search
        kata-search_cancellable w; showboard; lz-genmove_analyze w 1000; undo; kata-genmove_analyze 1000; undo
        kata-genmove_analyze w; undo; kata-search_analyze w 1000 rootInfo true ownership true pvVisits true
        kata-search_analyze_cancellable w interval 1000 maxmoves 1; kata-genmove_analyze w nonsense; showboard
        kata-genmove_analyze w 1000 allow w a1 1; showboard; genmove w
    """,
    "analysis": f"""
        {OPENING}; lz-analyze 5; lz-analyze w 5; lz-analyze interval 5 minmoves 30 maxmoves 40; kata-analyze 5
        kata-analyze W interval 5 rootInfo true ownership true ownershipStdev true; kata-analyze 5 ownership false
        kata-analyze 5 movesOwnership true movesOwnershipStdev true pvVisits true pvEdgeVisits true maxmoves 2
        kata-analyze 5 avoid w e5,pass 3 avoid b c4 1; kata-analyze 5 allow w a1,a2 1; kata-analyze 5 minmoves 80
        kata-analyze x; kata-analyze -5; kata-analyze 5 interval; kata-analyze 5 ownership maybe; lz-analyze 5 fast 1
        kata-analyze 5 avoid w e5; kata-analyze 5 avoid w z1 1; kata-analyze 5 avoid w e5 0; kata-analyze 5 minmoves -1
        kata-analyze 5 allow w e5 1 avoid w e4 1; kata-analyze 5 allow w e5 1 allow w e4 1; lz-analyze 5 ownership true
        lz-analyze 5 rootInfo true; lz-analyze 5 pvVisits true; kata-analyze 5 ownership TRUE; showboard
        lz-analyze b 5
    """,
}
