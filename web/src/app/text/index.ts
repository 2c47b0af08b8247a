/** This topic's words, in the language that is in use. */

import en from "./en";
import { localised } from "./language";

export const text = localised(en, { zh: () => import("./zh"), ja: () => import("./ja"), ko: () => import("./ko") });
