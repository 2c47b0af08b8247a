"""A GTP engine that does as its arguments say, and writes what it is told to stderr.

`B=C3,D4` and `W=...` are its moves in each game, after which it passes. Among them may be `crash`, `hang`, `flood`,
`refuse` or a number of seconds to think. `dead=A1,B2` is its opinion, `knows=...` adds commands, `refuses=...` fails
them, and `gate=FILE` holds up its third game until that file exists.
"""

import sys
import time
from pathlib import Path

script = {key: value.split(",") for key, _, value in (argument.partition("=") for argument in sys.argv[1:])}
moves, games = {}, 0


def next_move(color):
    while games == 3 and "gate" in script and not Path(script["gate"][0]).exists():
        time.sleep(0.02)
    move = next(moves[color], "pass")
    if move == "crash":
        sys.exit(3)
    if move == "hang" or move[0].isdigit():
        time.sleep(60 if move == "hang" else float(move))
        return next_move(color)
    return {"refuse": "? no idea", "flood": "= " + "x" * (2 << 20)}.get(move, f"= {move}")


print("A banner, which is not GTP", flush=True)
for line in sys.stdin:
    print(line.strip(), file=sys.stderr, flush=True)
    command, *arguments = line.split()
    reply = {"name": "= Scripted]", "list_commands": "= " + "\n".join(script.get("knows", []))}.get(command, "=")
    if command in script.get("refuses", []):
        reply = "? no"
    elif command == "clear_board":
        moves, games = {color: iter(script.get(color, [])) for color in "BW"}, games + 1
    elif "genmove" in command:
        reply = next_move(arguments[0])
    elif command == "final_status_list":
        reply = "= " + "\n".join(script.get("dead", []))
    sys.stdout.buffer.write(f"{reply}\n\n".replace("\n", "\r\n").encode())
    sys.stdout.flush()
    if command == "quit":
        break
