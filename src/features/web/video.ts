import { z } from "zod";
import type { Display } from "../../contracts/display.ts";
import { reference } from "../../contracts/standard-tools.ts";
import { defineTool, type Tool, ToolFailure } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";
import { phrase } from "../../language/phrases.ts";
import { ask, type Service } from "./service.ts";

const LONGEST_TITLE = 100;
/** It becomes part of an address on every screen. */
const VIDEO_ID = /^[\w-]{11}$/;
const FILTER = {
  part: "snippet",
  type: "video",
  videoEmbeddable: "true",
  safeSearch: "strict",
  maxResults: 3,
};
const ESCAPES: Record<string, string> = {
  "&amp;": "&",
  "&quot;": '"',
  "&#39;": "'",
  "&lt;": "<",
  "&gt;": ">",
};

const REPLY = z.object({
  items: z.array(
    z.object({
      id: z.object({ videoId: z.string().default("") }),
      snippet: z.object({ title: z.string(), channelTitle: z.string().default("") }),
    }),
  ),
});

/** YouTube escapes titles for HTML. */
const plain = (title: string): string =>
  excerpt(
    title.replace(/&#?\w+;/g, (sign) => ESCAPES[sign] ?? sign),
    LONGEST_TITLE,
  );

/** YouTube's search, with the first hit put on the screen. */
export function videoTool(service: Service): Tool {
  const { language, key } = service;
  return defineTool({
    name: "play_video",
    description: "Find a video or a song on YouTube, and play it on the screen",
    input: z.strictObject({ query: reference("text", "What the video is of") }),
    claims: [],
    occasional: true,
    foreign: true,
    async run({ query }, scope) {
      const { phrases } = language().web;
      const asking = { path: "/youtube/v3/search", query: { ...FILTER, q: query, key }, reply: REPLY };
      const found = (await ask(service, asking, scope)).items.find(({ id }) => VIDEO_ID.test(id.videoId));
      if (!found) throw new ToolFailure(phrase(phrases, "video.none", { query }), { retry: false });
      scope.signal.throwIfAborted();
      const [title, channel] = [plain(found.snippet.title), plain(found.snippet.channelTitle)];
      // A display's title may be told to the brain later, so the stranger's words go in its text.
      const display: Display = {
        id: `video-${scope.runId}`,
        title: phrase(phrases, "video.title"),
        text: title,
        video: found.id.videoId,
      };
      scope.timeline.publish("display.changed", { display });
      return { title, channel };
    },
    report: ({ title }) => phrase(language().web.phrases, "video.found", { title }),
  });
}
