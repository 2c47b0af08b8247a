import { expect, test } from "vitest";
import { afresh, face, run } from "./clock";

const CONTROL = { main: 60, periods: 3, period: 10 };

test.each([
  [59, { main: 1, periods: 3, period: 10 }],
  [64, { main: 0, periods: 3, period: 6 }],
  [70, { main: 0, periods: 2, period: 10 }],
  [89, { main: 0, periods: 1, period: 1 }],
  [90, { main: 0, periods: 0, period: 0 }],
  [500, { main: 0, periods: 0, period: 0 }],
])("after %i seconds, at once or one by one", (seconds, left) => {
  expect(run(CONTROL, CONTROL, seconds)).toEqual(left);
  expect(Array.from({ length: seconds }).reduce((clock) => run(clock, CONTROL, 1), CONTROL)).toEqual(left);
});

test("a move refills the period, but brings no lost one back", () => {
  expect(afresh(run(CONTROL, CONTROL, 75), CONTROL)).toEqual({ main: 0, periods: 2, period: 10 });
});

test("the face shows zero only when time is up", () => {
  expect([0, 0.2, 59.5, 605].map(face)).toEqual(["0:00", "0:01", "1:00", "10:05"]);
});
