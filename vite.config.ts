import { resolve } from "node:path";
import { build, type Plugin } from "vite";
import { defineConfig } from "vitest/config";

const web = resolve(import.meta.dirname, "web");

const shared = {
  root: web,
  base: "./", // so that the site works under any path
  cacheDir: resolve(import.meta.dirname, ".build/vite"),
  worker: { format: "es" },
  build: { target: "es2023", emptyOutDir: false, modulePreload: { polyfill: false } },
} as const;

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

/** Built apart, so that it is one file: a page fetches nothing else to draw, and a cached copy outlives an update. */
function embedScript(): Plugin {
  return {
    name: "embed-script",
    apply: "build",
    async writeBundle({ dir }) {
      const rolldownOptions = {
        input: resolve(web, "src/embed/index.ts"),
        preserveEntrySignatures: "strict",
        output: { entryFileNames: "embed.js" },
      } as const;
      await build({
        ...shared,
        configFile: false,
        logLevel: "warn",
        publicDir: false,
        // Vite's stand-in for light-dark() cannot follow a colour scheme that is inherited from the host page.
        build: { ...shared.build, outDir: dir, cssTarget: ["chrome123", "firefox120", "safari17.5"], rolldownOptions },
      });
    },
  };
}

export default defineConfig({
  ...shared,
  plugins: [serviceWorker(), embedScript()],
  build: {
    ...shared.build,
    license: { fileName: "licenses/page.md" },
    rolldownOptions: {
      input: {
        index: resolve(web, "index.html"),
        frame: resolve(web, "embed.html"),
        examples: resolve(web, "examples.html"),
        pyengine: resolve(web, "src/engine/index.ts"),
      },
      preserveEntrySignatures: "strict",
      output: { entryFileNames: ({ name }) => (name === "pyengine" ? "[name].js" : "assets/[name]-[hash].js") },
    },
  },
  test: { root: import.meta.dirname, testTimeout: 60_000, include: ["{web,tests}/**/*.test.{ts,tsx}"] },
});
