import sharp from "sharp";

/** A drawing, as a PNG file, of a desk with two keys on the left and a pencil on the right. COCO has neither. */
export function drawDesk(): Promise<Buffer> {
  const keys = [
    [20, "#c9a43a"],
    [-45, "#aab0b8"],
  ].map(
    ([
      turnDeg,
      metal,
    ]) => `<g transform="translate(110 200) rotate(${turnDeg}) translate(0 16)" fill="${metal}" filter="url(#relief)">
      <path fill-rule="evenodd" d="M-12 0h24l13 14v20l-13 12v8h-2v12l-5 5l5 6l-7 7l6 6l-4 6l5 7l-7 7l4 5l-9 11l-9 -8v-64h-3v-8l-13 -12v-20zM-6 6v8h12v-8z"/>
      <path d="M-4 56v62" stroke="#0007" stroke-width="2"/></g>`,
  );
  const drawing = `<svg xmlns="http://www.w3.org/2000/svg" width="640" height="480">
    <filter id="relief"><feDropShadow dx="2" dy="3" stdDeviation="2" flood-opacity="0.6"/></filter>
    <rect width="640" height="480" fill="#f1ece2"/>${keys.join("")}
    <circle cx="110" cy="200" r="26" fill="none" stroke="#888" stroke-width="3" filter="url(#relief)"/>
    <g transform="translate(530 240) rotate(20)" stroke="#444">
      <rect x="-10" y="-110" width="20" height="190" fill="#f2c21b"/><path d="M-3 -110v190M4 -110v190"/>
      <rect x="-10" y="-130" width="20" height="20" fill="#e88"/><rect x="-10" y="-114" width="20" height="12" fill="#bbb"/>
      <path d="M-10 80l10 36l10 -36z" fill="#e8c9a0"/><path d="M-3 105l3 11l3 -11z" fill="#222"/>
    </g>
  </svg>`;
  return sharp(Buffer.from(drawing)).png().toBuffer();
}
