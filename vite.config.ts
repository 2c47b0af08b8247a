import { resolve } from "node:path";
import { defineConfig } from "vitest/config";

const web = resolve(import.meta.dirname, "web");

export default defineConfig({
  root: web,
  base: "./", // so that the site works under any path
  cacheDir: resolve(import.meta.dirname, ".build/vite"),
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
