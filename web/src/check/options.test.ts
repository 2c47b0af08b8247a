import { expect, test } from "vitest";
import { readOptions } from "./options";

const read = (query: string) => readOptions(`https://example.org/go/check.html?${query}`);

test("the fields have defaults", () => {
  expect(read("")).toEqual({ net: undefined, batches: [1, 8, 32], seconds: 2, software: false, post: undefined });
  expect(read("batches=4&software&post=http://localhost:81/r")).toMatchObject({
    batches: [4],
    software: true,
    post: "http://localhost:81/r",
  });
});

test.each([
  ["batch=4", 'no field "batch"'],
  ["batches=0", '"batches"'],
  ["seconds=soon", '"seconds"'],
  ["post=https://example.org/r", "on this machine"],
  ["post=report", "on this machine"],
  ["post=http://localhost.example.org/", "on this machine"],
])("%s is refused", (query, words) => {
  expect(() => read(query)).toThrow(words);
});
