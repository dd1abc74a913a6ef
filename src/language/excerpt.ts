/** A stranger's text as one line of at most `most` characters, ended at a sentence or a word if it is cut. */
export function excerpt(text: string, most: number): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, " ").trim();
  if (line.length <= most) return line;
  const start = line.slice(0, most - 1).toWellFormed();
  const sentence = Math.max(...[". ", "! ", "? "].map((end) => start.lastIndexOf(end)));
  if (sentence > most / 2) return start.slice(0, sentence + 1);
  const word = start.lastIndexOf(" ");
  return `${word > most / 2 ? start.slice(0, word) : start}…`;
}
