/** Which part of the page an event belongs to. */

import { dialog } from "../state/view";

/** Whether an event comes from inside an element that matches the selector. */
export function isWithin(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

/** Whether the event belongs to a dialog, a menu or a field, and not to the page. */
export function isBusyElsewhere(event: Event): boolean {
  const menuIsOpen = document.querySelector("[popover]:popover-open") !== null;
  return dialog.value !== undefined || menuIsOpen || isWithin(event, "textarea, select, input:not([type=file])");
}
