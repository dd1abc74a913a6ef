import type { ObjectSight } from "../../../contracts/sight.ts";
import type { Picture } from "../../../contracts/vision.ts";
import type { References, World } from "../../../contracts/world.ts";
import type { Phrases } from "../../../language/phrases.ts";

export interface LookingSetup {
  world: World;
  references: References;
  /** The language's looking.yaml. */
  phrases: Phrases;
  sight: ObjectSight;
  /** Gives a JPEG data URL. */
  encode(picture: Picture): Promise<string>;
  /** Whether the body has this tool. */
  has(tool: string): boolean;
  /** The simulator alone has no picture to ask about. */
  mayHaveCamera?: boolean;
  /** Such a brain answers questions about pictures better than the embedded model. */
  brainSees?(): boolean;
  /** A simulated head, or a face on a screen, cannot turn a real camera, so it turns within the picture. */
  pansInPicture: boolean;
}
