import { expect, test } from "vitest";
import { gradeOf } from "./loss";

test("grades begin at 0.5, 1.5, 3, 6 and 12 points", () => {
  expect([-1, 0.49, 0.5, 1.5, 2.99, 3, 6, 12, 80].map(gradeOf)).toEqual([0, 0, 1, 2, 2, 3, 4, 5, 5]);
});
