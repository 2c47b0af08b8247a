/** The board, as it is on the screen, as a PNG. */

const LONGER_SIDE = 1400;
/** An SVG that is drawn as an image has no style sheets. */
const STYLES = /^(fill|stroke|stop-|font-(family|size|weight)|text-anchor|dominant-baseline|opacity|paint-order|r$)/;

/** A board as a picture file. */
export async function pictureOf(board: SVGSVGElement): Promise<Blob> {
  const copy = board.cloneNode(true) as SVGSVGElement;
  const copies = [copy, ...copy.querySelectorAll<SVGElement>("*")];
  const names = [...getComputedStyle(board)].filter((name) => STYLES.test(name));
  [board, ...board.querySelectorAll("*")].forEach((shown, index) => {
    const style = getComputedStyle(shown);
    for (const name of names) {
      // A reference to a gradient must not name the page.
      copies[index]?.style.setProperty(name, style.getPropertyValue(name).replace(/url\("[^#]*#/, 'url("#'));
    }
  });
  for (const passing of copy.querySelectorAll(".ghost, .cursor")) passing.remove();

  const { width, height } = board.viewBox.baseVal;
  const canvas = document.createElement("canvas");
  canvas.width = (LONGER_SIDE * width) / Math.max(width, height);
  canvas.height = (LONGER_SIDE * height) / Math.max(width, height);
  copy.setAttribute("width", String(canvas.width));
  copy.setAttribute("height", String(canvas.height));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
  await image.decode();
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The browser made no picture.")))),
  );
}
