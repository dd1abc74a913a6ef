import { z } from "zod";
import { reference } from "../../contracts/standard-tools.ts";
import { defineTool, type Tool, ToolFailure } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";
import { listed, phrase } from "../../language/phrases.ts";
import { ask, type Service } from "./service.ts";

const MOST_SOURCES = 3;
const LONGEST = { query: 400, answer: 600, title: 100, excerpt: 300, url: 300 };

const REPLY = z.object({
  answer: z.string().nullish(),
  results: z.array(z.object({ url: z.string(), title: z.string().nullish(), content: z.string().nullish() })),
});

function sourcesOf({ results }: z.infer<typeof REPLY>) {
  return results.flatMap(({ url, title, content }) => {
    const address = URL.parse(url);
    if (!address || !/^https?:$/.test(address.protocol)) return [];
    return {
      title: excerpt(title ?? "", LONGEST.title),
      site: excerpt(address.hostname.replace(/^www\./, ""), LONGEST.title),
      url: (address.href.length > LONGEST.url ? address.origin : address.href).slice(0, LONGEST.url),
      excerpt: excerpt(content ?? "", LONGEST.excerpt),
    };
  });
}

/** Tavily's search. */
export function searchTool(service: Service): Tool {
  const { language } = service;
  return defineTool({
    name: "search_web",
    description: "Search the web for news or facts. Name the sources in your answer",
    input: z.strictObject({ query: reference("text", "What to search for") }),
    claims: [],
    occasional: true,
    foreign: true,
    async run({ query }, scope) {
      const body = {
        query: excerpt(query, LONGEST.query),
        max_results: MOST_SOURCES,
        search_depth: "basic",
        include_answer: true,
      };
      const reply = await ask(service, { path: "/search", body, reply: REPLY }, scope);
      const sources = sourcesOf(reply).slice(0, MOST_SOURCES);
      const answer =
        excerpt(reply.answer ?? "", LONGEST.answer) || sources.find((one) => one.excerpt)?.excerpt;
      if (!answer || sources.length === 0)
        throw new ToolFailure(phrase(language().web.phrases, "search.none", { query }), { retry: false });
      return { answer, sources };
    },
    report({ answer, sources }) {
      const sites = listed(language().conversation.phrases, "and", [
        ...new Set(sources.map(({ site }) => site)),
      ]);
      const sentence = /[.!?…]$/.test(answer) ? answer : `${answer}.`;
      return phrase(language().web.phrases, "search.found", { answer: sentence, sites });
    },
  });
}
