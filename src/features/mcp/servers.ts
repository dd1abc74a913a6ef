import type { Tool as Listed } from "@modelcontextprotocol/client";
import type { Finding } from "../../contracts/body.ts";
import type { Language } from "../../contracts/language.ts";
import { messageOf } from "../../core/errors.ts";
import type { Part } from "../../core/part.ts";
import { type Args, type Tool, ToolFailure } from "../../core/tool.ts";
import { excerpt } from "../../language/excerpt.ts";
import { phrase } from "../../language/phrases.ts";
import type { Config } from "../../setup/config.ts";
import type { Models } from "../../setup/models.ts";
import { maySendWords } from "../../setup/privacy.ts";
import type { Link } from "./link.ts";
import { inputOf } from "./schema.ts";
import type { ServerSettings } from "./settings.ts";

interface Opened {
  settings: ServerSettings;
  finding: Finding;
  link?: Link;
  listed: Listed[];
}

/** OpenAI takes 128 tools in all, and names of 64 characters. */
const MOST_TOOLS = 64;
const LONGEST = { name: 60, description: 500, result: 4000, spoken: 300 };

async function open(config: Config, settings: ServerSettings): Promise<Opened> {
  const { name, command, url, tools: wanted } = settings;
  const finding = (status: Finding["status"], detail: string, remedy?: string): Finding => ({
    check: `mcp ${name}`,
    status,
    detail,
    remedy,
  });
  const unused = (...why: Parameters<typeof finding>): Opened => ({
    settings,
    listed: [],
    finding: finding(...why),
  });
  if (config.persona && !settings.personas)
    return unused("warning", "not used under a persona", "Set its personas to true, if you trust this one.");
  if (!maySendWords(config, url))
    return unused(
      "warning",
      "not used, since privacy.words is false",
      "Set it to true, or use a local server.",
    );
  try {
    const link = (await import("./link.ts")).linkTo(settings);
    const all = await link.list();
    const chosen = all.filter((tool) => wanted?.includes(tool.name) ?? true);
    const listed = chosen.slice(0, MOST_TOOLS);
    const names = (tools: Listed[]): string => excerpt(tools.map((tool) => tool.name).join(", "), 300);
    const stray = wanted?.find((one) => !all.some((tool) => tool.name === one));
    const opened = { settings, link, listed };
    if (stray !== undefined)
      return { ...opened, finding: finding("warning", `has no tool "${stray}"`, `It has: ${names(all)}`) };
    if (chosen.length === listed.length)
      return { ...opened, finding: finding("ok", `gives ${names(listed) || "no tool"}`) };
    const detail = `only ${MOST_TOOLS} of its ${chosen.length} tools are used`;
    return { ...opened, finding: finding("warning", detail, "List those that you want under its tools.") };
  } catch (error) {
    const remedy = command ? `Check that "${command}" runs with its args.` : "Check its url and keyEnv.";
    return unused("failed", `gives no tools: ${messageOf(error)}`, remedy);
  }
}

const openAll = (config: Config): Promise<Opened[]> =>
  Promise.all(config.mcp.servers.map((settings) => open(config, settings)));

/** No tool of the robot's own has two underscores in a row, and no server's name has one. */
function namesOf({ settings, listed }: Opened): string[] {
  const taken = new Set<string>();
  for (const { name } of listed) {
    const plain = `${settings.name}__${name.replace(/[^\w-]/g, "_")}`.slice(0, LONGEST.name);
    let free = plain;
    for (let count = 2; taken.has(free); count++) free = `${plain}_${count}`;
    taken.add(free);
  }
  return [...taken];
}

function toolsOf(
  opened: Opened,
  language: () => Language,
  now: () => Config,
): Tool<Args, { text: string }>[] {
  const { settings, link, listed } = opened;
  if (!link) return [];
  const names = namesOf(opened);
  const words = (key: string, values = {}): string => phrase(language().web.phrases, key, values);
  // A call that got no answer may still have been carried out.
  const failure = (key: string, values = {}): ToolFailure =>
    new ToolFailure(words(key, { service: words("service.mcp", settings), ...values }), { retry: false });

  return listed.map(({ name, title, description, inputSchema, annotations }, index) => {
    const changes = annotations?.readOnlyHint !== true;
    return {
      name: names[index] as string,
      description: excerpt(description || title || name, LONGEST.description),
      input: inputOf(inputSchema),
      claims: changes ? [`mcp:${settings.name}`] : [],
      occasional: true,
      foreign: !settings.trusted,
      sensitive: changes,
      async run(args, { clock, signal, confirm }) {
        if (!maySendWords(now(), settings.url)) throw failure("trouble.private");
        if (annotations?.destructiveHint) {
          const deed = [title || name.replaceAll("_", " "), ...Object.values(args).flat().map(String)];
          await confirm(words("mcp.confirm", { deed: deed.join(", ") }));
        }
        // Starting a server again cannot be cut short, and a cancelled run has to end at once.
        const cancelled = new Promise<never>((_, reject) => signal.addEventListener("abort", reject));
        const answer = await clock.hold(Promise.race([link.call(name, args, signal), cancelled]));
        if ("trouble" in answer) throw failure(`trouble.${answer.trouble}`);
        if (answer.isError) throw failure("mcp.failed", { reason: excerpt(answer.text, LONGEST.spoken) });
        return { text: excerpt(answer.text, LONGEST.result) };
      },
      report({ text }) {
        if (text && !/^[[{<]/.test(text)) return excerpt(text, LONGEST.spoken);
        return words(text && !changes ? "mcp.data" : "mcp.done");
      },
    };
  });
}

/** The tools of the configured MCP servers. One that does not start is reported, and the session goes on. */
export async function connectServers(
  now: () => Config,
  language: () => Language,
  { notify }: Pick<Models, "notify">,
): Promise<Part & { close(): Promise<void> }> {
  const all = await openAll(now());
  for (const { settings, finding } of all.filter(({ finding }) => finding.status !== "ok"))
    notify(`The MCP server ${settings.name}: ${finding.detail}. ${finding.remedy}`);
  return {
    name: "mcp",
    tools: all.flatMap((opened) => toolsOf(opened, language, now)),
    close: async () => void (await Promise.all(all.map(({ link }) => link?.close()))),
  };
}

/** Starts each server, lists its tools and ends it. */
export async function diagnoseServers(config: Config): Promise<Finding[]> {
  const all = await openAll(config);
  await Promise.all(all.map(({ link }) => link?.close()));
  return all.map(({ finding }) => finding);
}
