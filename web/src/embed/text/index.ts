/** Each board takes the language of the text around it, so all four come with the script. */

import en from "./en";
import ja from "./ja";
import ko from "./ko";
import zh from "./zh";

export type Words = typeof en;

export const WORDS = { en, zh, ja, ko };
