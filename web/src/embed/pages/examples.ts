/** examples.html: under each live example, the code that gives it on another site. */

import "./examples.css";

const script = new URL("embed.js", document.baseURI);
(document.getElementById("script-line") as HTMLElement).textContent = `<script type="module" src="${script}"></script>`;

for (const example of document.querySelectorAll("go-board, iframe")) {
  // A copy in a template is inert, so it starts no second board.
  const template = document.createElement("template");
  template.innerHTML = example.outerHTML;
  const copy = template.content.firstElementChild as Element;
  const src = copy.getAttribute("src");
  if (src) copy.setAttribute("src", new URL(src, document.baseURI).href);
  const code = document.createElement("pre");
  code.textContent = template.innerHTML.replaceAll('=""', "") + rulesFor(example.className);
  example.after(code);
}

function rulesFor(className: string): string {
  const rules = [...document.styleSheets].flatMap(({ cssRules }) => [...cssRules]);
  const own = rules.find(({ cssText }) => cssText.startsWith(`.${className} `));
  return own ? `\n<style>${own.cssText}</style>` : "";
}
