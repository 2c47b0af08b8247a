import { resolve } from "node:path";
import { build, type Plugin } from "vite";
import { defineConfig } from "vitest/config";

const web = resolve(import.meta.dirname, "web");

/** A service worker needs a fixed address at the site's root, and not every browser lets it be a module. */
function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    apply: "build",
    async writeBundle({ dir }) {
      const entry = resolve(web, "src/app/offline/service.worker.ts");
      await build({
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        build: {
          outDir: dir,
          emptyOutDir: false,
          lib: { entry, name: "sw", formats: ["iife"], fileName: () => "sw.js" },
        },
      });
    },
  };
}

export default defineConfig({
  root: web,
  base: "./", // so that the site works under any path
  cacheDir: resolve(import.meta.dirname, ".build/vite"),
  plugins: [serviceWorker()],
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
  test: { root: import.meta.dirname, testTimeout: 60_000, include: ["{web,tests}/**/*.test.{ts,tsx}"] },
});
