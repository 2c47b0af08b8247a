/** The saved games as a list to choose from. */

import { batch, type Signal, useSignal, useSignalEffect } from "@preact/signals";
import { isoDate } from "../../common/format";
import { Game } from "../../record/game";
import { nodesOf } from "../../record/tree";
import { library, libraryRevision } from "../state/library";
import { clearProblem, problem, showProblem } from "../state/notices";
import { isNamed, match, rootData, showKept, titleOf } from "../state/study";
import { showDialog, showMode } from "../state/view";
import type { KeptGame } from "../storage/formats";
import type { Listing } from "../storage/library";
import { words } from "./text";

const SEARCHED = ["PB", "PW", "BR", "WR", "GN", "EV", "PC", "DT", "RE", "GC", "C"];

interface Summary {
  /** With its root alone. Undefined if the record is damaged. */
  readonly head: Game | undefined;
  readonly moves: number;
  readonly searched: string;
}

const summaries = new Map<string, { sgf: string; summary: Summary }>();

function summaryOf({ id, sgf, name }: KeptGame): Summary {
  const known = summaries.get(id);
  if (known?.sgf === sgf) return known.summary;
  const game = Game.parse(sgf);
  const texts = [...(game ? nodesOf(game.root) : [])].flatMap(({ data }) => SEARCHED.flatMap((key) => data[key] ?? []));
  let moves = 0;
  for (let at = game?.root; at; at = at.children[0]) if (at.data.B || at.data.W) moves++;
  const head = game && new Game({ ...game.root, children: [] });
  const summary = { head, moves, searched: plain([name, ...texts].join("\n")) };
  summaries.set(id, { sgf, summary });
  return summary;
}

/** Without case, accents or full-width forms. Hangul is put together again, or a syllable would match its parts. */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase()
    .replaceAll("×", "x");
}

/** The name under which a saved game is listed. */
export function nameOf(game: KeptGame): string {
  const { head } = summaryOf(game);
  return head && (isNamed(head) || !game.name) ? titleOf(head) : game.name || words.damaged;
}

/** What a row says under the game's name. */
export function factsOf(game: KeptGame, isReviewed: boolean): string {
  const { head, moves } = summaryOf(game);
  const facts = [
    head && `${head.size.width}×${head.size.height}`,
    head ? words.moves(moves) : words.damaged,
    head?.info("RE") || (game.match && words.inPlay),
    head?.info("DT") || isoDate(new Date(game.updated)),
    isReviewed && words.reviewed,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** Every word must occur in the game's row, its file's name, its information or its comments. */
export function search({ games, reviewed }: Listing, query: string): readonly KeptGame[] {
  const wanted = plain(query).split(/\s+/).filter(Boolean);
  if (wanted.length === 0) return games;
  return games.filter((game) => {
    const all = `${plain(`${nameOf(game)} ${factsOf(game, reviewed.has(game.id))}`)}\n${summaryOf(game).searched}`;
    return wanted.every((word) => all.includes(word));
  });
}

/** The list of saved games, or undefined until it has been read. It follows the changes of every tab. */
export function useListing(): Signal<Listing | undefined> {
  const listing = useSignal<Listing | undefined>(undefined);
  useSignalEffect(() => {
    libraryRevision.value;
    let isCurrent = true;
    library.list().then((listed) => {
      if (isCurrent) listing.value = listed;
    });
    return () => {
      isCurrent = false;
    };
  });
  return listing;
}

/** Opens a saved game where it was left. */
export async function openKept(id: string): Promise<void> {
  const kept = await library.get(id).catch(() => undefined);
  batch(() => {
    showDialog(undefined);
    if (kept && showKept(kept)) clearProblem();
    else showProblem(words.unreadable);
    if (!problem.value) showMode(match.value && !rootData.value.RE ? "play" : "review");
  });
}
