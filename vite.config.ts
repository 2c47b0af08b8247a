import { resolve } from "node:path";
import type { Plugin } from "vite";
import { defineConfig } from "vitest/config";

const web = resolve(import.meta.dirname, "web");

/** @sabaki/sgf can read files and guess charsets, at a cost of 270 KB. Python does both for us. */
function withoutSabakiExtras(): Plugin {
  const nothing = "\0nothing.cjs";
  return {
    name: "without-sabaki-extras",
    enforce: "pre",
    resolveId: (id, importer) =>
      ["fs", "iconv-lite", "jschardet"].includes(id) && importer?.includes("@sabaki") ? nothing : undefined,
    load: (id) => (id === nothing ? "module.exports = null;" : undefined),
  };
}

export default defineConfig({
  root: web,
  base: "./", // so that the site works under any path
  cacheDir: resolve(import.meta.dirname, ".build/vite"),
  plugins: [withoutSabakiExtras()],
  worker: { format: "es" },
  build: {
    target: "es2023",
    emptyOutDir: false,
    license: { fileName: "licenses/page.md" },
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: { index: resolve(web, "index.html"), pyengine: resolve(web, "src/engine/index.ts") },
      preserveEntrySignatures: "strict",
      output: { entryFileNames: ({ name }) => (name === "pyengine" ? "[name].js" : "assets/[name]-[hash].js") },
    },
  },
  test: { root: import.meta.dirname, include: ["{web,tests}/**/*.test.{ts,tsx}"] },
});
