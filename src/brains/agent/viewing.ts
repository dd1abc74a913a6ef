import type { ModelOutput } from "../../contracts/language-model.ts";
import type { References, World } from "../../contracts/world.ts";
import type { Call } from "../../core/tool.ts";
import { wordsOf } from "../../language/text.ts";

export const ASK_VIEW = "ask_about_view";

/**
 * Where a camera is all that the robot knows things by, a question about them goes to the picture. The world holds only
 * what the detector has boxed, so it would say that there is no door.
 */
export function createViewing(world: World, references: References) {
  const isInView = (id: string): boolean => world.get(id)?.looks?.inView === true;

  /** One of several alike counts, and so does a plural. */
  const isNameOfSeen = (word: string): boolean =>
    references
      .named(word)
      .some((id) => isInView(id) && word.includes(wordsOf(references.bare(id)).at(-1) ?? ""));

  function isOfView({ tool, args }: Call): boolean {
    const things = world.all().filter(({ kind }) => kind === "thing");
    const isCameraOnly = things.every(({ looks }) => looks);
    if (tool !== "describe") return tool === "list" && isCameraOnly;
    const found = references.resolve(String(args.object), { refers: "anything" });
    if (found.status === "unknown" || found.status === "similar") return isCameraOnly && things.length > 0;
    return "ids" in found && found.ids.every(isInView);
  }

  return async function* viewed(
    outputs: AsyncIterable<ModelOutput>,
    text: string,
  ): AsyncGenerator<ModelOutput> {
    let isRequest = false;
    for await (const output of outputs) {
      isRequest ||= output.type === "request";
      // A model that cannot see would answer from the names of the things alone.
      const isGuess =
        output.type === "talk" &&
        (output.isQuestion || isRequest) &&
        (references.mentioned(text).some(isInView) || wordsOf(text).some(isNameOfSeen));
      if (isGuess || (output.type === "call" && !isRequest && isOfView(output)))
        return yield { type: "call", tool: ASK_VIEW, args: {} };
      yield output;
    }
  };
}
